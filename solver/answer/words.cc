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
PlainVerb = [fill filled empty emptied]
Gerund = [pouring transferring moving filling refilling emptying dumping draining discarding]
Manner = [completely fully entirely carefully slowly back up now directly gently over straight]
Has = [has have holds hold holding contains contain containing having with]
Is = [is are becomes become remains remain stays be]
Adverb = [now then exactly precisely only just still currently finally therefore thus will again
  completely]

Mark = [',' ';' ':' '-' '->' '|' '(' ')' '=' '.' '!' '/']
Stop = ['.' '!' '?' '...']
LabelWord = [step move state '#' ':' '(' '|']
Link = [Mark and so now we you i will is let us first finally lastly just simply thus therefore
  action operation move apply applying applied rule step by info debug carefully slowly gently]
StateWord = [Nouns Liquid after amount amounts are at become becomes configuration contain contents
  current currently from get gets getting give gives giving has have hold holds in it leave leaves
  leaving level levels new next node of position reach result resulting results state states status
  that the this to us which will with yield yielding yields you]
ClosingWord = [Mark '#' goal target state reached achieved done success solved found start initial
  final end solution the is here '<-' amount obtained measured complete finished status we have]

CountNoun = [moves move steps step pours pour pourings operations operation actions transfers
  length depth cost solutions ways paths plans number count answer result total minimum 步]
Adjective = [simple easy total optimal distinct different more]
Counting = [CountNoun Adjective]
CountWord = [achieve achieved altogether are at best completed count done exactly found goal has in
  is it just made need needed needs num number of only optimal optimally overall path performed plan
  reach reached required requires sequence shortest so solution solve solved solves take taken takes
  target that the this to took total used uses using was we with you]
CounterWord = [nodes node expanded generated explored evaluated visited time elapsed runtime memory
  queue frontier fringe expansions iterations exit exited bound spent real user sys cpu duration
  checked searched statistics stats unique closed branching factor returned comparisons]
TimeUnit = [s sec secs second seconds ms millisecond milliseconds microseconds us ns kb mb bytes]
Singular = [move step operation pour solution]

Joiner = [Mark Is Has '?' to into and from in with]
Modal = [if would should like want wish feel free let '?' '#' one both each all another two Nouns think]
Title = [solution path plan route sequence method approach option attempt alternative case test way
  方案 解法]
PlanWord = [Title answer steps moves states actions operations summary recap verification trace]

# A sentence of only these words changes nothing. There is no negation here, no verb of action, and
# no word such as "again", "same" or "other" that could stand for a move.
Harmless = [Mark '#' '?' Article Is Has Nouns Liquid Unit PlanWord able about above accomplish
  accomplished accomplishes according achieve achieved achieving additional afterwards ahead aim
  algorithm all allow allows along already also always am amazing amount amounts analysis and
  another answers any anything approach approaches are arrive arrived as ask at attained awesome
  based basic beautiful because been begin beginning behind being below best better bfs boom both
  breadth breakdown brief briefly build but by bye calculation can careful certainly challenge check
  checks cheers clarification classic clear clearly clever code come command complete completed
  completes computed concise conclusion configuration confirm congratulations consider considered
  console constraints contain coprime correct correctly correspond course current currently da debug
  demonstrates depth derive described desired detail detailed details dfs diagram die different
  direct divided done each easier easily easy effectively efficient efficiently elegant else end
  ended ending ends enjoy ensures entire equal equally equals essentially evenly exact exactly
  example excellent execution exist exists expected explain explained explanation explanations fact
  famous faster feel fewest figure final finally find finding finds fine finished first fit fits
  follow following follows for formula found free from fulfilled fun further general get gets
  getting give given gives glad goal good goodbye got great guarantee guaranteed guarantees guide
  happens happy hard hello help helpful helps hence here hi hooray hope how i idea ideas if
  important in indeed info information initial initially insight instructions intended interested
  into involves it its just key know known last lead leads leaves leaving left length let like list
  log logic longer looking looks luck main make makes matches math mathematical me measure measured
  measurement measuring meet meets met methods minimal minimum more move much need needed needs next
  nice note now num number objective obtain obtained obtaining of ok okay on one only optimal order
  our output overall overview perfect perfectly performed please point possible precise precisely
  press principle problem procedure process program proof provide provided provides purpose puzzle
  quantity question questions quick quicker quickest reach reachable reached reaches reaching ready
  really reason reasoning regards remain remaining remains represents requested required requirement
  requires requiring result resulting results riddle satisfied satisfies satisfying search searching
  see set shared short shorter shortest should show shown shows simple simplest simply since single
  situation so solutions solvable solve solved solver solves solving something specific split
  standard start started starting starts state stated statistics stats status stay stays step
  straightforward strategy success successful successfully such suffice suffices sufficient sum
  summarize summary sure ta table tags take taken takes target task technique tell terminated than
  thank thanks their them then theory there thereby therefore these they those though through thus
  to together total trick tricky true two us uses using valid variation variations verified verify
  verifying version very via visual visualization voila walkthrough want wanted wanting was ways we
  well were what where whereas which whole why will wish work worked working works would yay yes
  yield yields you]

# These may also restate the puzzle, before the first step.
SetupWord = [Harmless Tap Drain Noun Large Small Medium Ordinal Letter '...' '+' '_' ai allowed
  assignment assume author available between call called capacities capacity consider coordinates
  cost deepening define denote denoted denotes determine divide either enter equal equally evenly
  exercise expected explore exploring full greedy heuristic holding infinite input inputs iterative
  lab label labeled labelled limited marked markings max maximum measuring model name named names
  notation or order ordered pair parts please program python ratio represent represented
  representing represents respective respectively run running setup size sized sizes source split
  star student think three through track triple tuple two uniform unlimited unmarked use v value
  values version volume volumes welcome where whether write]

# The terms of the argument that a puzzle has no solution, and the words that may join them.
Arithmetic = [gcd divisor divisors divisible divides multiple multiples even odd parity exceeds]
Condition = [if whether only Arithmetic]
Generic = [a any either one each from Liquid]
Comparative = [about above below more than longer shorter faster from to]
ReasonWord = [Mark Is Has Nouns Noun Liquid Unit Amount Arithmetic '+' Tuple able achievable all
  allowed also always amount amounts an and any are as available because been being between bezout
  both but by bézout calculate can capacities capacity check combination common compute condition
  desired determine diophantine divide each either empties empty emptying equation ever every
  exactly factor fill filling fills find first for get goal greater greatest hence here highest
  however identity if in initial integer it jugs keep keeps known larger lemma less let linear
  mathematical means measurable measure measured more move moves multiple must need note number
  numbers obtain of only operation operations or order our possible pour pouring pours preserves
  principle problem puzzle quantities quantity reach reachable reason remain result results rule s
  satisfy see shows since size sizes so solvable state states step steps such target than that the
  their then theorem therefore these they this thus to total transfer transfers two up us use using
  volume volumes we whether which while works would yield yields you]

Impossible = [impossible unsolvable insolvable insoluble unreachable infeasible unfeasible
  unachievable unattainable unobtainable unmeasurable unsat unsatisfiable 不可能 无解]
Possible = [possible solvable reachable achievable feasible attainable obtainable measurable doable]
Achieve = [measure reach get obtain achieve make produce split divide give leave yield measuring
  reaching getting obtaining achieving gives leaves yields reaches measures]
Achieved = [measured reached obtained achieved made produced done solved attained split divided]
Solution = [solution solutions path plan way route sequence series combination]
DenialWord = [Mark '#' '❌' Article Is Achieve Liquid Nouns GoalTuple StartTuple Noun actually afraid
  algorithm all allowed am amount amounts answer any at bfs can capacities case clearly complete
  completed conclusion configuration constraints definitely desired dfs do either end equal equally
  evenly ever exactly exhausted final finished for from given goal has hence in indeed initial
  inputs instance into it just mathematically numbers of only original out output parameters parts
  precisely problem provably puzzle quantity result riddle rules sadly search short simply size
  sizes so solve sorry standard start state status such target task there therefore these thus to
  under unfortunately up using values verdict volume volumes we will with you]

# Text is not passed over if its last sentence has one of these.
Negation = [no not cannot never nothing none neither nor without false wrong incorrect invalid
  illegal bad fails fail failed flawed faulty broken avoid ignore disregard forbidden mistake error
  timeout aborted killed interrupted exceeded '❌' '~']
)words";

}  // namespace decant::answer
