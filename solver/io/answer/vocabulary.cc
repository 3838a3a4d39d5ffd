#include "io/answer/vocabulary.h"

#include <array>
#include <string>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_split.h"
#include "base/text.h"

namespace decant {
namespace {

constexpr auto kStrictWords = std::to_array<std::pair<Role, const char*>>({
    {Role::kPour, "pour poured pouring transfer transferred decant"},
    {Role::kFill, "fill fills filled filling refill"},
    {Role::kEmpty, "empty empties emptied emptying drop dump drain discard"},
    {Role::kMove, "move"},
    {Role::kFrom, "from"},
    {Role::kTo, "to into onto"},
    {Role::kIn, "in"},
    {Role::kWith, "with"},
    {Role::kOut, "out"},
    {Role::kUnit,
     "litre litres liter liters gallon gallons gal unit units oz ounces pint pints quart "
     "quarts ml 升"},
    {Role::kJug, "jug bucket container cup bottle glass pot pail jar vessel"},
    {Role::kTap, "tap source pump ground sink"},
    {Role::kWater, "water"},
    {Role::kIt, "it"},
    {Role::kArticle, "the"},
    {Role::kIs, "is are was"},
    {Role::kAnd, "and then"},
    {Role::kStep, "step 步骤"},
    {Role::kMovesNoun, "moves steps pours pourings operations 步"},
    {Role::kSizeNoun, "length"},
    {Role::kCostNoun, "cost"},
    {Role::kSolutionsNoun, "solutions ways paths plans"},
    {Role::kTotalNoun, "total count"},
    {Role::kHeading, "solution path plan way route case answer 方案 解法"},
    {Role::kLeast, "minimum min minimal shortest fewest best"},
    {Role::kFinal, "final finally goal result end target reached"},
    {Role::kSuccess, "success done solved finished"},
    {Role::kFiller,
     "of state states initial start starting now there found number optimal required "
     "needed taken takes gives giving leaves get we up all completely current next yes "
     "true possible solvable achieved no false none null not impossible unsolvable "
     "unreachable reachable cannot be exists 不可能 无解"},
});

constexpr auto kProseWords = std::to_array<std::pair<Role, const char*>>({
    {Role::kPour, "transfers transferring decanted decanting tip tipped shift return"},
    {Role::kFill, "refills refilled refilling top topped replenish"},
    {Role::kEmpty,
     "dumps dumped dumping drained draining discarded discarding throw threw toss clear"},
    {Role::kMove, "moved"},
    {Role::kIn, "inside"},
    {Role::kUse, "use using used take"},
    {Role::kOut, "away"},
    {Role::kUnit, "lt ltr ltrs lit gals gall gl ounce cl dl л литра литров"},
    {Role::kJug, "pitcher flask beaker tank barrel cask carafe canister mug gefäß"},
    {Role::kTap, "faucet fountain river well lake reservoir supply hose floor spigot"},
    {Role::kWater,
     "contents content everything rest remainder remaining leftover what whatever liquid "
     "wine milk oil juice"},
    {Role::kLarge, "big bigger biggest large larger largest"},
    {Role::kMiddle, "medium middle mid"},
    {Role::kSmall, "small smaller smallest little"},
    {Role::kOther, "other"},
    {Role::kArticle, "an your our its their my those these this that each every any another both"},
    {Role::kHolds, "has have holds hold holding contains contain containing having"},
    {Role::kIs, "were been being becomes become remains remain stays"},
    {Role::kAnd, "but afterwards"},
    {Role::kUntil, "until till untill so leaving which since because while when as where"},
    {Role::kStep, "iteration stage turn"},
    {Role::kMovesNoun, "actions"},
    {Role::kSizeNoun, "depth"},
    {Role::kCostNoun, "costs"},
    {Role::kHeading, "attempt method approach option alternative summary recap sequence"},
    {Role::kLeast, "least"},
    {Role::kFiller,
     "divide go ahead proceed general took came come ends ended gets shows show see find "
     "about above accomplish accordingly action after again ah along already also "
     "altogether amount amounts at back begin beginning behind below boxed brim by can "
     "carefully classic complete congratulations currently desired directly do does down "
     "easy enjoy entire entirely exact exactly explanation extra far fit fits follow "
     "following follows for free full fully further give good got great had happy help "
     "helps here hope how however i if initially instructions involves jugs buckets "
     "containers just keep last lastly left let like ll look luck made make makes me "
     "measure measured measures measuring more much need needs note obtain obtained off ok "
     "okay on once only operation over overall per perform place please precisely problem "
     "process puzzle quad quantity ready require requires resulting results riddle set "
     "should shown simple simply solve solves solving starts status still successfully "
     "such sure text than thanks them therefore they thus together us ve voila want wanted "
     "wants whole why will without works yields you"},
});

// Each word's value is its place.
constexpr auto kCountingWords = std::to_array<std::pair<Role, const char*>>({
    {Role::kNumeral,
     "zero one two three four five six seven eight nine ten eleven twelve thirteen "
     "fourteen fifteen sixteen seventeen eighteen nineteen twenty"},
    {Role::kOrdinal, "first second third fourth fifth sixth"},
});

// A word that is only here is a filler.
constexpr auto kCueWords = std::to_array<std::pair<Cues, const char*>>({
    {cue::kNot, "no not cannot never nothing none neither nor unable false null 不 没有 无法"},
    {cue::kImpossible,
     "impossible unsolvable insolvable insoluble unreachable infeasible unfeasible "
     "unachievable unattainable unobtainable unmeasurable unsat unsatisfiable 不可能 无解"},
    {cue::kPossible,
     "possible solvable reachable achievable feasible attainable obtainable measurable "
     "doable"},
    {cue::kFeat,
     "solution solutions way ways path paths plan route sequence series combination exist "
     "exists measure measured done solved reach reached achieve achieved obtain "
     "obtained get make made produce produced split divided attained accomplished"},
    {cue::kBelief,
     "me decide determine says said "
     "sure certain know tell say confident work works right correct checked verified prove "
     "true claim"},
    {cue::kHedge,
     "maybe perhaps probably possibly likely unlikely might may guess think believe "
     "suspect seems seem appears apparently unsure uncertain unclear unknown doubt whether "
     "hmm wait oops actually mistake wrong incorrect invalid illegal instead ignore "
     "disregard scratch undo skip omit correction optionally optional alternatively almost "
     "nearly hopefully presumably assume hunch cancel cancelled canceled retract kidding joking "
     "joke fails flawed faulty"},
    {cue::kCondition, "if unless suppose assuming could would otherwise avoid"},
    {cue::kChoice, "either or"},
    {cue::kQualifier, "fewer shorter less faster better other directly without within yet far"},
    {cue::kVague,
     "half halfway some part partly partially bit twice thrice times repeat repeating "
     "repeated repeatedly continue continuing same similarly likewise etc swap reverse "
     "backwards"},
    {cue::kAlarm,
     "error fault exception traceback abort aborted killed timeout timed limit exceeded "
     "gave fail failed failure interrupted overflow crashed"},
    {cue::kSetup, "enter input size sizes capacity capacities given volume volumes max maximum"},
    {cue::kCounter,
     "nodes node expanded generated explored evaluated time elapsed seconds sec ms memory "
     "queue distinct runtime"},
    {cue::kAside,
     "already since because which had was were can will need needs room space want must "
     "gcd divisor multiple multiples before when"},
    {cue::kYes, "yes"},
    {cue::kWriter, "i my"},
    {cue::kReader, "you your"},
});

// A word that is only here is still unknown to the grammar.
constexpr auto kSideCues = std::to_array<std::pair<Cues, const char*>>({
    {cue::kFlat,
     "solve i afraid short either matter how ❌ one two three measuring getting reaching obtaining "
     "achieving there be can will do does ever at all of for by on under these given exact exactly "
     "precisely only just such valid legal allowed available found find amount quantity volume "
     "desired required wanted state initial start starting puzzle problem task riddle instance "
     "configuration inputs values capacity capacities sizes jugs buckets containers rules "
     "constraints conditions give gives yield yields leave leaves lead leads end up divide equal "
     "equally evenly halves parts you we here answer case output verdict status conclusion "
     "search bfs dfs sorry unfortunately simply indeed mathematically provably definitely "
     "clearly truly really entirely completely therefore thus hence so"},
    {cue::kReason,
     "because since as so therefore thus hence gcd divisor divisible divides multiple multiples "
     "even odd parity"},
    {cue::kContrast, "but however although though except"},
    {cue::kOrder, "before after prior previously beforehand earlier"},
    {cue::kAgain, "again once"},
    {cue::kNarrator, "we i will"},
    {cue::kElsewhere, "also another second alternative longer"},
    {cue::kRough, "about around roughly approximately most more over above between up"},
    {cue::kAim, "goal target"},
    {cue::kNotation,
     "state states notation format denote denotes denoted represent represents represented write "
     "written shown pair tuple"},
    {cue::kRules, "available allowed permitted rules"},
});

absl::flat_hash_map<std::string, Word> MakeVocabulary() {
  absl::flat_hash_map<std::string, Word> vocabulary;
  const auto add = [&](const auto& table, Cues cues) {
    for (const auto& [role, words] : table) {
      for (int place = 0; const auto word : absl::StrSplit(words, ' '))
        vocabulary.emplace(word, Word{role, cues, place++});
    }
  };
  add(kStrictWords, 0);
  add(kProseWords, cue::kProse);
  add(kCountingWords, cue::kProse);
  const auto mark = [&](const auto& table, Role role) {
    for (const auto& [cues, words] : table) {
      for (const auto word : absl::StrSplit(words, ' '))
        vocabulary.emplace(word, Word{role, cue::kProse}).first->second.cues |= cues;
    }
  };
  mark(kCueWords, Role::kFiller);
  mark(kSideCues, Role::kUnknown);
  return vocabulary;
}

}  // namespace

Word LookUp(std::string_view word) {
  static const auto kVocabulary = MakeVocabulary();
  const auto known = kVocabulary.find(Lower(word));
  return known == kVocabulary.end() ? Word{Role::kUnknown, cue::kProse} : known->second;
}

}  // namespace decant
