#include "search/bitmap/dense_layers.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <mutex>

#include "base/failure.h"
#include "runtime/workers.h"
#include "search/bitmap/rows.h"
#include "state/expander.h"

namespace decant {
namespace {

// Below these, starting threads costs more than it saves.
constexpr uint64_t kStatesWorthThreads = 20'000;
constexpr size_t kTasksWorthAThread = 8;
constexpr size_t kRunsPerThread = 24;
constexpr size_t kRegionsPerThread = 32;
constexpr size_t kWordsWorthThreads = 100'000;

size_t CountUsefulWorkers(uint64_t slots, const Budget& budget) {
  const size_t useful =
      std::min<size_t>(budget.threads(), slots / kTaskSlots / kTasksWorthAThread + 1);
  // One that the cache holds takes under a second, and suits a twin.
  return slots <= kCachedSlots ? std::min<size_t>(useful, 2) : useful;
}

bool AreRegionsWorthwhile(const FaceIndex& index, size_t workers) {
  constexpr int64_t kSmallPlane = 4096;
  const FaceIndex::Face& face = index.faces()[0];
  const int64_t rows = face.second_axis == FaceIndex::kNoJug ? 1 : face.extent[face.second_axis];
  return workers > 2 || (index.slots() > kCachedSlots && rows * face.RowLength() > kSmallPlane);
}

// The one step at which the sum holds, or -1 if there is none or it is the same all along the row.
int64_t StepWhere(const Row& row, const Sum& sum) {
  int64_t slope = 0;
  ForEachJug(sum.jugs & row.face->varying, [&](int jug) { slope += row.Slope(jug); });
  if (slope == 0) return -1;
  const int64_t step = -sum.Excess(row.held) * slope;
  return step < row.length ? step : -1;
}

}  // namespace

DenseLayers::DenseLayers(const FaceIndex& index, Bits& seen, bool keeps_trail,
                         const Kernels& kernels, Budget& budget)
    : index_(index),
      model_(index.model()),
      keeps_trail_(keeps_trail),
      kernels_(kernels),
      budget_(budget),
      goal_clauses_(model_.goal.Clauses(model_.jugs())),
      lines_(index),
      useful_workers_(CountUsefulWorkers(index.slots(), budget)),
      has_regions_(AreRegionsWorthwhile(index, useful_workers_)),
      marks_{seen,
             {index.slots(), budget},
             std::nullopt,
             {index.slots(), has_regions_ ? kRegionsPerThread * useful_workers_ : 1},
             {lines_.size(), budget},
             {lines_.size(), budget},
             {lines_.size() / kWordBits + 1, budget}} {
  if (useful_workers_ > 1 && !has_regions_) marks_.twin.emplace(index.slots(), budget);
  for (size_t worker = 0; worker < useful_workers_; ++worker)
    workers_.emplace_back(index, lines_, marks_.twin && worker == 1 ? *marks_.twin : layer_,
                          budget);
}

void DenseLayers::Load(const StateList& states) {
  if (number_ > 0) std::fill_n(layer_.words(), layer_.size(), 0);
  BeginLayer();
  size_ = states.size() / model_.jugs();
  for (size_t at = 0; at < states.size(); at += model_.jugs()) layer_.Set(index_.Rank(&states[at]));
  RunTasks(budget_, 1, layer_.size() / kTaskWords + 1, [&](int, size_t task) {
    RecordLayer(task * kTaskWords, std::min((task + 1) * kTaskWords, layer_.size()));
  });
}

void DenseLayers::Store(StateList& states) const {
  states.clear();
  const uint64_t end = index_.slots();
  Levels held{};
  for (uint64_t slot = layer_.First(0, end); slot < end; slot = layer_.First(slot + 1, end)) {
    index_.Unrank(index_.FaceOf(slot), slot, held);
    for (int jug = 0; jug < model_.jugs(); ++jug) states.push_back(static_cast<int32_t>(held[jug]));
  }
}

Levels DenseLayers::FirstState() const {
  const uint64_t slot = layer_.First(0, index_.slots());
  Levels held{};
  index_.Unrank(index_.FaceOf(slot), slot, held);
  return held;
}

uint64_t DenseLayers::Advance() {
  const size_t tasks = (layer_.size() + kTaskWords - 1) / kTaskWords;
  const auto slots_end = [&](size_t task) {
    return std::min((task + 1) * kTaskSlots, index_.slots());
  };
  const int workers = size_ < kStatesWorthThreads ? 1 : static_cast<int>(workers_.size());
  marks_.regions.BeginLayer();
  marks_.is_shared = workers > 1 && !marks_.twin;
  // Neighbouring rows reach the same words and regions, so threads take long runs far apart.
  const size_t runs = kRunsPerThread * workers;
  RunTasks(budget_, workers, runs, [&](int worker, size_t turn) {
    const size_t run = turn % workers * kRunsPerThread + turn / workers;
    if (tasks * run / runs == tasks * (run + 1) / runs) return;
    Meter meter(budget_);
    kernels_.expand_rows(index_, marks_, tasks * run / runs, tasks * (run + 1) / runs,
                         workers_[worker], meter);
  });
  for (size_t word = 0; word < marks_.lines_done.size(); ++word) {
    const uint64_t lines = marks_.lines_done.words()[word] = marks_.lines_claimed.words()[word];
    if (lines == ~uint64_t{0}) marks_.words_done.Set(word);
  }

  BeginLayer();
  std::atomic<uint64_t> size = 0;
  std::mutex goal_mutex;
  uint64_t goal = index_.slots();
  const int settlers = layer_.size() < kWordsWorthThreads ? 1 : static_cast<int>(workers_.size());
  RunTasks(budget_, settlers, tasks, [&](int, size_t task) {
    const size_t words_end = std::min((task + 1) * kTaskWords, layer_.size());
    const uint64_t fresh = kernels_.settle_layer(marks_, task * kTaskWords, words_end);
    if (fresh == 0 && !marks_.twin) return;
    size += fresh - RemoveForbidden(task * kTaskSlots, slots_end(task));
    RecordLayer(task * kTaskWords, words_end);
    if (const auto slot = FindGoal(task * kTaskSlots, slots_end(task))) {
      const std::lock_guard lock(goal_mutex);
      goal = std::min(goal, *slot);
    }
  });
  if (goal < index_.slots()) index_.Unrank(index_.FaceOf(goal), goal, goal_.emplace());
  size_ = size;
  return size_;
}

void DenseLayers::BeginLayer() {
  ++number_;
  if (keeps_trail_ && std::has_single_bit(number_)) digits_.emplace_back(index_.slots(), budget_);
}

void DenseLayers::RecordLayer(size_t begin, size_t end) {
  const uint64_t* layer = layer_.words();
  if (marks_.twin) std::copy(layer + begin, layer + end, marks_.twin->words() + begin);
  for (size_t digit = 0; digit < digits_.size(); ++digit) {
    if (((number_ >> digit) & 1) == 0) continue;
    uint64_t* words = digits_[digit].words();
    for (size_t word = begin; word < end; ++word) words[word] |= layer[word];
  }
}

// Forbidden states stay marked as seen, so each is removed once.
uint64_t DenseLayers::RemoveForbidden(uint64_t begin, uint64_t end) {
  if (model_.forbid.empty()) return 0;
  uint64_t removed = 0;
  ForEachRow(index_, layer_, begin, end, [&](const Row& row) {
    for (const Pattern& pattern : model_.forbid) {
      // A pattern that names a varying jug matches at one step at most; any other, at all or none.
      int64_t first = 0;
      int64_t last = row.length - 1;
      for (const int jug : {row.face->axis, row.face->implied}) {
        if ((row.face->varying & Only(jug)) == 0 || pattern[jug] == kAnyAmount) continue;
        first = last = StepWhere(row, {Only(jug), pattern[jug]});
      }
      if (first < 0 || !Matches(pattern, StateInRow{row, first})) continue;
      for (uint64_t slot = row.slot + first; slot <= row.slot + last; ++slot) {
        removed += layer_.Test(slot) ? 1 : 0;
        layer_.Clear(slot);
      }
    }
  });
  return removed;
}

std::optional<uint64_t> DenseLayers::FindGoal(uint64_t begin, uint64_t end) const {
  std::optional<uint64_t> found;
  if (model_.goal.As<NoGoal>() != nullptr) return found;
  if (const auto* exact = model_.goal.As<PatternGoal>();
      exact != nullptr && std::ssize(goal_clauses_) == model_.jugs()) {
    if (exact->WhyTooLarge(model_.capacities) || !index_.Holds(exact->pattern)) return found;
    const uint64_t slot = index_.Rank(exact->pattern);
    if (slot >= begin && slot < end && layer_.Test(slot)) found = slot;
    return found;
  }
  ForEachRow(index_, layer_, begin, end, [&](const Row& row) {
    const auto test = [&](int64_t step) {
      if (found || step < 0 || !layer_.Test(row.slot + step)) return;
      if (MeetsGoal(model_, StateInRow{row, step})) found = row.slot + step;
    };
    // A goal holds all along a row, or only where one of its sums does.
    test(0);
    for (const Clause& clause : goal_clauses_) {
      for (const Sum& sum : clause) test(StepWhere(row, sum));
    }
  });
  return found;
}

uint64_t DenseLayers::NumberOf(uint64_t slot) const {
  uint64_t number = 0;
  for (size_t digit = 0; digit < digits_.size(); ++digit) {
    number |= uint64_t{digits_[digit].Test(slot)} << digit;
  }
  return number;
}

Levels DenseLayers::Predecessor(const Levels& held, uint64_t number) const {
  return WithSpace(model_, [&](const auto& space) {
    std::optional<Levels> found;
    Meter meter(budget_);
    Expander(space).template ForEach<Direction::kBackward>(
        space.Pack(held), 0, [&](auto key, const Move&) {
          meter.Tick();
          if (found) return;
          const Levels before = space.Unpack(key);
          if (index_.Holds(before) && NumberOf(index_.Rank(before)) == number) found = before;
        });
    if (!found) throw OwnFault("the bitmap search lost its way back to the start");
    return *found;
  });
}

}  // namespace decant
