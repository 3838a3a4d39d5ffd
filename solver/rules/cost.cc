#include "rules/cost.h"

#include <algorithm>
#include <map>

#include "base/failure.h"
#include "base/names.h"
#include "fmt/format.h"

namespace decant {
namespace {

using RatesByKind = std::array<Rate, kMoveKinds.size()>;

constexpr Rate kFree;
constexpr Rate kOneForEachMove{.per_move = 1};
constexpr Rate kByWater{.per_unit = 1};
// In the order of Cost's enumerators.
constexpr std::array<RatesByKind, 4> kAbbreviations = {{
    {kOneForEachMove, kOneForEachMove, kOneForEachMove},
    {kByWater, kFree, kFree},
    {kFree, kByWater, kFree},
    {kByWater, kByWater, kByWater},
}};

// A kind's price is one more entry, unless it is the default.
std::vector<MovePrice> EntriesOf(const Prices& prices) {
  std::vector<MovePrice> entries;
  for (size_t kind = 0; const int64_t price : {prices.pour, prices.fill, prices.empty}) {
    const std::string_view name = kMoveKindNames.at(kind++);
    if (price != 1) entries.push_back({std::string(name), price});
  }
  entries.insert(entries.end(), prices.entries.begin(), prices.entries.end());
  return entries;
}

std::string SpellEntry(const MovePrice& entry) {
  return entry.moves + "=" + Rate{entry.per_move, entry.per_unit}.Name();
}

struct PriceRule {
  MoveSelector selector;
  Rate rate;
  std::string text;
};

// Those that name the most jugs come first, so a move takes the first that selects it.
std::vector<PriceRule> ParsePriceRules(const Prices& prices, int jugs) {
  std::vector<PriceRule> rules;
  for (const MovePrice& entry : EntriesOf(prices)) {
    for (const int64_t price : {entry.per_move, entry.per_unit}) {
      if (price < 0 || price > kMaxPrice)
        throw BadInput(fmt::format("cost: {} is out of range (0 to {})", price, kMaxPrice));
    }
    rules.push_back({ParseMoveSelector(entry.moves, jugs, "cost", /*may_omit_jugs=*/true),
                     {entry.per_move, entry.per_unit},
                     SpellEntry(entry)});
  }
  std::ranges::stable_sort(rules, std::greater(),
                           [](const PriceRule& rule) { return rule.selector.named_jugs(); });
  return rules;
}

// Calls visit(rule, first) for each rule that selects the flow and names the most of its jugs.
template <class Visit>
void ForEachRuleOf(Flow flow, const std::vector<PriceRule>& rules, const Visit& visit) {
  const PriceRule* first = nullptr;
  for (const PriceRule& rule : rules) {
    if (first != nullptr && rule.selector.named_jugs() < first->selector.named_jugs()) return;
    if (!rule.selector.Selects(flow)) continue;
    if (first == nullptr) first = &rule;
    visit(rule, *first);
  }
}

void RefuseTies(const std::vector<PriceRule>& rules, const MoveSet& moves) {
  moves.ForEach([&](Flow flow) {
    ForEachRuleOf(flow, rules, [&](const PriceRule& rule, const PriceRule& first) {
      if (rule.rate == first.rate) return;
      throw BadInput(fmt::format("cost: {} has two prices, {} and {}", flow.Name(),
                                 Quote(first.text), Quote(rule.text)));
    });
  });
}

}  // namespace

void ThrowCostOverflow() { throw TooLarge("a plan costs more than decant can represent"); }

std::string Rate::Name() const {
  if (per_unit == 0) return std::to_string(per_move);
  return per_move == 0 ? fmt::format("{}/unit", per_unit)
                       : fmt::format("{}+{}/unit", per_move, per_unit);
}

std::optional<Cost> PriceList::Abbreviation() const {
  const auto* found = std::ranges::find(kAbbreviations, usual);
  if (found == kAbbreviations.end() || !exceptions.empty()) return std::nullopt;
  return static_cast<Cost>(found - kAbbreviations.begin());
}

std::string PriceList::Name() const {
  if (const std::optional<Cost> measure = Abbreviation()) return std::string(NameOf(*measure));
  std::string name =
      fmt::format("pour={},fill={},empty={}", usual[0].Name(), usual[1].Name(), usual[2].Name());
  for (const auto& [flow, rate] : exceptions) name += "," + flow.Name() + "=" + rate.Name();
  return name;
}

Pricing::Pricing(Cost measure, const std::optional<Prices>& prices, const MoveSet& moves) {
  if (prices && measure != Cost::kMoves)
    throw BadInput(fmt::format("cost: give prices or {}, not both", NameOf(measure)));
  if (!prices && measure == Cost::kMoves) return;
  const std::vector<PriceRule> rules = ParsePriceRules(prices.value_or(Prices()), moves.jugs());
  RefuseTies(rules, moves);

  // One side of each group. No rule can name the first.
  std::vector<int> members = {kMaxJugs, kOutside};
  for (const PriceRule& rule : rules) {
    for (const std::optional<int> jug : {rule.selector.from, rule.selector.to}) {
      if (!jug || group_[*jug] != kUnnamedJugs) continue;
      group_[*jug] = static_cast<uint8_t>(members.size());
      members.push_back(*jug);
    }
  }
  groups_ = members.size();
  rates_.clear();
  for (const int from : members) {
    for (const int to : members) {
      Rate& rate = rates_.emplace_back(kAbbreviations.at(static_cast<size_t>(measure))
                                           .at(static_cast<size_t>(KindOf(from, to))));
      ForEachRuleOf({from, to}, rules,
                    [&](const PriceRule& /*rule*/, const PriceRule& first) { rate = first.rate; });
    }
  }
  is_moves_ = prices && (prices->entries.empty() ? rules.empty()
                                                 : ListFor(moves).Abbreviation() == Cost::kMoves);
}

PriceList Pricing::ListFor(const MoveSet& moves) const {
  // A kind of move that the puzzle lacks keeps its stated price, since stored shards name that.
  PriceList list{{rates_[kUnnamedJugs * groups_ + kUnnamedJugs],
                  rates_[kTheOutside * groups_ + kUnnamedJugs],
                  rates_[kUnnamedJugs * groups_ + kTheOutside]}};
  std::map<std::pair<size_t, Rate>, int> counts;
  std::array<int, kMoveKinds.size()> most{};
  moves.ForEach([&](Flow flow) {
    const auto kind = static_cast<size_t>(flow.kind());
    if (++counts[{kind, RateOf(flow)}] <= most.at(kind)) return;
    ++most.at(kind);
    list.usual.at(kind) = RateOf(flow);
  });
  moves.ForEach([&](Flow flow) {
    if (RateOf(flow) != list.usual.at(static_cast<size_t>(flow.kind())))
      list.exceptions.emplace_back(flow, RateOf(flow));
  });
  return list;
}

Pricing Pricing::InUnitsOf(int64_t unit) const {
  return Map([&](Rate rate) { return Rate{rate.per_move, rate.per_unit * unit}; });
}

Pricing Pricing::Among(std::span<const int> jugs, int outside) const {
  Pricing kept = *this;
  kept.group_[kOutside] = group_[outside];
  for (int place = 0; const int jug : jugs) kept.group_[place++] = group_[jug];
  return kept;
}

std::string SpellCost(Cost measure, const std::optional<Prices>& prices) {
  if (prices.value_or(Prices()) == Prices()) return std::string(NameOf(measure));
  if (prices->entries.empty())
    return fmt::format("pour={},fill={},empty={}", prices->pour, prices->fill, prices->empty);
  std::string text;
  for (const MovePrice& entry : EntriesOf(*prices))
    text += (text.empty() ? "" : ",") + SpellEntry(entry);
  return text;
}

std::vector<std::string> IdlePrices(const Prices& prices, const MoveSet& moves) {
  const std::vector<PriceRule> rules = ParsePriceRules(prices, moves.jugs());
  std::vector<bool> is_used(rules.size());
  moves.ForEach([&](Flow flow) {
    ForEachRuleOf(flow, rules, [&](const PriceRule& rule, const PriceRule& /*first*/) {
      is_used[&rule - rules.data()] = true;
    });
  });
  std::vector<std::string> idle;
  for (size_t index = 0; index < rules.size(); ++index) {
    if (!is_used[index]) idle.push_back(rules[index].text);
  }
  return idle;
}

}  // namespace decant
