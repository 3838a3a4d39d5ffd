// The rules, in the notation of pattern.h. A rule must take the whole of a sentence.
#include "answer/grammar.h"

#include "absl/strings/str_split.h"

namespace decant::answer {
namespace {

constexpr std::string_view kRules = R"rules(
# Jugs. A Name cannot be taken for an amount, as a bare number can.
Rank = Large @largest | Small @smallest | Medium @middle | Ordinal @ordinal
  | Number @ordinal [st nd rd th]
Alias = '(' Noun? (capacity [':' '=']?)? (SizeVolume @capacity | Letter @letter) [Noun capacity]?
    @same ')'
Name = (Article ([now full empty] '-'?)*)?
  ( Volume @capacity capacity? [Noun one can] (Letter @letter @same)? | Measure @capacity
  | [Noun j] ['#' '-' ':' '=']? (Letter @letter | Volume @capacity | Number @numbered)
  | Noun '(' (Letter @letter | Volume @capacity | Number @numbered) ')'
  | Noun [of with] (capacity of?)? Amount @capacity
  | Rank (Volume @capacity @same)? [Noun one]? | Size @capacity '-'? Noun ) Alias?
  | Letter @letter Alias?
Jug = Name | the? Number @numbered | it @it | the other @other [Noun one]?

# Moves.
Gap = ['(' ',' '-' ':' '=']
How = Manner | again @again
  | (once [more again] | one more time | [a the] [second third last] time) @again | all the way
  | to the [top brim] | to its? [full maximum max]? [capacity full]
Water = ([the those these that its] [remaining leftover last]? | [remaining leftover balance])
    Amount @held
  | [exactly only just]? Amount @amount more?
  | (all @all)? of? [the its]? ([remaining leftover] | entire @all)? [Liquid Unit contents content
    rest remainder] | [all everything] @all | what [is remains] left?
  | as much Liquid? as (possible | [you we] can)
Stuff = Water (of Liquid)? [left remaining]?
From = (out? [from of in] | [source src]) [':' '=']? Jug @from
Into = ','? ([to into onto in '->'] to? | [target destination]) [':' '=']? Jug @to
Outlet = (out | away) | out? [down into in on onto to '->'] the? Drain
Pour = PourVerb Gap* How*
  ( Jug @from How* Into | it @it @from all Into | From to fill Jug @to
  | (Stuff How*)? From How* Into
  | (Stuff How*)? Into From?
  | ((all | [until till] '-'? [full empty]) Gap*)? Jug @from Gap? Jug @to ) @pour
Fill = (FillVerb | top [up off]) Gap* How* Jug @to How*
  ( ([with using] Stuff)? [from using] Jug @from @pour @target @full @loose @holds
  | with Name @from @pour )
  | top [up off] Jug @to @guess @pour
  | [use take using from] Jug @from [to and ',']? (FillVerb | top [up off]) Jug @to @pour
  | FillVerb Gap* How* ((Liquid | Amount @amount) [in into to])? Jug @to How*
    (with (Liquid | Amount @amount (of Liquid)?))? ([from at using] the? Liquid? Tap)? @fill
Empty = EmptyVerb Gap* How* out? (Jug @from | Stuff From) How*
    (Into @pour @source @zero @loose @holds | Outlet? (of its? [Liquid contents])? @empty)
  | EmptyVerb Stuff Into @pour
  | [PourVerb throw toss] Outlet (Jug @from | Stuff? From) Outlet? @empty
  | [PourVerb throw toss] (Jug @from | Stuff? From) Outlet @empty
Arrow = Tap '->' Jug @to @fill | Name @from '->' Drain @empty
  | Jug @from ['->' into] Jug @to @pour | from? Name @from back? [to into] Name @to @pour
Passive = Name @to is? [filled refilled] @guess @fill | Name @from is? emptied @guess @empty
  | (Name @from | Stuff From) [is was are]? [poured transferred emptied] Into @pour
Full = full @full | empty @zero | at its? [full maximum]? capacity @full
Till = [until till] | and? [stop stopping] [when once]
Filled = [full filled] How* | fills up? | [reaches at] its? [full maximum]? capacity
Until = Till ([it its] | that one? | the? [Noun one] | the latter)? Is? Adverb*
    (Filled @target @full | empty @source @zero) @said @holds
  | Till either? (Jug | one Noun?) Is [full empty] or (Jug | the second) Is? [full empty]
  | Till Name (Is? Adverb* Filled @full | Is Adverb* empty @zero) @said @holds
  | (filling | to fill) (it @target | Name) How* @full @loose @holds
  | emptying (it @source | Name) @zero @loose @holds
# What a planner adds: the serial number of a case, or the levels before and after.
Planner = '-' case Number | (n Number)+
Move = @mark (Pour | Empty | Fill | Arrow | Passive) $?
  ( How | ','? Until | Planner | '(' Number @value @number @loose @claim ')'
  | '#' | ',' amount [':' '='] Amount @value @moved | '(' Volume @value @somewhere ')'
  | Mark* Tuple @past @state '->' Tuple @state
  | Mark* (to Achieve | [leads leading] to) the? state? ':'? Tuple @state
  | [',' and]+ @mark (Amount @amount from)? Name @from back? [to into] Name @to @pour )*

# States, and the amounts in single jugs.
Sum = @mark Amount (['+' '-' '*'] Amount)+ '=' Amount @sum
Level = the? required? (Sum | Amount @value) !CountNoun (of Liquid)? [left remaining]?
Gauge = (the? [Liquid Unit amount level volume]+ [in of])? Name [Liquid amount level]?
    ('(' Unit ')')?
Already = (already @past | Adverb)*
Holding = Gauge
  ( [':' '='] (Level @past @holds '->')? (Level | Full) @holds ('/' Size @capacity @same)?
  | ','? which? Already (Has | Is (left [with holding] | at)? | had @past) Already
    ( Level | Full | [none nothing] @zero | no Liquid @zero
    | the [goal target desired required] amount? @wanted ) @said @holds (of Liquid)? (in it)? )
  ('(' Full @said @holds ')')?
  | (there Is)? Adverb* Level (that? Is? Adverb* [left remain remains remaining]?) [in inside] Name
    @said @holds
  | Number @value '/' Size @capacity @holds
  | [this that which] (fills (Name | it @target) @full | empties (Name | it @source) @zero) How*
    @loose @holds
  | Name (fills up? @full | empties @zero) How* @loose @holds
  | leaving Name (with Level | Full) @said @holds
  | [goal target] amount? Is? [reached found achieved measured]? in Name @wanted @loose @holds
  | Noun (Letter @letter | Number @numbered) Amount @value @holds
AllEmpty = ([both all the] the? Number? Nouns? [Is start]? initially? empty | Number? empty Nouns)
    @all_empty
Room = ( [takes take needs need requires moves transfers accept accepts fit fits]
  | [has had]? Adverb* [room space] for )
    Adverb* [another an]? additional? [Amount one] @value !CountNoun more? Unit? @room
  | [hold holds] Adverb* [Amount one] @value more Unit? @room
Aside = leaving [you us]? with? Adverb* Level @source @loose @holds behind?
  | (Name | [which it this that]) [can will]? Adverb* Room
  | it already Has Level @target @past @loose @holds | it Adverb* Has Adverb* Level @somewhere
  | now Volume @value @somewhere
Moment = StateWord* ( [init initial initially start starting begin beginning] @start
  | [final end ended] @end | [goal target solution] state? Is? [reached found achieved] @end
  | [current currently now] @now )
State = Tuple @state (to Tuple @state)* | Lone @state !CountNoun | Holding | AllEmpty | Aside
Aim = the? [goal target expected desired] [state was is]* [':' '=']? @goal Tuple @state

# Claims.
Counted = [moves move operations operation actions transfers 步] @moves | [steps step] @steps
  | [pours pour pourings] @pours | [solutions solution ways paths plans] @solutions
Least = [minimum min minimal fewest least] @least
Count = [Number one] @value Adjective? Counted ('(' s ')')? @claim
  | ( !Singular Counted | [step move] count @steps | length @length | depth @length @loose
    | cost @cost | digest @digest | count @number )
    CountWord* (Achieve exactly? GoalVolume)? [':' '=' is]? Number @value Unit? Counted?
    ('(' s ')')? @claim
Claim = (there Is | CountWord*) (Least [CountWord ':']*)? Count CountWord*
  | '(' ([optimal incomplete] | may not be optimal (';' lower bound Number)? | unit cost) ')'
Quantity = [Number Decimal] TimeUnit?
Counter = [CountWord CounterWord states execution process finished max maximum peak size search]*
    CounterWord [CountWord CounterWord states size code]* ('(' [TimeUnit s] ')')? [':' '=']?
    (Number m)? Quantity (states | state '(' s ')')? (in total)?
  | [max maximum]? [queue frontier] length [':' '=']? Number
  | Number [states distinct]* CounterWord+ | [in took]? [Number Decimal] TimeUnit
  | [g h f] '(' n ')' '=' Number | [g h f heuristic] ['=' ':'] Number

# Labels and headings.
Label = [step state stage iteration transition depth 步骤] ['#' '=']? Number @label (of Number)?
  | move '#'? Number @label (of Number)? [':' '.' ')' '-']
  | pour Number @label ':' !Number !Letter | t '=' Number @label
  | [rule r] '#'? Number [applied fired]? [':' ')' '-' '->'] | '('? Number @label ')'
  | '(' Number @label '/' Number ')'
  | after (the? Number @label [st nd rd th] [pour pouring move step] | [step move pour] Number
    @label)
Heading = [Article final optimal shortest best]* Title '#'? Number @restart !CountNoun
  | [the my our]? final [answer solution plan] @restart is?
  | [Article final optimal shortest best required]* PlanWord [PlanWord of taken found is are]*
    (':' | '=' | !Any) @heading
Prompt = [enter input please size capacity amount] (SetupWord | Noun Number)* [':' '?']

# Sentences.
Join = then @again | Link | next | afterwards | after [that this] | [start begin] by | since
  | because | to [start begin] | at first | [some ok just vector list] '(' | none ')'
  | [action move] [':' '='] none
Clause = Heading | Label | Lone @state ('->' Lone @state)+ | Move | Tuple @state '#' Move
  | Aim | Claim | Counter
  | (Moment | StateWord* before @earlier)? [StateWord Link]* State | Moment
Opening = [p l s] '=' '(' | '#'? Number @label ['.' ':' ')'] | '#' Number @label
  | '('? Roman [')' '.'] | '#' !Verb !Link
# Steps, amounts and claims, with only joining words between them. A lone V is a drawn arrow.
Plain = ( | Prompt+ @prompted)
  ( Opening? (Join* Clause $?)+ ClosingWord*
  | Mark* v
  | Mark* Number @index (Join* Clause $?)+ ClosingWord*
  | Mark* (Letter @letter @from Letter @letter @to | Number @numbered @from Number @numbered @to)
    @pour Mark*
  | (Title '#'? Number ':' | [the final my answer result output is so therefore ':' ',' '=' '(']*)
    Number @value @number @claim ['.' ')' ';']* )

# Denials and their arguments.
Sizes = [with using given for of from between]? [the a an only just two Nouns of capacities capacity
    sizes size]* (SizeTuple | Size '-'? Noun? ([',' and]+ [the a an]? Size '-'? Noun?)+) Nouns?
Reason = ReasonWord | Amount !CountNoun | !Letter !Supposing Harmless | a !Joiner
  | not [a an evenly]* [Arithmetic divide] | does not evenly? divide | Amount is not
  | neither Amount nor Amount | no matter [how what] | [never not] (be | Achieve) [an a]? odd
Because = Reason* ([Arithmetic divide] | not [a an evenly]* [Arithmetic divide] | does not evenly?
    divide) Reason*
Statistic = !CountNoun [Harmless CounterWord TimeUnit Number Decimal after open max maximum peak per
    return value size run running wall clock] | total | number of
Argument = Supposing? Because (Supposing Reason*)* | (Reason* Supposing)+ Because
  | (!Goal Reason)* [reachable measurable measure achievable obtainable] (!Goal Reason)*
  | (Reason | after)* (none of | no) (!Possible Reason)* [Has Achieve] exactly? Goal (!Possible
    Reason)* | Statistic* CounterWord Statistic*
Bound = [within in] (at most)? Limit [moves steps] (or [fewer less])?
No = Impossible | not [at all]* Possible | [Possible Achieved] [':' '='] [false no]
  | (no | not [any a]) [possible valid such legal feasible finite]* Solution (to the [goal target])?
    (of [fills pours and empties ',' or moves steps operations actions valid legal pouring filling
    emptying]+)? [exists exist found possible is was]* (that? [can will]? ever? (be Achieved |
    result in | lead to)?)
  | (cannot | [can will] not | [can will]? never) (be Achieved | [reach get measure obtain achieve
    make]) | Solution (does not exist | not found | [':' '='] [none null])
  | no matter how [you we] pour ',' [you we] [can will] never Achieve
Circumstance = DenialWord | Goal !CountNoun | Sizes | Bound | this one | i [am have]
  | [i we] conclude that?
  | trick question | and there
  | Number Nouns | [given allowed these] [operations moves input] | in [one any] of the
  | after [expanding exploring searching visiting checking] [all reachable possible the Number]*
    [nodes states] | error [':' '=']
Denial = Prompt* (Because [so therefore hence thus and Mark] | no ',')? Circumstance* No
    Circumstance* ([because since as and Mark] Because)? @denial
  | Prompt* [Mark Article answer final result output is short]* ([no none null false] | Negative)
    Mark* @loose @denial
Theorem = (if Because | otherwise | if not) [',' then]* Circumstance* No Circumstance*

# Remarks. A fact among harmless words is loose: if it is false, the answer is unreadable.
Optimality = no [shorter faster] [Solution of moves]* [exists is possible]*
  | [it this] (cannot | can not) be done in [fewer less] (than Number @value @least @moves @claim)?
    [moves steps]?
Fact = Holding | Aside | [a after]? Least? Count | Tuple @state | AllEmpty | Sum | Sizes
  | Optimality | Counter
  | both? Name @from and Name Nouns? Adverb* each? Has Adverb* Amount @value @holds @back @holds
    each? | Number? [Large Small]? Nouns Adverb* each? Has Adverb* Amount @value each? @twice
  | Level (!Mark Harmless)* in Jug @holds
  | Name (!Mark !Letter Harmless) (!Mark !Letter Harmless)? Level @holds | [in of for] Name
  | [Number one] @value more? [goes go] in @room | to be full | to fill it @target @full @holds
  | all? Amount @value more? Unit? (of Liquid)? [Is was were]? [transferred moved poured needed fit
    fits] @room | [leaves leaving got have] Number @value !Counting @somewhere
  | Amount @value [left remain] over? @somewhere | GoalVolume | !Measure Volume @value @somewhere
  | [Achieve target goal of] [':' '=']? Goal !CountNoun | answer is Number @value @number @claim
  | [in after] the? [last final next] [step move]
Filler = !Letter !Comparative Harmless | Comparative !Number | i | a !Joiner !Letter Harmless
  | Number Nouns | [from at] the Tap | break [it this] down
  | is [clear unclear] | a? [Article each first last next legal] move
  | double '-'? check
  | work [it this that] out | no problem | [measure measured measuring] out
  | other [questions Nouns] | [can to] do [it this so] | do the trick | do you | that does it
  | to continue | enter to exit | y '/' n (')' ':'? n)?
Numbered = Label | '#'? Number @label ['.' ')' ':']
Remark = Theorem
  | @remark (Numbered @guess | '...' Filler)? (Fact | PlanWord ':' @heading | Filler)*
# Steps among such words.
Commented = Numbered? ((!Modal Filler)+ @guess | Verb (!Modal [Harmless Noun])* ':' @guess)? Join*
  (Move | Tuple @state (Mark* Tuple @state)+)
  ( Join* Clause $?
  | ([Mark '<-' which so and giving reaches] | to Achieve) @remark (Fact | !Modal Filler)* $?
    @guess @plain )* ClosingWord*

# Before the first step, the puzzle may be restated, and the order of the jugs declared.
Ordered = '(' Noun? Name @order (',' Name @order)+ ')' | SizeTuple @order
Notation = [state states format notation represent represents represented denote denotes write let
    as]
Legend = SetupWord* Notation SetupWord* '(' Letter (',' Letter)+ ')'
    (SetupWord | SizeVolume @capacity @order)*
  | SetupWord* Notation (!Nouns SetupWord)* Ordered SetupWord*
Rules = [fill filling empty emptying pour pouring] [Liquid from a any either one each the]*
    (Noun | Nouns)? ([to into] [another the other]+ Noun?)? !Letter
Restatement = Number? ['.' ')']?
  ( Noun Number | Size @size !Counting | [Goal Start] !Counting | Number [Nouns Noun] | AllEmpty
  | [SizeTuple StartTuple GoalTuple] | !CountNoun SetupWord | [can may] (Rules [',' or and]*)+
  | no [markings marks] | [is are] empty )+ Harmless*
  | (Number ['.' ')'] | Mark)* (Verb Mark+)? Verb [Liquid from]* Generic Noun
    [SetupWord Verb Manner until other out]*
  | Mark* [step steps move] (Mark* [Number Tuple])+ Mark*
Input = Mark* [enter input please capacities capacity size sizes] Restatement

# What can be told of a sentence, whether or not it is understood.
Named = Noun [Letter Number] | Volume | Large | Small | Medium | Ordinal Noun | !Article Letter
  | a [Joiner Letter Tuple Number Manner until] | a !Any
HoldsStep = Any* (Verb Any? Any? Any? Any? Named | Named '->' Named | '->' Tuple) Any*
  | (Label | Number | Link | then)* !Gerund Verb !Article !Generic !Mark Any* | Verb [the it] Any*
HoldsDenial = Any* (Impossible | not Possible | no Solution | (cannot | can not) be Achieved) Any*
HasNegation = Any* Negation Any*
HasAction = Any* [Verb top] Any* | [finally then next lastly now] Any*
MayBeStep = (Any* !Number Any)? OtherTuple Any* | Numbered !Mark Any* | Label ':' Any*
  | Any Any? Named Any? Mark* | Any* Verb Letter Any*
  | Any* Named Any* [':' '=' Has] (!Size !Goal Amount | Start) Any*
  | Mark* [Tuple Amount] (Mark | Any? [Tuple Amount]) Any* | Any? Mark* Tuple Any? Mark*
Salvage = Numbered? (Any* Number @value Adjective? [moves steps step] @steps @loose @claim)? Any*
Affirmation = (!Condition Any)*
  ( [yes true exists found success solved works] | Possible !Quantities | [is has be] a Solution
  | [may could might] (be | work) | [it this that Amount] can be | can Achieve exactly? Goal )
  (!Condition Any)*
  | (!Supposing Any)* (yes | [it this puzzle problem goal target] (is Possible | works)) Mark*

# The keys of a JSON object, and the columns and rows of a table.
IndexField = [step steps no number index n t '#' '.' iteration stage turn]+
  | move [no number '#' '.']+
BeforeField = state? [before previous prev old] state? | from state
ActionField = [op action actions move operation type command kind instruction name tool function
    pour pouring transfer] [taken performed made applied]?
JugField = [Noun args arguments params parameters]
FromField = [from source src] Noun?
ToField = [to target destination dest dst into] Noun?
AmountField = [amount volume quantity Unit poured moved transferred]+
StateField = [state after new next resulting current Noun Nouns amounts levels contents to result]*
    Ordered? | state after [action move step]
LevelField = Gauge | Number @numbered
NoteField = [description explanation note notes comment comments remark remarks text reason
    reasoning thought thoughts thinking message]
PlanField = final? [states moves steps actions operations plan path solution solutions sequence
    answer result]+
IgnoredField = rule applied? | [id optimal complete stats shard goal puzzle] | lower bound
  | [goal target] state | [goal target] [amount volume]
  | Any* [capacity capacities size sizes] Any*
JugRow = '|'? Gauge Mark* Number @value @holds Mark* Number @value @holds (Mark* Number @value
    @holds)+ Mark*
NoHeader = Any* [fill filled empty emptied into ':' '->' '='] Any* | pour Any* | [Number Mark]*
  | Number ['.' ')'] Any*
)rules";

WordSet WordsWith(Word first, Word count, Word all, Word none = 0) {
  WordSet words;
  for (Word flags = 0; flags < count; ++flags)
    words[first + flags] = (flags & all) == all && (flags & none) == 0;
  return words;
}

PatternCompiler CompileGrammar() {
  PatternCompiler grammar(kFirstWord, kActionNames);
  for (const auto word : absl::StrSplit(
           "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
           "fifteen sixteen seventeen eighteen nineteen twenty first second third fourth fifth "
           "sixth",
           ' '))
    grammar.Intern({word.data(), word.size()});
  const auto numbers = [&](std::string_view name, Word all, Word none = 0) {
    grammar.Define(name, WordsWith(kFirstNumber, kFirstNumber, all, none | kIsNegative));
  };
  numbers("Number", 0, kHasUnit);
  numbers("Volume", kHasUnit);
  numbers("Size", kIsCapacity);
  numbers("SizeVolume", kIsCapacity | kHasUnit);
  numbers("Measure", kIsCapacity | kHasUnit, kHasPluralUnit);  // "5L", but not "5 litres".
  numbers("Start", kIsStart);
  numbers("Goal", kIsGoal);
  numbers("GoalVolume", kIsGoal | kHasUnit);
  numbers("Limit", kIsMaxMoves);
  numbers("Lone", kIsWholeState);
  grammar.Define("Negative", WordsWith(kFirstNumber, kFirstNumber, kIsNegative));
  const auto tuples = [&](std::string_view name, Word all, Word none = 0) {
    grammar.Define(name, WordsWith(kFirstTuple, kFirstTuple, all, none));
  };
  tuples("Tuple", 0);
  tuples("SizeTuple", kIsCapacity);
  tuples("StartTuple", kIsStart);
  tuples("GoalTuple", kIsGoal);
  tuples("OtherTuple", 0, kIsCapacity | kIsStart | kIsGoal);
  grammar.Define("Decimal", WordSet().set(kDecimal));
  grammar.Define("Any", WordSet().set());
  grammar.Compile(kWordLists);
  grammar.Compile(kRules);
  return grammar;
}

}  // namespace

const PatternCompiler& Grammar() {
  // Never destroyed, like the other tables here, since a thread may be reading while the process
  // exits.
  static const auto& kGrammar = *new PatternCompiler(CompileGrammar());
  return kGrammar;
}

}  // namespace decant::answer
