// Breadth-first search over the face index, with a bit for each state. Sparse layers are lists
// (sparse_layers.h) and dense ones are bitmaps (dense_layers.h); a search may change between them
// often.
#include <algorithm>

#include "model/relabeling.h"
#include "rules/traits.h"
#include "search/bitmap/dense_layers.h"
#include "search/bitmap/sparse_layers.h"
#include "search/searches.h"

namespace decant {
namespace {

// Sweeping this many slots takes about as long as expanding one state from a list: where the bitmap
// fits in the cache, and where each move misses it.
constexpr uint64_t kSlotsPerState = 2048;
constexpr uint64_t kSlotsPerUncachedState = 16384;
constexpr uint64_t kFewestDenseStates = 64;

class BitmapSearch {
 public:
  BitmapSearch(const Model& model, bool keeps_trail, Budget& budget)
      : model_(model),
        keeps_trail_(keeps_trail),
        budget_(budget),
        meter_(budget),
        index_(model),
        seen_(index_.slots(), budget),
        list_(model.start.begin(), model.start.end(), &budget),
        next_list_(&budget) {
    if (IsOnAFace(model, model.start)) seen_.Set(index_.Rank(model.start));
    found_ = MeetsGoal(model, model.start);
    BeginSparseRun();
  }

  // Moves on to the next layer. Returns false, instead, at a goal, the bound or the end.
  bool Advance() {
    if (found_ || size_ == 0 || depth_ == model_.max_moves) return false;
    const bool was_dense = is_dense_;
    is_dense_ = ShouldBeDense();
    budget_.Spend(StepsForLayer());
    if (is_dense_ && !was_dense) BeginDenseRun();
    if (!is_dense_ && was_dense) {
      dense_->Store(list_);
      BeginSparseRun();
    }
    if (is_dense_) {
      size_ = dense_->Advance();
      found_ = dense_->goal().has_value();
      if (keeps_trail_) ++runs_.back().dense_layers;
    } else {
      next_list_.clear();
      found_ = ExpandSparseLayer(index_, list_, seen_, next_list_,
                                 keeps_trail_ ? &runs_.back().log : nullptr, meter_);
      list_.swap(next_list_);
      size_ = list_.size() / model_.jugs();
    }
    ++depth_;
    states_ += size_;
    return size_ > 0;
  }

  uint64_t layer_size() const { return size_; }
  Levels first_state() const { return is_dense_ ? dense_->FirstState() : StateAt(list_, 0); }

  Finding Conclude() {
    if (!found_) return Finding::None(states_, size_ > 0);
    budget_.Require(static_cast<double>(depth_) * (sizeof(Move) + sizeof(Flow)));
    Vector<Flow> trail(&budget_);
    trail.reserve(depth_);
    Levels held = is_dense_ ? dense_->goal().value() : StateAt(list_, size_ - 1);
    if (!is_dense_) runs_.back().last_layer = list_;
    for (auto run = runs_.rbegin(); run != runs_.rend(); ++run) held = TraceBack(*run, held, trail);
    return Finding::Plan(Replay(trail), /*optimal=*/true);
  }

 private:
  // Some sparse layers, then some dense ones.
  struct Run {
    StateList first_layer;
    StateList last_layer;  // The last sparse one, from which the dense ones start.
    MoveLog log;
    uint64_t first_dense_number = 0;
    uint64_t dense_layers = 0;
  };

  bool ShouldBeDense() const {
    // The start may have no slot.
    if (depth_ == 0) return false;
    return size_ >= (is_dense_ ? StatesPerSweep() / 2 : StatesPerSweep());
  }

  uint64_t StatesPerSweep() const {
    const uint64_t cached = std::min(index_.slots(), kCachedSlots);
    return std::max(cached / kSlotsPerState + (index_.slots() - cached) / kSlotsPerUncachedState,
                    kFewestDenseStates);
  }

  // A dense layer costs its sweep, and a sixth of what its states would cost in a list.
  double StepsForLayer() const {
    const uint64_t states = is_dense_ ? StatesPerSweep() + size_ / 6 : size_;
    return static_cast<double>(states) * model_.MostMovesFromAState() / 4;
  }

  void BeginSparseRun() {
    if (!keeps_trail_) return;
    runs_.push_back(
        {StateList(list_, &budget_), StateList(&budget_), MoveLog(model_, size_, budget_)});
  }

  void BeginDenseRun() {
    if (!dense_) dense_.emplace(index_, seen_, keeps_trail_, SupportedKernels().front(), budget_);
    dense_->Load(list_);
    if (!keeps_trail_) return;
    runs_.back().last_layer = list_;
    runs_.back().first_dense_number = dense_->number();
  }

  Levels StateAt(const StateList& list, size_t position) const {
    Levels held{};
    std::copy_n(&list[position * model_.jugs()], model_.jugs(), held.begin());
    return held;
  }

  // From a state at the end of the run to one of its first layer.
  Levels TraceBack(const Run& run, Levels held, Vector<Flow>& trail) {
    const int jugs = model_.jugs();
    for (uint64_t layer = run.dense_layers; layer-- > 0;) {
      const Levels before = dense_->Predecessor(held, run.first_dense_number + layer);
      const Move move = MoveBetween(std::span(before).first(jugs), std::span(held).first(jugs));
      trail.push_back({move.from, move.to});
      held = before;
    }
    const size_t size = run.last_layer.size() / jugs;
    size_t position = 0;
    while (!std::equal(held.begin(), held.begin() + jugs, &run.last_layer[position * jugs]))
      ++position;
    return StateAt(run.first_layer,
                   run.log.TraceBack(run.log.states() - size + position, trail, meter_));
  }

  // Works out each move's amount.
  std::vector<Move> Replay(const Vector<Flow>& trail) {
    std::vector<Move> moves;
    moves.reserve(trail.size());
    State held = model_.start;
    for (auto flow = trail.rbegin(); flow != trail.rend(); ++flow, meter_.Tick())
      moves.push_back(Play(*flow, model_.capacities, held));
    return moves;
  }

  const Model& model_;
  const bool keeps_trail_;
  Budget& budget_;
  Meter meter_;
  const FaceIndex index_;
  Bits seen_;
  StateList list_;
  StateList next_list_;
  std::optional<DenseLayers> dense_;
  std::vector<Run> runs_;
  bool is_dense_ = false;
  bool found_ = false;
  int64_t depth_ = 0;
  uint64_t size_ = 1;
  uint64_t states_ = 1;
};

// Merely touching a large bitmap costs as much as a small search in a hash table.
Relabeling SetUp(const Model& model, Budget& budget) {
  constexpr double kBytesTouchedPerStep = 256;
  budget.Spend(BitmapBytes(model) / kBytesTouchedPerStep);
  budget.Require(BitmapBytes(model));
  return SortJugs(model);
}

}  // namespace

bool BitmapTakes(const Model& model) {
  return !model.may_overflow && std::ranges::max(model.capacities) <= kMaxCapacity;
}

double BitmapBytes(const Model& model) { return FaceIndex::CountSlots(SortJugs(model).model) / 8; }

Finding SolveByBitmap(const SolveJob& job) {
  const Relabeling sorted = SetUp(job.model, job.budget);
  BitmapSearch search(sorted.model, /*keeps_trail=*/true, job.budget);
  const int64_t price = LeastPrice(job.model);
  for (int64_t moves = 1; search.Advance(); ++moves) job.incumbent.RaiseLowerBound(moves * price);
  Finding finding = search.Conclude();
  for (Move& move : finding.moves) move = sorted.Restore(move);
  return finding;
}

LayerSizes ExploreByBitmap(const ExploreJob& job) {
  const Relabeling sorted = SetUp(job.model, job.budget);
  BitmapSearch search(sorted.model, /*keeps_trail=*/false, job.budget);
  LayerSizes layers{1};
  Levels farthest = search.first_state();
  for (; search.Advance(); farthest = search.first_state())
    AddLayer(layers, search.layer_size(), job.budget);
  farthest = sorted.Restore(farthest);
  if (job.farthest != nullptr)
    job.farthest->assign(farthest.begin(), farthest.begin() + job.model.jugs());
  return layers;
}

}  // namespace decant
