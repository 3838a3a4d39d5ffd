#include "search/potentials/backward_search.h"

#include <algorithm>

#include "runtime/workers.h"

namespace decant {
namespace {

constexpr double kStepsPerBatch = 200'000;
constexpr double kStepsPerTask = 3'000;
constexpr double kStepsWorthAThread = 15'000;
constexpr size_t kPrefetchDistance = 8;

}  // namespace

BackwardSearch::BackwardSearch(const BackwardPuzzle& puzzle, const Potentials& potentials,
                               StepKind kind, Budget& budget)
    : puzzle_(puzzle),
      potentials_(potentials),
      scale_(potentials.scale()),
      kind_(kind),
      budget_(budget),
      // Costs in water rarely tie, and a batch needs many labels that do.
      bucket_width_(scale_.CostAtLeast(1 + scale_.typical_weight() / 16)),
      labels_(puzzle.TradesCostForMoves(), budget) {
  moves_.emplace_back(puzzle, potentials, kind, budget);
}

void BackwardSearch::Task::Take(const BackwardLabel& label, Potential /*sum*/) {
  if (search.wanted_.MayInclude(search.LeastCostThrough(label), label.moves)) made.push_back(label);
}

void BackwardSearch::Begin(const WantedPlans& wanted) {
  wanted_ = wanted;
  labels_.Clear();
  queue_.emplace(budget_);
  expanded_ = 0;
  PrepareTasks(1);
  moves_[0].MakeRoots(tasks_[0]);
  tasks_[0].generated = tasks_[0].made.size();
  Store(tasks_[0]);
  SpendOn(1);
}

std::optional<std::vector<Move>> BackwardSearch::Advance(const WantedPlans& wanted) {
  wanted_ = wanted;
  TakeBatch();
  if (batch_.empty()) return std::nullopt;
  labels_per_task_ = 1 + static_cast<size_t>(kStepsPerTask / steps_per_label_);
  const size_t tasks = (batch_.size() + labels_per_task_ - 1) / labels_per_task_;
  PrepareTasks(tasks);
  const double forecast = steps_per_label_ * static_cast<double>(batch_.size());
  const int threads =
      std::min(budget_.threads(), 1 + static_cast<int>(forecast / kStepsWorthAThread));
  while (std::ssize(moves_) < threads) moves_.emplace_back(puzzle_, potentials_, kind_, budget_);
  RunTasks(budget_, threads, tasks,
           [&](int worker, size_t task) { Run(task, moves_[worker], threads > 1); });

  const Task* best = &tasks_[0];
  for (size_t task = 0; task < tasks; ++task) {
    Store(tasks_[task]);
    if (tasks_[task].best < best->best) best = &tasks_[task];
  }
  expanded_ += batch_.size();
  budget_.AddWork(batch_.size(), 0);
  steps_per_label_ = 1 + SpendOn(tasks) / static_cast<double>(batch_.size());
  if (best->best >= wanted_.to_beat) return std::nullopt;
  return moves_[0].PlanOf(labels_, best->best_label);
}

// A batch is a small part of the search so far, so it wastes little if its first label leads to the
// best plan.
void BackwardSearch::TakeBatch() {
  const auto most =
      1 + std::min(expanded_ / 8, static_cast<uint64_t>(kStepsPerBatch / steps_per_label_));
  batch_.clear();
  queue_->Least();
  while (batch_.size() < most && queue_->Upcoming(0) != nullptr) batch_.push_back(queue_->Pop());
}

void BackwardSearch::PrepareTasks(size_t count) {
  while (tasks_.size() < count) tasks_.emplace_back(*this, budget_);
  for (size_t index = 0; index < count; ++index) {
    Task& task = tasks_[index];
    task.ceiling = LabelSink::CeilingFor(scale_, wanted_.MostCost());
    task.made.clear();
    task.best = kEndless;
  }
}

void BackwardSearch::Run(size_t task, BackwardMoves& moves, bool drops_dominated) {
  Task& sink = tasks_[task];
  const size_t end = std::min(batch_.size(), (task + 1) * labels_per_task_);
  for (size_t place = task * labels_per_task_; place < end; ++place) {
    if (place + 1 < end) __builtin_prefetch(&labels_[batch_[place + 1]]);
    const BackwardLabel& label = labels_[batch_[place]];
    if (label.is_superseded || !wanted_.MayInclude(LeastCostThrough(label), label.moves)) continue;
    const std::optional<Effort> effort = moves.Expand(label, batch_[place], sink);
    if (!effort || *effort >= sink.best) continue;
    sink.best = *effort;
    sink.best_label = batch_[place];
  }
  sink.generated = sink.made.size();
  // Storing would drop the same labels, but only one thread can store.
  if (!drops_dominated) return;
  size_t kept = 0;
  for (size_t place = 0; place < sink.made.size(); ++place) {
    if (place + kPrefetchDistance < sink.made.size())
      labels_.Prefetch(sink.made[place + kPrefetchDistance]);
    if (!labels_.Dominate(sink.made[place])) sink.made[kept++] = sink.made[place];
  }
  sink.made.resize(kept);
}

void BackwardSearch::Store(const Task& task) {
  Meter meter(budget_);
  for (size_t place = 0; place < task.made.size(); ++place, meter.Tick()) {
    if (place + kPrefetchDistance < task.made.size())
      labels_.Prefetch(task.made[place + kPrefetchDistance]);
    const BackwardLabel& label = task.made[place];
    if (!labels_.Add(label)) continue;
    // Where cost follows moves, the newest label goes first, so the last bucket is left early.
    queue_->Push({LeastCostThrough(label) / bucket_width_, wanted_.by_moves ? 0 : label.moves},
                 labels_.size() - 1);
  }
}

double BackwardSearch::SpendOn(size_t tasks) {
  constexpr double kStepsToStore = 3;
  int64_t work = 0;
  uint64_t generated = 0;
  for (BackwardMoves& moves : moves_) work += moves.TakeWork();
  for (size_t task = 0; task < tasks; ++task) generated += tasks_[task].generated;
  budget_.AddWork(0, generated);
  const double steps = 5 + static_cast<double>(work) / BackwardMoves::kWorkPerStep +
                       kStepsToStore * static_cast<double>(generated);
  budget_.Spend(steps);
  return steps;
}

}  // namespace decant
