// The sets of words that the grammar is built from, in the notation of pattern.h. Every list says
// what is allowed: a word that is missing makes an answer unreadable, and never wrong. Only
// Negation works the other way.
#include "answer/grammar.h"

namespace decant::answer {

const std::string_view kWordLists = R"words(
Letter = [a b c d e f g h i j k l m n o p q r s t u v w x y z]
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
Manner = [completely fully entirely carefully slowly back up now directly gently over straight]
Has = [has have holds hold holding contains contain containing having with retains keeps got]
Is = [is are becomes become remains remain stays be]
Adverb = [now then exactly precisely only just still currently finally therefore thus will again
    completely]

Mark = [',' ';' ':' '-' '->' '|' '(' ')' '=' '.' '!' '/']
Stop = ['.' '!' '?' '...']
LabelWord = [step move state '#' ':' '(' '|']
Link = [Mark and so now we you i will is let us first finally lastly just simply thus therefore
  action operation move apply applying applied rule step by info debug carefully slowly gently via
  root main]
StateWord = [Nouns Liquid after amount amounts are at become becomes configuration contain contents
  current currently from get gets getting give gives giving has have hold holds in it leads leave
  leaves leaving level levels new next node of position reach result resulting results state states
  status that the this us which will with yield yielding yields you]
ClosingWord = [Mark '#' goal target state reached achieved done success solved found start initial
  final end solution the is here '<-' amount obtained measured complete finished status we have]

CountNoun = [moves move steps step pours pour pourings operations operation actions transfers
  length depth cost solutions ways paths plans number count answer result total minimum 步]
Adjective = [simple easy total optimal distinct different]
Counting = [CountNoun Adjective more]
CountWord = [achieve achieved altogether are at best completed count done exactly found goal has in
  is it just made need needed needs num number of only optimal optimally overall path performed plan
  reach reached required requires sequence shortest so solution solve solved solves take taken takes
  target that the this to took total used uses using was we with you]
CounterWord = [nodes node expanded generated explored evaluated visited time elapsed runtime memory
  queue frontier fringe expansions iterations exit exited bound spent real user sys cpu duration
  checked searched statistics stats unique closed branching factor returned comparisons created
  expanding stored]
TimeUnit = [s sec secs second seconds ms millisecond milliseconds microseconds us ns kb mb bytes]
Singular = [move step operation pour solution]

Joiner = [Mark Is Has '?' to into and from in with]
Modal = [if would should like want wish feel free let '?' '#' one both each all another two Nouns
  think may could might]
Title = [solution path plan route sequence method approach option attempt alternative case test way
  方案 解法]
PlanWord = [Title ans answer steps moves states actions operations summary recap verification trace]

# A sentence of only these words changes nothing. There is no negation here, no verb of action, and
# no word such as "again", "same" or "other" that could stand for a move.
Harmless = [Mark '#' '?' Article Is Has Nouns Liquid Unit PlanWord able about above absolutely
  accomplish accomplished accomplishes accomplishing according accurate accurately achieve achieved
  achieves achieving across activity addition additional additionally admits afterwards agree ahead
  aim algorithm all allow allowing allows along already also always am amazing among amount amounts
  amusing analyse analysis analyze and another ans answered answers any anyone anything apologies
  apologize application applies appreciate approach approaches approaching are argument arithmetic
  arrive arrived arrives arriving arrow arrows as ask asked asking asks assignment assistance at
  attain attained attains author automatically awesome background based basic basically beautiful
  because become becomes been begin beginning behind being below best better beyond bfs bonus book
  boom both brain breadth breakdown brief briefly brilliant build but by bye calculation called
  calls can care careful cases certain certainly chain challenge challenging check checked checking
  checks cheers chosen clarification class classic cleanly clearly clever close code combination
  combinations come comes coming command common commonly compact comparison complete completed
  completely completes completing completion compute computed computer concept concise conclude
  concludes conclusion condition conditions configuration confirm confirmed confirming confirms
  confusion congratulations consequently consider considered considering consists console constraint
  constraints construct contain containing contents context convenient cool coprime correct
  corrected correctly correspond corresponding could course covers crucial curious current currently
  da day debug definitely demonstrate demonstrated demonstrates denotes depends depth derive
  describe described describes description design desired detail detailed details determine
  determined determines dfs diagram die difference different difficult direct directly discover
  discussed display displayed divided done during each early easier easiest easily easy edition
  effectively efficiency efficient efficiently effort elaborate elegant else employ enable enables
  encounter end ended ending ends enjoy ensure ensures ensuring entire entirely equal equally equals
  equivalent especially essential essentially establish established evenly eventually ever every
  exact exactly exactness examine example examples excellent execution exercise exhaustive exist
  exists expanding expect expected experiment explain explained explaining explains explanation
  explanations explicit explicitly exploration explore explores exploring fact fairly familiar
  famous fantastic far fast faster features feel fewest figure figured film final finally find
  finding finds fine finish finished finishes finishing first fit fits focus follow followed
  following follows for form formal formally format formatted formatting formula fortunately forward
  found free friend from fulfilled fun fundamental further game gave general generally generate get
  gets getting give given gives giving glad gladly goal good goodbye got gotten graph great
  greetings grid guarantee guaranteed guarantees guide had handy happen happens happy hard having
  hello help helped helpful helping helps hence here hey hi highlight holds homework hooray hope
  hoping how i idea ideas identify if illustrate illustrated illustrates illustration implementation
  implemented important importantly in include included includes including indeed indicate indicates
  info information init initial initially insight instance instructions intended interested
  interesting intermediate interview into intuition intuitive involved involves involving it item
  its itself job just keep keeping keeps key kind kindly know knowing known last layout lead leading
  leads learn leave leaves leaving left legal length lesson let level levels lies like line lines
  list listed log logic logical long longer looking looks lovely luck made main major make makes
  making manage managed manner many marked matches math mathematical matter may me mean meaning
  means meant measure measured measurement measurements measuring meet meets mention merely met
  methods might mind minimal minimum minute model modeling moment more movie much name namely
  natural naturally neat necessary need needed needing needs new next nice nicely normal notably
  note noted notes notice noting now num number numbered numbers objective observation observe
  observed obtain obtained obviously obtaining occurs of offer offers ok okay old on one online only
  optimal optimally optimum order ordinary original others our outcome outline outlined outlines
  output overall overview own particular particularly pass passed pattern people per perfect
  perfectly performed performing person plain play please pleasure point popular position
  possibilities possibility possible practical practice precise precisely preferred present
  presented presents press pretty principle print printed problem problems procedure process produce
  produced produces producing program programming proof properly property prove proved proven proves
  provide provided provides providing purpose puzzle puzzles python qed quantities quantity question
  questions quick quicker quickest quickly quite reach reachable reached reaches reaching read
  reader ready really reason reasonable reasoning recall recorded reference regarding regards
  related relatively relevant relies remain remaining remains remember report represent
  representation represents request requested required requirement requirements requires requiring
  resolved respective response result resulting results retains riddle rules running sample
  satisfied satisfies satisfy satisfying scenario search searched searching section see seen sense
  sequences series session set shared short shorter shortest shortly should show showing shown shows
  simple simpler simplest simply simulate simulation since single situation so solutions solvable
  solve solved solver solvers solves solving something space special specific specifically specified
  split spot stage stages standard start started starting starts state stated statistics stats
  status stay stays step straightforward strategies strategy structure study style submission
  succeeded succeeds success successful successfully succinct such suffice suffices sufficient
  suggest suitable sum summarise summarize summarized summarizing summary super sure system
  systematic systematically ta table tackle tags take taken takes target task teaser technique
  techniques tell term terminated terms tested testing tests text than thank thats thanks their them
  then theorem theory there thereby therefore these they thing things those though through thus time
  to today together tool total traced track tracked tracking tracks transition transitions traversal
  tree trick tricky true turns two type typical typically ultimately understand understanding unique
  upon us useful uses using usual usually valid validated value values variation variations various
  verified verify verifying version very via view visual visualization visualize voila voilà volumes
  walk walkthrough wanna want wanted wanting was ways we welcome well were what where whereas which
  whole why will wish wonderful word words work worked working works worth would write written yay
  yep yes yield yields you yourself]

# These may also restate the puzzle, before the first step.
SetupWord = [Harmless Tap Drain Noun Large Small Medium Ordinal Letter '...' '+' '_' ai allowed
  assume available between call capacities capacity coordinates cost deepening define denote denoted
  divide either enter greedy heuristic holding infinite input inputs iterative lab label labeled
  labelled limited markings max maximum move named names notation or ordered pair parts ratio
  represented representing respectively run setup size sized sizes source star student think three
  triple tuple uniform unlimited unmarked use v volume whether]

# The terms of the argument that a puzzle has no solution, and the words that may join them.
Arithmetic = [gcd divisor divisors divisible divides multiple multiples even odd parity exceeds
  nondivisor]
Supposing = [if whether when would should]
Condition = [Supposing only Arithmetic]
Generic = [a any either one each from Liquid]
Comparative = [about above below more than longer shorter faster from to]
ReasonWord = [Mark Is Has Nouns Noun Liquid Unit Arithmetic '+' Tuple achievable allowed an
  available between bezout bézout calculate capacities capacity change changes decreases diophantine
  divide either empties empty emptying equation factor fill filling fills greater greatest highest
  however identity increases integer jugs larger lemma less linear measurable move moves multiple
  must operation operations or pour pouring pours preserves rule s size sizes states steps that the
  this transfer transfers up use volume while]

Impossible = [impossible unsolvable insolvable insoluble unreachable infeasible unfeasible
  unachievable unattainable unobtainable unmeasurable unsat unsatisfiable 不可能 无解]
Possible = [possible solvable reachable achievable feasible attainable obtainable measurable doable]
Quantities = [amounts states volumes values quantities]
Achieve = [measure reach get obtain achieve make produce split divide give leave yield measuring
  reaching getting obtaining achieving gives leaves yields reaches measures]
Achieved = [measured reached obtained achieved made produced done solved attained split divided]
Solution = [solution solutions path plan way route sequence series combination]
DenialWord = [Mark '#' '❌' Article Is Achieve Liquid Nouns GoalTuple StartTuple Noun Solution
  actually afraid algorithm all allowed am amount amounts answer any at bfs can capacities case
  checked clearly complete completed conclusion configuration constraints definitely desired dfs do
  either end equal equally evenly ever exactly exhausted final finished for from given goal has have
  hence in indeed initial inputs instance into it just mathematically numbers obviously of only
  original out output parameters parts possibilities precisely problem provably puzzle quantity
  result riddle rules sadly search searched short simply size sizes so solve sorry standard start
  state status such target task there therefore these thus to under unfortunately up using values
  verdict volume volumes we will with you]

# Text is not passed over if its last sentence has one of these.
Negation = [no not cannot never nothing none neither nor without false wrong incorrect invalid
  illegal bad fails fail failed flawed faulty broken avoid ignore disregard forbidden mistake error
  timeout aborted killed interrupted exceeded '❌' '~']
)words";

}  // namespace decant::answer
