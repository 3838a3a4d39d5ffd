// Stages that take turns share a clock, which counts steps. In each round the clock moves on by an
// eighth, and each stage goes on from where it paused until it has spent its share of the clock. No
// work is repeated, so with equal shares k stages take about k times as long as the best of them.
#include "schedule/runner.h"

#include <algorithm>
#include <deque>
#include <exception>
#include <new>
#include <optional>
#include <span>
#include <system_error>

#include "base/failure.h"
#include "schedule/coroutine.h"

namespace decant {
namespace {

// The first stage of a group runs alone for this long, on the caller's thread. So a search of a few
// milliseconds starts no thread.
constexpr double kHeadStart = 1 << 19;

class Runner {
 public:
  Runner(Budget& budget, const StageWork& work)
      : budget_(budget), work_(work), counted_(budget.stats()) {}

  const Stage* Run(std::span<const Stage> stages) {
    while (!stages.empty() && !IsOver()) {
      size_t size = 1;
      while (stages[0].share > 0 && size < stages.size() && stages[size].share > 0) ++size;
      RunGroup(stages.first(size));
      // Each has all the memory to itself this time.
      for (const Stage* stage : std::exchange(crowded_out_, {})) {
        if (!IsOver()) RunGroup({stage, 1});
      }
      stages = stages.subspan(size);
    }
    if (winner_ != nullptr) return winner_;
    if (fatal_ || out_of_room_) std::rethrow_exception(fatal_ ? fatal_ : out_of_room_);
    return nullptr;
  }

 private:
  struct Rival {
    const Stage& stage;
    StepLimit steps{};
    double counted_steps = 0;  // Those that have gone into the Budget's list of stages.
    std::optional<Coroutine> coroutine{};
    double needed = 0;  // The steps that it must have before it can go on.
    bool has_ended = false;
  };

  bool IsOver() const { return winner_ != nullptr || fatal_; }

  double Allowance(const Stage& stage) const {
    return std::min(stage.budget, (clock_ - stage.delay) * stage.share);
  }

  // The first stage runs here, and gives the others their turns whenever it has used up its own.
  void RunGroup(std::span<const Stage> group) {
    Rival first{group[0], StepLimit(group[0].budget)};
    const Budget::Turn turn(budget_, first.steps);
    if (group.size() == 1) return RunStage(first, std::nullopt);
    clock_ = kHeadStart;
    free_at_start_ = budget_.free_bytes();
    std::deque<Rival> rivals;
    for (const Stage& stage : group.subspan(1)) rivals.emplace_back(stage);
    first.steps = StepLimit(Allowance(first.stage), [&](double needed) {
      EndTurn(first);
      while (needed > Allowance(first.stage) && needed <= first.stage.budget && !IsOver())
        PlayRound(rivals);
      if (needed > Allowance(first.stage) || IsOver()) throw StepLimitReached();
      return Allowance(first.stage);
    });
    RunStage(first, free_at_start_);
    while (!IsOver() && !std::ranges::all_of(rivals, &Rival::has_ended)) PlayRound(rivals);
    // A paused rival now unwinds.
    for (Rival& rival : rivals) {
      if (rival.coroutine && !rival.has_ended) rival.coroutine->Resume();
    }
  }

  void PlayRound(std::deque<Rival>& rivals) {
    for (Rival& rival : rivals) {
      if (!IsOver() && !rival.has_ended && Allowance(rival.stage) > rival.needed) GiveTurn(rival);
    }
    clock_ += clock_ / 8;
  }

  void GiveTurn(Rival& rival) {
    const auto renew = [this, &rival](double needed) {
      EndTurn(rival);
      rival.needed = needed;
      if (needed < rival.stage.budget && !IsOver()) rival.coroutine->Pause();
      if (needed >= rival.stage.budget || IsOver()) throw StepLimitReached();
      return Allowance(rival.stage);
    };
    if (!rival.coroutine) {
      rival.steps = StepLimit(Allowance(rival.stage), renew);
      rival.coroutine.emplace([this, &rival] {
        RunStage(rival, free_at_start_);
        rival.has_ended = true;
      });
    }
    try {
      const Budget::Turn turn(budget_, rival.steps);
      rival.coroutine->Resume();
    } catch (const std::system_error&) {
      budget_.set_threads_refused(1);
      rival.has_ended = true;
      crowded_out_.push_back(&rival.stage);
    }
  }

  // `free_alone` is the memory that the stage would have without its rivals, if it has any.
  void RunStage(Rival& rival, std::optional<uint64_t> free_alone) noexcept {
    const Stage& stage = rival.stage;
    const auto note_out_of_room = [&] {
      out_of_room_ = std::current_exception();
      if (free_alone && budget_.free_bytes() < *free_alone / 4 * 3) crowded_out_.push_back(&stage);
    };
    try {
      if (work_.run(stage)) winner_ = &stage;
    } catch (const StepLimitReached&) {
      // It has used up its budget, or another stage has answered.
    } catch (const std::bad_alloc&) {
      note_out_of_room();
    } catch (const Failure& failure) {
      failure.IsOutOfRoom() ? note_out_of_room() : void(fatal_ = std::current_exception());
    } catch (...) {
      fatal_ = std::current_exception();
    }
    EndTurn(rival);
  }

  void EndTurn(Rival& rival) {
    const Stage& stage = rival.stage;
    const Stats now = budget_.stats();
    const double used = rival.steps.used();
    budget_.AddStage({stage.Name(), now.expanded - counted_.expanded,
                      now.generated - counted_.generated, now.seconds - counted_.seconds,
                      static_cast<uint64_t>(used - std::exchange(rival.counted_steps, used))});
    counted_ = now;
    if (!IsOver() && work_.is_answered && work_.is_answered()) winner_ = &stage;
  }

  Budget& budget_;
  const StageWork& work_;
  Stats counted_;  // The work that has been put down to some stage.
  double clock_ = 0;
  uint64_t free_at_start_ = 0;
  std::vector<const Stage*> crowded_out_;  // For want of memory or a thread that others held.
  const Stage* winner_ = nullptr;
  std::exception_ptr fatal_;
  std::exception_ptr out_of_room_;
};

}  // namespace

const Stage* RunSchedule(const Schedule& schedule, Budget& budget, const StageWork& work) {
  return Runner(budget, work).Run(schedule);
}

}  // namespace decant
