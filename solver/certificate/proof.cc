#include "certificate/proof.h"

#include <algorithm>
#include <bit>
#include <span>

#include "base/failure.h"
#include "fmt/format.h"
#include "search/plain/cheapest_first.h"
#include "search/proofs.h"

namespace decant {
namespace {

void WriteRows(const ProofRows& rows, CertificateText& text) {
  for (const Vector<int64_t>& row : rows) {
    text.AddNumbers(row);
    text.EndLine();
  }
}

// The most steps that the checker takes to see whether a state is a goal.
int64_t StepsForGoals(const Model& model) {
  int64_t steps = 0;
  for (const Goal::Kind& kind : model.goal.alternatives()) {
    ++steps;
    if (const auto* goal = std::get_if<AmountsGoal>(&kind)) {
      for (const auto& [amount, jugs] : goal->needs) steps += std::min<int64_t>(jugs, model.jugs());
    }
  }
  return steps;
}

// The states that a proof lists. It mirrors `Require` in checker/decant_check.cc.
template <class Key>
class StateList {
 public:
  StateList(const Space<Key>& space, int64_t bound, const ProofTables& tables, Budget& budget,
            CertificateText& text)
      : space_(space),
        model_(space.model()),
        bound_(bound),
        unit_(CommonUnit(model_)),
        price_(LeastPrice(model_)),
        steps_for_goals_(StepsForGoals(model_)),
        tables_(tables),
        text_(text),
        meter_(budget),
        labels_(model_, budget) {
    for (const ProofPotential& potential : tables.potentials)
      at_start_.push_back(ValueOf(potential, space.Unpack(space.start())));
  }

  void WriteForward() {
    ReachForward(space_.start(), {});
    WriteStates([&](Key key, Effort effort) {
      // The checker also looks at the moves that lead to a forbidden state.
      text_.Spend(MostMoves(model_.jugs()) * std::ssize(model_.forbid));
      space_.ForEachMove(key, [&](Key next, const Move& move) {
        ReachForward(next, effort + model_.pricing.EffortOf(move));
      });
    });
  }

  void WriteBackward(const std::vector<State>& goals) {
    for (const State& goal : goals) ReachBackward(space_.Unpack(space_.Pack(goal)), {});
    WriteStates([&](Key key, Effort effort) {
      const Gauges gauges = space_.Measure(key);
      model_.moves.ForEach([&](Flow flow) {
        if (gauges.AmountOf(flow) != 0) return;
        const int64_t most = gauges.AmountOf({flow.to, flow.from});
        text_.Spend(most / unit_);
        Levels held = space_.Unpack(key);
        for (int64_t amount = unit_; amount <= most; amount += unit_) {
          Apply({flow.to, flow.from, unit_}, held);
          ReachBackward(held, effort + model_.pricing.EffortOf({flow.from, flow.to, amount}));
        }
      });
    });
  }

 private:
  template <class Expand>
  void WriteStates(const Expand& expand) {
    while (const auto label = labels_.Take()) {
      const Levels held = space_.Unpack(label->key);
      const std::array effort = {label->effort.cost, label->effort.moves};
      text_.Add("state ");
      text_.AddNumbers(std::span(held).first(model_.jugs()));
      for (const int64_t& number :
           std::span(effort).first(model_.max_moves == kUnbounded ? 1 : 2)) {
        text_.Add(" ");
        text_.AddNumbers({&number, 1});
      }
      text_.EndLine();
      text_.Spend(1 + MostMoves(model_.jugs()));
      meter_.Expanded();
      if (label->effort.moves < model_.max_moves) expand(label->key, label->effort);
    }
    text_.AddLine("end");
  }

  void ReachForward(Key key, Effort effort) {
    meter_.Generated();
    text_.Spend(1 + steps_for_goals_);
    if (effort.cost >= bound_) return;
    for (const ProofRows& sums : tables_.sums) {
      text_.Spend(std::ssize(sums) * model_.jugs());
      const int64_t left = MovesToGoal(sums, space_.Unpack(key));
      if (left == kUnbounded || left * price_ >= bound_ - effort.cost ||
          effort.moves + left > model_.max_moves)
        return;
    }
    if (space_.IsGoal(key)) ThrowCheaperPlan(effort);
    labels_.Offer(key, effort);
  }

  void ReachBackward(const Levels& held, Effort effort) {
    meter_.Generated();
    text_.Spend(1 + std::ssize(model_.forbid));
    if (effort.cost >= bound_) return;
    for (size_t index = 0; index < at_start_.size(); ++index) {
      text_.Spend(1);
      const ProofPotential& potential = tables_.potentials[index];
      const int64_t value = ValueOf(potential, held);
      if (value == kUnbounded) return;
      const int64_t from_start = (value - at_start_[index] + potential.scale - 1) / potential.scale;
      if (from_start >= bound_ - effort.cost) return;
    }
    const Key key = space_.Pack(held);
    if (key == space_.start()) ThrowCheaperPlan(effort);
    if (CanEndAMove(held) && !space_.IsForbidden(key)) labels_.Offer(key, effort);
  }

  // A jug of capacity 0 is at its bounds, but takes part in no move.
  bool CanEndAMove(const Levels& held) const {
    for (int jug = 0; jug < model_.jugs(); ++jug) {
      if ((held[jug] == 0) != (held[jug] == model_.capacities[jug])) return true;
    }
    return false;
  }

  int64_t MovesToGoal(const ProofRows& sums, Levels held) const {
    for (int jug = 0; jug < model_.jugs(); ++jug) held[jug] /= unit_;
    int64_t least = sums[0][0];
    int64_t amount = 0;
    // In Gray's order each set differs from the last by one jug.
    for (JugSet index = 1; index < sums.size(); ++index) {
      const JugSet set = index ^ (index >> 1);
      const int jug = std::countr_zero(index);
      amount += (set & Only(jug)) != 0 ? held[jug] : -held[jug];
      least = std::min(least, sums[set][amount]);
    }
    return least;
  }

  int64_t ValueOf(const ProofPotential& potential, const Levels& held) const {
    int64_t outside = std::ssize(potential.rows[0]) - 1;
    int64_t value = 0;
    for (int jug = 0; jug < model_.jugs(); ++jug) {
      const Vector<int64_t>& row = potential.rows[jug + 1];
      const int64_t units = unit_ == 1 ? held[jug] : held[jug] / unit_;
      if ((outside -= units) < 0 || row[units] == kUnbounded) return kUnbounded;
      value += row[units];
    }
    const int64_t entry = potential.rows[0][outside];
    return entry == kUnbounded ? entry : value + entry;
  }

  [[noreturn]] static void ThrowCheaperPlan(Effort effort) {
    throw OwnFault(fmt::format("the answer has no proof, since it is wrong: a plan of {} beats it",
                               Plural(effort.moves, "move")));
  }

  const Space<Key>& space_;
  const Model& model_;
  const int64_t bound_;
  const int64_t unit_;
  const int64_t price_;
  const int64_t steps_for_goals_;
  const ProofTables& tables_;
  std::vector<int64_t> at_start_;  // Each potential's value.
  CertificateText& text_;
  Meter meter_;
  CheapestFirst<Key> labels_;
};

}  // namespace

std::optional<std::vector<State>> ListGoalStates(const Model& model, Budget& budget) {
  std::vector<State> goals;
  Model one = model;
  for (const Goal::Kind& kind : model.goal.alternatives()) {
    budget.Check();
    one.goal = Goal(kind);
    if (FindCheapProof(one)) continue;
    const auto* exact = one.goal.As<PatternGoal>();
    // A vessel may have held any amount before it was emptied, even more than its room.
    if (exact == nullptr || std::ranges::count(exact->pattern, kAnyAmount) > 0 ||
        model.vessels != 0)
      return std::nullopt;
    goals.push_back(exact->pattern);
  }
  return goals;
}

void WriteForwardProof(const Model& model, int64_t bound, const ProofTables& tables, Budget& budget,
                       CertificateText& text) {
  text.AddLine("forward");
  for (const ProofRows& sums : tables.sums) {
    const int64_t jugs = model.jugs();
    text.Spend(StepsForGoals(model) * (jugs + std::ssize(model.forbid)));
    for (const Vector<int64_t>& row : sums)
      text.Spend(MostMoves(jugs) + 2 * std::ssize(row) * jugs);
    text.AddLine("sums");
    WriteRows(sums, text);
  }
  WithSpace(model, [&](const auto& space) {
    StateList(space, bound, tables, budget, text).WriteForward();
  });
}

void WriteBackwardProof(const Model& model, int64_t bound, const std::vector<State>& goals,
                        const ProofTables& tables, Budget& budget, CertificateText& text) {
  constexpr int64_t kStepsToPlaceAGoal = 100;
  text.Spend(StepsForGoals(model) * (kStepsToPlaceAGoal + std::ssize(model.forbid)));
  text.AddLine("backward");
  for (const ProofPotential& potential : tables.potentials) {
    const auto entries = [&](int jug) { return std::ssize(potential.rows[jug + 1]); };
    model.moves.ForEach([&](Flow flow) { text.Spend(entries(flow.from) * entries(flow.to)); });
    text.AddLine(fmt::format("potential {}", potential.scale));
    WriteRows(potential.rows, text);
  }
  WithSpace(model, [&](const auto& space) {
    StateList(space, bound, tables, budget, text).WriteBackward(goals);
  });
}

}  // namespace decant
