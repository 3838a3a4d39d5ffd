#include "heuristics/sums.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <functional>
#include <set>
#include <utility>

#include "heuristics/shifted_or.h"
#include "rules/traits.h"
#include "runtime/tables.h"

namespace decant {
namespace {

// Shifting a word of every row costs about as much as following this many facts one by one.
constexpr uint64_t kWordsPerFact = 8;
// A table this small is finished, even after it has reached the start.
constexpr uint64_t kAlwaysFinished = 1 << 16;
constexpr uint64_t kCachedFacts = 1 << 24;

}  // namespace

std::vector<Sums::Row> Sums::LayOutRows(const Model& model) {
  const JugSet all = AllOf(model.jugs());
  const int64_t water = model.StartingWater();
  std::vector<Row> rows;
  uint64_t begin = 0;
  for (JugSet set = 0; set <= all; ++set) {
    Row row{.most = Sum{set, 0}.Excess(model.capacities), .begin = begin};
    if (!CanGainWater(model)) row.most = std::min(row.most, water);
    if (!CanLoseWater(model))
      row.least = std::max<int64_t>(0, water - Sum{all & ~set, 0}.Excess(model.capacities));
    begin = (row.SlotOf(row.most) / kWordBits + 1) * kWordBits;
    rows.push_back(row);
  }
  return rows;
}

double Sums::CountFacts(const Model& model) {
  assert(model.jugs() <= kMostJugs);
  const Row last = LayOutRows(model).back();
  return static_cast<double>(last.SlotOf(last.most) + 1);
}

// Spent before the tables are reserved, so that a short search elsewhere ends before they are.
std::vector<Sums::Row> Sums::PayForRows(const Model& model, Budget& budget) {
  constexpr double kFactsReservedPerStep = 256;
  budget.Spend(Only(model.jugs()) * (model.MostMovesFromAState() / 4.0));
  budget.Spend(CountFacts(model) / kFactsReservedPerStep);
  return LayOutRows(model);
}

Sums::Sums(const Model& model, const Clause& clause, const Pricing& weights, Budget& budget,
           std::optional<int64_t> last_depth)
    : model_(model),
      budget_(budget),
      last_depth_(last_depth),
      rows_(PayForRows(model, budget)),
      seen_(slots(), budget) {
  for (JugSet set = 0; set < rows_.size(); ++set) AddShifts(set, weights);
  Search(clause, weights);
}

void Sums::AddShifts(JugSet set, const Pricing& weights) {
  // The lightest move across the border of the set that can empty each jug, and fill it.
  constexpr int32_t kNoMove = INT32_MAX;
  BySide<int32_t> to_empty{};
  to_empty.values.fill(kNoMove);
  BySide<int32_t> to_fill = to_empty;
  model_.moves.ForEach([&](Flow flow) {
    if (std::popcount(flow.jugs() & set) != 1) return;
    const auto weight = static_cast<int32_t>(weights.RateOf(flow).per_move);
    to_empty[flow.from] = std::min(to_empty[flow.from], weight);
    to_fill[flow.to] = std::min(to_fill[flow.to], weight);
  });
  Row& row = rows_[set];
  const auto add = [&](int jug, int32_t weight, int64_t change) {
    const Row& other = rows_[set ^ Only(jug)];
    const int64_t least = std::max(row.least, other.least - change);
    const int64_t most = std::min(row.most, other.most - change);
    if (weight == kNoMove || least > most) return;
    row.shifts.push_back({set ^ Only(jug), weight, row.SlotOf(least), other.SlotOf(least + change),
                          static_cast<uint64_t>(most - least + 1)});
  };
  for (int jug = 0; jug < model_.jugs(); ++jug) {
    const int64_t capacity = model_.capacities[jug];
    add(jug, to_empty[jug], 0);
    // A pour into a vessel ends only when its source is empty.
    if ((model_.vessels & Only(jug)) != 0) continue;
    add(jug, to_fill[jug], (set & Only(jug)) != 0 ? -capacity : capacity);
  }
}

// Dial's algorithm: the facts of depth d are the new ones that a shift of weight w gives from those
// of depth d - w. With every weight 1 that is breadth-first search.
void Sums::Search(const Clause& clause, const Pricing& weights) {
  std::set<int64_t, std::greater<>> distinct;
  model_.moves.ForEach([&](Flow flow) { distinct.insert(weights.RateOf(flow).per_move); });
  if (distinct.empty()) distinct.insert(1);
  const bool counts_moves = distinct.size() == 1 && distinct.contains(1);
  Vector<Vector<Fact>> recent(*distinct.begin() + 1, &budget_);  // The newest layer first.
  BeginLayer();
  for (const auto& [set, amount] : clause) {
    if (amount < rows_[set].least || amount > rows_[set].most) continue;
    recent[0].push_back({set, rows_[set].SlotOf(amount)});
    seen_.Set(recent[0].back().slot);
  }
  if (distinct.contains(0)) Follow(recent[0], 0, recent[0]);
  Record(recent[0]);
  while (!IsDeepEnough()) {
    is_complete_ = std::ranges::all_of(recent, [](const auto& layer) { return layer.empty(); });
    if (is_complete_) return;
    if (counts_moves && recent[0].size() * kWordsPerFact > seen_.size()) {
      AdvanceDenseLayers(recent[0]);
      continue;
    }
    // The start lies deeper still, so a search will have to expand one more state for this layer.
    // Paying for that now keeps a very deep table from taking long turns that cannot win.
    budget_.Spend(2 * model_.MostMovesFromAState());
    BeginLayer();
    std::rotate(recent.rbegin(), recent.rbegin() + 1, recent.rend());
    recent[0].clear();
    for (const int64_t weight : distinct) Follow(recent[weight], weight, recent[0]);
    Record(recent[0]);
  }
}

// What lies deeper than the start is of little use, and usually most of the table.
bool Sums::IsDeepEnough() const {
  if (last_depth_) return depth_ >= *last_depth_;
  // In a very deep table a layer has few facts, and takes less time than this question.
  constexpr int64_t kVeryDeep = 1 << 12;
  if (slots() <= kAlwaysFinished || (depth_ > kVeryDeep && depth_ % 64 != 0)) return false;
  Levels start{};
  std::ranges::copy(model_.start, start.begin());
  return AtLeast(start, 0) <= depth_;
}

void Sums::BeginLayer() {
  budget_.Check();
  if (++depth_ == 0 || depth_ >> (8 * digits_.size()) != 0)
    digits_.emplace_back(8 * kWordBits * seen_.size(), budget_);
}

// In a large table nearly every record is a cache miss.
void Sums::Record(std::span<const Fact> facts) {
  constexpr size_t kAhead = 24;
  int64_t rest = depth_;
  for (Bits& digit : digits_) {
    uint8_t* const bytes = digit.bytes();
    for (size_t index = 0; index < facts.size(); ++index) {
      __builtin_prefetch(bytes + facts[std::min(index + kAhead, facts.size() - 1)].slot, /*rw=*/1);
      bytes[facts[index].slot] = static_cast<uint8_t>(rest);
    }
    rest >>= 8;
  }
}

int64_t Sums::DepthOf(uint64_t slot) const {
  int64_t depth = 0;
  for (auto digit = digits_.rbegin(); digit != digits_.rend(); ++digit)
    depth = depth << 8 | digit->bytes()[slot];
  return depth;
}

int64_t Sums::DepthOf(const Sum& fact) const {
  const Row& row = rows_[fact.jugs];
  const bool is_reached =
      fact.amount >= row.least && fact.amount <= row.most && seen_.Test(row.SlotOf(fact.amount));
  return is_reached ? DepthOf(row.SlotOf(fact.amount)) : kUnbounded;
}

// For a weight of 0, `layer` is `next` itself, and grows while it is followed.
void Sums::Follow(const Vector<Fact>& layer, int64_t weight, Vector<Fact>& next) {
  budget_.Spend(5);
  Meter meter(budget_);
  constexpr size_t kAhead = 6;
  const bool fetches_ahead = slots() > kCachedFacts;
  for (size_t index = 0, paid_for = 0; index < layer.size(); ++index) {
    if (index == paid_for) {
      paid_for = layer.size();
      budget_.Spend(static_cast<double>(paid_for - index) * model_.jugs() / 4);
    }
    if (fetches_ahead && index + kAhead < layer.size()) {
      const Fact later = layer[index + kAhead];
      for (const Shift& shift : rows_[later.row].shifts) {
        const uint64_t along = std::min(later.slot - shift.from, shift.count);
        __builtin_prefetch(seen_.words() + (shift.to + along) / kWordBits);
      }
    }
    const Fact fact = layer[index];
    for (const Shift& shift : rows_[fact.row].shifts) {
      const uint64_t along = fact.slot - shift.from;
      if (shift.weight != weight || along >= shift.count || seen_.Test(shift.to + along)) continue;
      seen_.Set(shift.to + along);
      next.push_back({shift.to_row, shift.to + along});
    }
    meter.Tick();
  }
}

// Goes on until a layer is sparse again. Shifting all that is seen, and not just the last layer,
// finds the same new facts with one bitmap fewer.
void Sums::AdvanceDenseLayers(Vector<Fact>& layer) {
  const uint64_t most_listed = seen_.size() / kWordsPerFact;
  constexpr size_t kBatch = 1024;
  Bits reached(slots(), budget_);
  do {
    budget_.Spend(static_cast<double>(seen_.size()) * model_.jugs() / 16);
    BeginLayer();
    for (const Row& row : rows_) {
      for (const Shift& shift : row.shifts)
        OrShifted(seen_, shift.from, reached, shift.to, shift.count);
      budget_.Check();
    }
    layer.clear();
    size_t recorded = 0;
    // Once the layer is too dense to list, the end of the list only holds a batch.
    const auto record = [&] {
      budget_.Spend(static_cast<double>(layer.size() - recorded) / 8);
      Record(std::span(layer).subspan(recorded));
      layer.resize(recorded = std::min<size_t>(layer.size(), most_listed + 1));
    };
    for (JugSet set = 0; set < rows_.size(); ++set, budget_.Check()) {
      const Row& row = rows_[set];
      for (uint64_t word = row.begin / kWordBits; word <= row.SlotOf(row.most) / kWordBits;
           ++word) {
        uint64_t fresh = reached.words()[word] & ~seen_.words()[word];
        for (seen_.words()[word] |= fresh; fresh != 0; fresh &= fresh - 1)
          layer.push_back({set, word * kWordBits + std::countr_zero(fresh)});
        if (layer.size() - recorded > kBatch) record();
      }
    }
    record();
  } while (layer.size() > most_listed && !IsDeepEnough());
}

int64_t Sums::AtLeast(const Levels& held, int64_t floor) const {
  int64_t least = is_complete_ ? kUnbounded : depth_ + 1;
  int64_t amount = 0;
  // In Gray's order each set differs from the last by one jug.
  for (JugSet index = 0; least > floor;) {
    const JugSet set = index ^ (index >> 1);
    const Row& row = rows_[set];
    assert(amount >= row.least && amount <= row.most);
    if (seen_.Test(row.SlotOf(amount))) least = std::min(least, DepthOf(row.SlotOf(amount)));
    if (++index == rows_.size()) break;
    const int jug = std::countr_zero(index);
    amount += (set & Only(jug)) != 0 ? -held[jug] : held[jug];
  }
  return std::max(least, floor);
}

}  // namespace decant
