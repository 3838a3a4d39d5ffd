// The sets of words that the grammar is built from, in the notation of pattern.h. Every list says
// what is allowed: a word that is missing makes an answer unreadable, and never wrong. Only
// Negation, Modal and Repetition work the other way.
#include "answer/grammar.h"

namespace decant::answer {

const std::string_view kWordLists = R"words(
Letter = [a b c d e f g h i j k l m n o p q r s t u v w x y z]
JugLetter = [b c d x y z]
Roman = [Letter ii iii iv vi vii viii ix]
Unit = [l litre litres liter liters lt ltr ltrs lit gallon gallons gal gals unit units oz ounce
  ounces pint pints quart quarts qt ml cl dl л литра литров 升]
Noun = [jug bucket container cup bottle glass pot pail jar vessel pitcher flask beaker tank barrel
  cask carafe canister mug]
Nouns = [jugs buckets containers cups bottles glasses pots pails jars vessels pitchers flasks]
Liquid = [water liquid wine milk oil juice]
Tap = [tap faucet pump source fountain river well lake reservoir supply hose spigot]
Drain = [drain sink ground floor]
Article = [the your our my a an this that]
Amount = [Number Volume]
Large = [big bigger biggest large larger largest]
Small = [small smaller smallest little]
Medium = [medium middle mid]
Ordinal = [first second third fourth fifth sixth]

PourVerb = [pour poured pouring transfer transferred transferring decant decanted tip tipped move
  moved moving shift return put pours add]
FillVerb = [fill filled filling refill refilled refilling replenish]
EmptyVerb = [empty emptied emptying drop dump dumped dumping drain drained draining discard
  discarded discarding clear]
Verb = [PourVerb FillVerb EmptyVerb]
Gerund = [pouring transferring moving filling refilling emptying dumping draining discarding]
Manner = [completely fully entirely carefully slowly back up now directly gently over straight
  again]
Has = [has have holds hold holding contains contain containing having with retains keeps got]
Is = [is are becomes become remains remain stays be]
Adverb = [now then exactly precisely only just still currently finally therefore thus will again
  completely]
Achieve = [measure reach get obtain achieve make produce split divide give leave yield measuring
  reaching getting obtaining achieving gives leaves yields reaches measures]

Mark = [',' ';' ':' '-' '->' '|' '(' ')' '=' '.' '!' '/']
Stop = ['.' '!' '?' '...']
LabelWord = [step move state '#' ':' '(' '|']
PlainLink = [Mark action applied apply applying debug info is list main move next now ok operation
  root rule some step then vector]
Link = [PlainLink afterwards and by carefully finally first gently i just lastly let simply slowly
  so therefore thus us via we will you]
StateLabel = [Nouns Liquid after amount amounts are at become becomes configuration contain contents
  current currently from gives has have hold holds in level levels new next node of position result
  resulting results state states status the which with]
StateWord = [StateLabel get gets getting give giving it leads leave leaves leaving that this us will
  yield yielding yields you]
ClosingWord = [Mark '#' goal target state reached achieved done success solved found start initial
  final end solution the is here '<-' amount obtained measured complete finished status we have]

CountNoun = [moves move steps step pours pour pourings operations operation actions transfers
  length depth cost solutions ways paths plans number count answer result total minimum 步]
Adjective = [simple easy total distinct different]
Least = [minimum min minimal fewest least shortest optimal optimally best]
CountWord = [achieve achieved altogether are at completed count done exactly found goal has in is it
  just made need needed needs num number of only overall path performed plan reach reached required
  requires sequence so solution solve solved solves take taken takes target that the this to took
  total used uses using was we with you]
CounterWord = [nodes node expanded generated explored evaluated visited time elapsed runtime memory
  queue frontier fringe expansions iterations exit exited spent real user sys cpu duration checked
  searched statistics stats unique closed branching factor returned comparisons created expanding
  stored]
TimeUnit = [s sec secs second seconds ms millisecond milliseconds microseconds us ns kb mb bytes]
Singular = [move step operation pour solution]

Title = [solution path plan route sequence method approach option attempt alternative case test way
  方案 解法]
PlanWord = [Title ans answer steps moves states actions operations summary recap verification trace]

# What programs print above and below a plan.
Success = [achieved congratulations exists found measured obtained ok possible reached solvable
  solved success successful successfully true yes]
CaptionWord = [Least Liquid Mark PlanWord Unit '#' amount are been complete completed done end final
  finished following for from get goal has have in initial is my of on output problem puzzle reach
  required result solve sorry start state status taken target terminated the to total unfortunately
  using welcome with]
# A count beside one of these may be about the search, and not the plan.
SearchWord = [algorithm bfs dfs program running search searching solver solving starting statistics]
# The labels of a program's prompts, and of the puzzle's own numbers.
SizeWord = [capacity capacities size sizes]
GoalWord = [goal target]
SetupWord = [CaptionWord Large Medium Noun Nouns Ordinal SearchWord SizeWord Small '...' '?' a
  amounts and desired either enter here input max maximum measure please volume want wanted you]

Impossible = [impossible unsolvable insolvable insoluble unreachable infeasible unfeasible
  unachievable unattainable unobtainable unmeasurable unsat unsatisfiable 不可能 无解]
Possible = [possible solvable reachable achievable feasible attainable obtainable measurable doable]
Achieved = [measured reached obtained achieved made produced done solved attained]
Solution = [solution solutions path plan way route sequence series combination]

# A sentence of only these words changes nothing. There is no negation here, no jug, no number, no
# verb of action, and no word such as "again", "more" or "other" that could stand for a move.
Harmless = [Achieved Article Has Is Least Liquid Mark PlanWord Success Unit '#' '?' able absolutely
  accomplish accomplished according accurate achieve achieves achieving additional additionally
  after afterwards aim algorithm all allow allows already also always am among amount amounts
  analysis analyze and answers any anything apologize approaches arrive arrived arrow arrows as ask
  assignment at based basic because been begin beginning behind being below better bfs boom breadth
  breakdown brief briefly build but by bye calculation called calls can careful cases certain
  certainly challenge check checked checking checks cheers clarification classic clearly clever
  combination combinations come common comparison complete completed completely completes completing
  completion compute computed conclude concludes conclusion condition conditions configuration
  confirm confirmed confirming confirms confusion consequently consider considered considering
  console constraint constraints contents coprime correct corrected correctly correspond could
  course current currently debug definitely demonstrates denotes depth description desired detail
  detailed details determine dfs die different direct directly divided during easier easiest easily
  easy efficiency efficient else end ended ending ends enjoy ensure ensures entire entirely equal
  equally equals equivalent essential evenly ever exact exactly excellent execution exercise
  exhaustive exist expanding expect expected explain explained explains explanation exploration
  explore exploring fact famous fast faster feel figure final finally find finding fine finish
  finished finishes finishing fit fits follow followed following follows for form format free from
  fulfilled fun further game general generate get gets getting give given gives giving glad goal
  good goodbye graph great guarantee guaranteed guarantees had happy hard hello help helpful helps
  hence here hey hi hope how i idea if implementation important in include includes including indeed
  indicates info init initial initially insight instance interesting into involved involves it its
  job just keep keeping key know last lead leading leads leave leaves leaving left legal let level
  levels like line lines list log logic logical looks luck main make makes matches math me mean
  meaning means measure measurement measuring meet meets met methods movie name necessary need
  needed needing needs new next nice note notes notice now numbered objective observe obtain of okay
  on only optimum order our outcome output overall overview pass passed perfect perfectly performed
  plain please point position possibilities possibility possible precise precisely present press
  print problem problems procedure process produce produces program proof prove provide provided
  provides puzzle puzzles python qed quantities quantity question questions quick quickly reach
  reachable reaches reaching read ready really reason reasoning remaining represent representation
  represents request requested required requirement requirements requires response result resulting
  results riddle rules running satisfied satisfies satisfy search searching see series set shorter
  should show showing shown shows simple simpler simplest simply simulation since so solutions solve
  solver solves solving space specifically split stage stages standard start started starting starts
  state statistics stats status stay step straightforward strategy succeeded succeeds such suffice
  suffices sufficient sum summarize sure system systematic systematically table take taken takes
  target task technique tell terminated tests thank thanks that thats their them then theorem theory
  there therefore these they thing those through thus to today together tool total track transition
  transitions trick tricky understand us useful uses using valid value values verified verify very
  via voila voilà volumes walk want wanted was ways we welcome well were what where which whole why
  will wish work worked working works would write yield yields you]
# These may also restate the puzzle, before the first step.
OpeningWord = [Harmless Letter SetupWord Tap able ai allowed another assume available both call
  called consider contents cost deepening define denote denoted denotes depth difference divide each
  either every example first format given greedy heuristic holding infinite initially inputs
  iterative lab label labeled labelled markings name named notation number one ordered original over
  pair parts per represent represented representing represents respectively setup star time triple
  tuple uniform unique unlimited unmarked use version volumes where write]

Generic = [a any either one each from Liquid]
Joiner = [Mark Is Has '?' '+' to into and from in with]
Modal = [Liquid '#' '?' all can could feel free if last let like next should want wish would]
Repetition = [again then next afterwards finally lastly more time and]
Negation = [no not cannot never nothing none neither nor without false wrong incorrect invalid
  illegal bad fails fail failed flawed faulty broken avoid ignore disregard forbidden mistake error
  timeout aborted killed interrupted exceeded '❌' '~']
)words";

}  // namespace decant::answer
