// The rules, in the notation of pattern.h. A rule must take the whole of a sentence.
#include "answer/grammar.h"

#include "absl/strings/str_split.h"

namespace decant::answer {
namespace {

constexpr std::string_view kRules = R"rules(
# Jugs. A Bare one, such as "5L" or "5", could be taken for an amount, and a Noted one could not.
Full = full @full | empty @zero
Rank = Large @largest | Small @smallest | Medium @middle | Ordinal @ordinal
  | Number @ordinal [st nd rd th]
Alias = '(' Noun? (capacity [':' '=']?)? (SizeVolume @capacity | Letter @letter) [Noun capacity]?
    @same ')'
Noted = ([the your our my this that] (now? '-'? Full @described)? | [a an] !Small)?
  ( Volume @capacity capacity? [Noun one can] (Letter @letter @same)?
  | [Noun j] ['#' '-' ':' '=']? (Letter @letter | Volume @capacity | Number @numbered)
  | Noun '(' (Letter @letter | Volume @capacity | Number @numbered) ')'
  | Noun [of with] (capacity of?)? Amount @capacity
  | Rank (Volume @capacity @same)? [Noun one]? | Size @capacity '-'? Noun ) Alias?
  | Letter @letter Alias?
Bare = the? (Measure @capacity Alias? | Number @numbered)
Name = Noted | the? Measure @capacity Alias?
Jug = Noted | Bare

# Moves. Each names all of its jugs, though "it" may stand for the one that was just filled.
Gap = ['(' ',' '-' ':' '=']
How = Manner | once [more again] | [a the] [second third last] time | to the [top brim]
  | to its? [full maximum max]? [capacity full]
Stuff = ( [the those these that its]? [remaining leftover last exactly only just]?
    Amount @amount more?
  | (all @all)? of? [the its]? [remaining leftover]? [Liquid Unit contents content rest remainder]
  | [all everything] @all | what [is remains] left? ) (of Liquid)? [left remaining]?
Source = (Jug | it @it) @from
From = (out? [from of in] | [source src]) [':' '=']? Source
To = ','? ([to into onto in '->'] to? | [target destination]) [':' '=']?
Into = To Jug @to
Outlet = (out | away) | out? [down into in on onto to '->'] the? Drain
Pour = PourVerb Gap* How*
  ( (Noted | it @it) @from all? How* Into | (Stuff How*)? (From How* Into | Into From)
  | Bare @from How* (To | Gap)? Bare @to
  | ((all | [until till] '-'? [full empty]) Gap*)? Noted @from Gap? Noted @to ) @pour
Top = FillVerb | top [up off]
Fill = Top Gap* How* Jug @to How* (([with using] Stuff)? [from using] Jug | with Noted) @from @pour
    @target @full @holds
  | [use take using from] Source [to and ',']? Top Jug @to @pour
  | FillVerb Gap* How* ((Liquid | !Measure Amount @amount) [in into to] Noted | Jug) @to How*
    (with (Liquid | (Measure @capacity @same | Amount @amount) (of Liquid)?))?
    ([from at using] the? Liquid? Tap)? @fill
Empty = EmptyVerb Gap* How* out? (Jug @from | Stuff From) How*
    (Into @pour @source @zero @holds | Outlet? (of its? [Liquid contents])? @empty)
  | [PourVerb throw toss] Outlet (Jug @from | Stuff? From) Outlet? @empty
  | [PourVerb throw toss] (Jug @from | Stuff? From) Outlet @empty
Arrow = Tap '->' Jug @to @fill | Name @from '->' Drain @empty | Jug @from '->' Jug @to @pour
  | (from Jug @from back? [to into] Jug | Noted @from back? [to into] Name
    | Measure @capacity @from [to into] Measure @capacity) @to @pour
Filled = [full filled] How*
Until = ([until till] | and? [stop stopping] [when once])
  ( ([it its] | that one? | the latter)? Is? Adverb* (Filled @target @full | empty @source @zero)
    @said @holds
  | Name (Is? Adverb* Filled @full | Is Adverb* empty @zero) @said @holds )
  | filling (it @target | Name) How* @full @said @holds
Move = @mark (Pour | Empty | Fill | Arrow) $?
  ( How | ','? Until | '-' case Number | '#' | ',' amount [':' '='] Amount @value @moved
  | ')'? '(' (Number @value @number @claim | Volume @value @somewhere) ')' | ')' '(' Decimal ')'
  | Mark* Tuple @past @state '->' Tuple @state | Mark* to Achieve the? state? ':'? Tuple @state )*

# States, and the amounts in single jugs.
Sum = @mark Amount (['+' '-' '*'] Amount)+ '=' Amount @sum
Level = the? required? (Sum | Amount @value) !CountNoun (of Liquid)? [left remaining]?
Gauge = (the? [Liquid Unit amount level volume]+ [in of])? Name [Liquid amount level]?
    ('(' Unit ')')?
Already = (already @past | Adverb)*
Holding = Gauge
  ( [':' '='] (Level @past @holds '->')? (Level | Full) @holds ('/' Size @capacity @same)?
  | ','? which? Already (Has | Is (left [with holding])?) Already
    ( Level | Full | [none nothing] @zero
    | the [goal target desired required] amount? @wanted ) @said @holds (of Liquid)? (in it)? )
  ('(' Full @said @holds ')')?
  | (there Is)? Adverb* Level (that? Is? Adverb* [left remain remains remaining]?) [in inside] Name
    @said @holds
  | Number @value '/' Size @capacity @holds
  | [this that which] fills Name @full How* @said @holds
  | Name fills up @full @said @holds
  | GoalWord amount? Is? [reached found achieved measured] in Name @wanted @holds
  | Noun (Letter @letter | Number @numbered) Amount @value @holds
AllEmpty = ([both all the] the? Nouns [Is start]? | both [Is start]) initially? empty @all_empty
Aside = leaving [you us]? with? Adverb* Level @source @said @holds behind?
  | (Name @target @same | [which it this that]) [can will]? Adverb*
    ( ( [takes take needs need requires moves transfers accept accepts fit fits]
      | [has had] Adverb* [room space] for ) Adverb* [another an]? additional? [Amount one] @value
      !CountNoun more?
    | [hold holds] Adverb* [Amount one] @value more ) Unit? @moved
Moment = StateWord* ( [init initial initially start starting begin beginning] @start
  | [final end ended] @end | [GoalWord solution] state? Is? [reached found achieved] @end
  | [current currently now] @now )
State = Tuple @state (to Tuple @state)* | Lone @state !CountNoun | Holding | AllEmpty | Aside
# "B is filled" could be the result of a pour, so only a state can show that it is a move.
Passive = @mark (Noted @to is? [filled refilled] @fill | Noted @from is? emptied @empty) Mark* State

# Counts and counters.
Counted = [moves move operations operation actions 步] @moves | [steps step] @steps
  | [pours pourings transfers] @pours | [solutions solution ways paths plans] @solutions
Count = [Number one] @value Adjective? Counted ('(' s ')')? @claim
  | ( !Singular Counted | [step move] count @steps | length @length | cost @cost | digest @digest
    | depth @vague | count @number )
    CountWord* (Achieve exactly? GoalVolume)? [':' '=' is]? Number @value Unit? Counted?
    ('(' s ')')? @claim
Claim = (there Is | CountWord* (total ':')?) (Least [CountWord ':']*)? Count CountWord*
  | '(' ([optimal incomplete] | may not be optimal (';' lower bound Number)? | unit cost) ')'
Counter = [CountWord CounterWord states execution process finished max maximum peak size search]*
    CounterWord [CountWord CounterWord states size code]* ('(' TimeUnit ')' | TimeUnit)? [':' '=']?
    (Number m)? [Number Decimal] TimeUnit? (states | state '(' s ')')? (in total)?
  | [max maximum]? [queue frontier] length [':' '=']? Number
  | Number [states distinct]* CounterWord+ | [in took]? [Number Decimal] TimeUnit
  | return value Number | [g h f] '(' n ')' '=' Number | [g h f heuristic] ['=' ':'] Number

# Labels, headings and prompts.
Label = [step state stage iteration transition depth 步骤] ['#' '=']? Number @label (of Number)?
  | move '#'? Number @label (of Number)? [':' '.' ')' '-']
  | pour Number @label ':' !Number !Letter | t '=' Number @label
  | [rule r] '#'? Number [applied fired]? [':' ')' '-' '->'] | '('? Number @label ')'
  | '(' Number @label '/' Number ')' | '#' Number @label
  | after (the? Number @label [st nd rd th] [pour pouring move step] | [step move pour] Number
    @label)
Heading = [Article final optimal shortest best]* Title '#'? Number @heading !CountNoun
  | [the my our]? final [answer solution plan] @heading is?
  | [Article final optimal shortest best required]* PlanWord [PlanWord of taken found is are]*
    (':' | '=' | !Any) @heading
Banner = Counter | Goal @value @somewhere !CountNoun | PlanWord CaptionWord* ':' !Any @heading
  | GoalWord state? ':' !Any @aim | Liquid Noun | a [Title search] | from StartTuple to GoalTuple
  | Least @heading | [Success CaptionWord we here]
Caption = '...'? !Stop
    ((Claim | Banner)+ | (Banner | [breadth depth] '-'? first | SearchWord)+) '...'?
Prompt = [enter input please SizeWord amount] (SetupWord | Noun [Letter Number])* [':' '?']

# Steps, amounts and claims, with only joining words between them. A lone V is a drawn arrow.
Join = Link | after [that this] | [start begin] by | to [start begin] | at first | none ')'
  | [action move] [':' '='] none
Clause = Heading | Label | Lone @state ('->' Lone @state)+ | Move | Passive | Tuple @state '#' Move
  | the? [GoalWord expected desired] [state was is]* [':' '=']? Tuple @aim @state | Claim | Counter
  | (Moment | StateWord* before @earlier)? [StateWord Link since because]* State | Moment
Numbered = '#'? Number @label ['.' ':' ')'] | Decimal ':'
Steps = ( | Prompt+ @prompted)
  ( (Numbered | [p l s] '=' '(' | '('? Roman [')' '.'] | '#' !Verb !Link | | Mark* Number @index)
    (Join* Clause $?)+ ClosingWord*
  | Mark* v
  | Mark* (Letter @letter @from Letter @letter @to | Number @numbered @from Number @numbered @to)
    @pour Mark*
  | (Title '#'? Number ':' | [the final my answer result output is so therefore ':' ',' '=' '(']*)
    Number @value @number @claim ['.' ')' ';']* )

# A sentence that fits Steps is plain if it also fits this, and is otherwise prose.
Plain = ( Claim | Counter | Prompt | and !Verb | after [the Number step move pour]
  | until it Is? [full empty] | [Tuple ')'] [by via]
  | [PlainLink StateLabel CaptionWord Success Title Amount Decimal Tuple Roman Noun Ordinal Large
    Small Medium Verb Manner Tap Drain '<-' after all before capacity case contains expected fired
    full init into iteration nd none onto out rd st stage starting th transition until 步骤] )*

# "No solution", of this puzzle and no other.
Sizes = [with using given for] [the a an only just Nouns of SizeWord]*
    (SizeTuple | Size '-'? Noun? ([',' and]+ [the a an]? Size '-'? Noun?)+) Nouns?
Aim = [the this your]? [given desired]?
    ([puzzle problem task instance riddle] | [GoalWord amount] [amount state volume]? (of? Goal)?)
  | exactly? (Goal !CountNoun (of Liquid)? | GoalTuple)
Scope = to? Achieve out? Aim | [to for] Aim | to [do solve] [it this] | Sizes
  | [with using for] (the given? | these) Number? Noun? [Nouns SizeWord input inputs values]
  | from (the [initial start] state | StartTuple) | in [either any] Noun
  | [within in] (at most)? Limit [moves steps] (or [fewer less])?
No = Impossible | not Possible | Possible [':' '='] [false no]
  | (no | not [any a]) [possible valid such legal feasible]* Solution (of [moves steps operations])?
    (is? possible | that can? Achieve Aim)?
  | (cannot | [can will] not | [can will]? never) (be Achieved | Achieve out? Aim)
  | a? Solution (does not exist | not found | [':' '='] [none null])
Pause = [Mark '#' '❌' sorry unfortunately therefore hence thus so]
Answer = Pause | [the final]* [answer result output conclusion verdict] (is that?)?
Denial = Prompt*
  ( (Answer | [status error] | search [finished complete])* (no ',')? (Scope ','?)?
    ([it this that there you we Solution] | Aim)? [Is has]? [mathematically provably]?
    No ([exists exist found is was] | Scope)* @denial
  | Answer* ([no none null false] | Negative) @bare ) Pause*

# Prose after the first step: facts, which are checked, among words that say nothing.
Fact = Holding | Aside | Count | Counter | Tuple @state | AllEmpty | Sum | Sizes
  | no [shorter faster] [Solution of moves]* [exists is possible]*
  | [it this] (cannot | can not) be done in [fewer less] than Number @value @moves @claim
    [moves steps]?
  | both? Name @from and Name Nouns? Adverb* [each both]? Has Adverb*
    Amount @value @holds @back @holds each?
  | Level (!Mark !Letter Harmless)* in Jug @holds !CountNoun
  | Name (!Mark !Letter Harmless) (!Mark !Letter Harmless)? Level @holds
  | [Amount one] @value more? Unit? (of Liquid)? [Is was were]?
    [transferred moved poured fit fits needed] @moved
  | [Goal Volume] @value @somewhere !CountNoun
Filler = !Letter Harmless | CounterWord | i | a !Joiner !Letter Harmless | another Title
  | is [clear unclear] | to continue | enter to exit
Remark = @remark (Fact | PlanWord Is? ':' @heading | Filler)+
# Steps that are followed by a remark.
Comment = [Mark '<-' which so and since because giving reaches] @remark (Fact | !Modal Filler)*
Commented = (Label | Numbered)? (Join* Move | (!Modal Filler)* Tuple @state (Mark* Tuple @state)+)
    (Join* Clause $? | Comment $? @resume)*

# Before the first step the puzzle may be restated. Its names for jugs are paired with its sizes.
Naming = Noun '#'? (Letter @letter | Number @numbered) @name | JugLetter @letter @name
  | a @letter @name ([Joiner be] | !Any) | Ordinal @ordinal @name !Mark Noun
  | (Size @capacity | SizeTuple | Large @largest | Small @smallest | Medium @middle) @size
    !CountNoun
Given = GoalWord OpeningWord* ([Goal GoalTuple] !CountNoun | $) | Naming | [Goal Start] !CountNoun
  | [StartTuple GoalTuple] | Number Nouns | AllEmpty
Restatement = ( Given | Count | !GoalWord OpeningWord | answer is Number @value @number @claim
    | GoalWord OpeningWord* [':' '?' ')' '.'] !Amount !Tuple )+
  | Mark* [step steps move] Mark* [Number Tuple] (Mark* [Number Tuple])+ Mark*
# A prompt, or the puzzle's own numbers under their labels.
Setup = Mark* (SetupWord | Noun [Letter Number] | JugLetter | ['=' ':'] [Amount StartTuple])*
    [enter input SizeWord GoalWord problem puzzle]
    ([SetupWord Amount Tuple] | Noun Letter | JugLetter !Letter)*
LateSetup = Any* SizeWord Any*
# The order of the jugs in a state.
Ordered = '(' Noun? Name @order (',' Name @order)+ ')' | SizeTuple @order
Legend = Any* [state states format notation represent represents represented denote denotes write]
    (!Nouns !SizeWord Any)* Ordered Any*

# What can be told of a sentence, whether or not it is understood.
Positional = Noun [Letter Number] | Ordinal Noun | JugLetter | a !Any
  | a [Joiner Letter Tuple Number Manner until]
Definite = Positional | the [Size Large Small Medium]
Named = Definite | Volume | Large | Small | Medium
HoldsStep = Any* ([Verb top] Any? Any? Any? Any? Named | Named '->' Named | '->' Tuple) Any*
  | (Label | Number | Link)* !Gerund Verb !Article !Generic !Mark Any*
  | !Gerund Verb [the it] Any* | Any* (the Tap Any* Definite | Definite Any* the Tap) Any*
  | Any* [fill empty] [both all every everything it them] Any*
HoldsDenial = Any* (Impossible | not Possible | no Solution | (cannot | can not) be Achieved) Any*
HasNegation = Any* Negation Any*
NamesJug = Any* Positional Any*
# Too short to be harmless, or a count that is only a bound.
Terse = Any? Any? (Definite | [SizeVolume Large Small Medium]) Noun? Any? Mark*
  | [Mark Amount Link]* (Named [Mark Amount Link]*)+
  | Any* (Amount [and to Mark] | [over below]) Number CountNoun Any*
MayBeStep = Terse | Link* Any? Any? Definite Any* | (Any* !Number Any)? OtherTuple Any*
  | (Label | Numbered) !Mark Any* | Label ':' Any*
  | Any* Named Any* [':' '=' Has] (!Size !Goal Amount | Start) Any*
  | Mark* [Tuple Amount] (Mark | Any? [Tuple Amount]) Any* | Any? Mark* Tuple Any? Mark*
# What must be true even in a sentence that is passed over.
Salvage = (Label | Numbered)?
  ( Number @value Adjective? [moves steps] @steps @claim
  | (Size @capacity | SizeTuple) @size | Any )*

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
RuleField = rule applied?
IgnoredField = [id optimal exact complete stats shard puzzle] | lower bound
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
