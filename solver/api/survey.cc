#include "decant/survey.h"

#include <map>
#include <mutex>
#include <tuple>

#include "api/engine.h"
#include "base/names.h"
#include "fmt/format.h"
#include "model/family.h"
#include "model/relabeling.h"
#include "runtime/workers.h"
#include "search/plain/by_cost.h"
#include "state/face_index.h"

namespace decant {
namespace {

// Deals the members of a family to workers, and puts their rows back in order.
class SurveyRun {
 public:
  SurveyRun(const SurveyOptions& options, const std::function<void(const SurveyRow&)>& visit,
            Budget& budget)
      : options_(options),
        visit_(visit),
        budget_(budget),
        family_(options.capacities, options.rules, budget) {}

  // No more than the memory can feed if each meets every state of the largest puzzle.
  int CountWorkers() const {
    constexpr double kBytesPerState = 32;
    const double states = FaceIndex::CountSlots(SortJugs(family_.largest()).model);
    return AffordableWorkers(budget_, static_cast<size_t>(std::min(1e15, kBytesPerState * states)));
  }

  void Work() {
    std::unique_lock lock(mutex_);
    while (std::optional<Family::Member> member = family_.Next()) {
      Pending& pending = pending_[dealt_++] = {{std::move(member->puzzle)}};
      lock.unlock();
      const auto [goal, effort] = FindHardestGoal(member->model, options_.goal, budget_);
      lock.lock();
      pending.row.puzzle.goal = goal;
      pending.row.cost = effort.cost;
      pending.row.length = effort.moves;
      pending.is_done = true;
      Deliver();
    }
  }

  void DeliverHardest() const {
    for (const auto& [rank, row] : hardest_) visit_(row);
  }

  std::string DescribeProgress() const {
    return "; the survey covers only the first " + Plural(delivered_, "choice");
  }

 private:
  struct Pending {
    SurveyRow row;
    bool is_done = false;
  };

  void Deliver() {
    // A row leaves before it is delivered, so that none follows a callback's exception.
    for (; pending_.contains(delivered_) && pending_[delivered_].is_done; ++delivered_) {
      SurveyRow row = std::move(pending_.extract(delivered_).mapped().row);
      if (options_.found) options_.found(row);
      if (options_.top) {
        const std::tuple rank(-row.cost, -row.length, delivered_);
        hardest_.emplace(rank, std::move(row));
        if (hardest_.size() > *options_.top) hardest_.erase(std::prev(hardest_.end()));
      } else {
        visit_(row);
      }
    }
  }

  const SurveyOptions& options_;
  const std::function<void(const SurveyRow&)>& visit_;
  Budget& budget_;
  std::mutex mutex_;  // Guards all that follows.
  Family family_;
  uint64_t dealt_ = 0;
  uint64_t delivered_ = 0;
  std::pmr::map<uint64_t, Pending> pending_{&budget_};
  std::pmr::map<std::tuple<int64_t, int64_t, uint64_t>, SurveyRow> hardest_{&budget_};
};

}  // namespace

Outcome Survey(const SurveyOptions& options, const std::function<void(const SurveyRow&)>& visit) {
  Outcome outcome;
  std::string progress;
  Guard(options, outcome, [&](Budget& budget) {
    if (options.goal == GoalKind::kJug || options.goal == GoalKind::kSplit)
      throw BadInput(fmt::format("goal: a survey takes any, total or state, and not {}",
                                 NameOf(options.goal)));
    if (options.strategy != "auto") throw Unsupported("a survey chooses its own strategy");
    if (options.top == 0) throw BadInput("top: 0 keeps no row; give 1 or more");
    outcome.stats.strategy = "survey";
    SurveyRun run(options, visit, budget);
    try {
      RunWorkers(budget, run.CountWorkers(), [&](int /*worker*/) { run.Work(); });
    } catch (const Failure& failure) {
      if (failure.status() != Status::kLimit) throw;
      progress = run.DescribeProgress();
      run.DeliverHardest();
      throw;
    }
    run.DeliverHardest();
    outcome.status = Status::kExplored;
  });
  outcome.message += progress;
  return outcome;
}

}  // namespace decant
