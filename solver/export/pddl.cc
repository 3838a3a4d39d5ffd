// Classical PDDL has no numbers, so each amount is an object, n0, n1..., and arithmetic is a table.
// A puzzle whose goal is one state, and that forbids none, is plain STRIPS with action costs.
#include <algorithm>
#include <numeric>

#include "base/failure.h"
#include "base/text.h"
#include "export/formats.h"
#include "fmt/format.h"

namespace decant {
namespace {

constexpr double kMostFacts = 1e6;

class PddlWriter {
 public:
  explicit PddlWriter(const Model& model)
      : model_(model),
        total_(model.goal.As<TotalGoal>()),
        is_bounded_(model.max_moves != kUnbounded) {
    const int64_t largest = std::ranges::max(model.capacities);
    if (model.vessels != 0)
      throw Unsupported("pddl cannot say inf: it needs an object for each amount");
    const int64_t room = std::reduce(model.capacities.begin(), model.capacities.end());
    last_number_ = std::max({largest, total_ != nullptr ? std::min(total_->amount, room) : 0,
                             is_bounded_ ? model.max_moves : 0});
    double facts =
        static_cast<double>(last_number_) * (total_ != nullptr ? static_cast<double>(largest) : 1);
    model.moves.ForEach([&](Flow flow) {
      facts += static_cast<double>(Top(flow.from) + 1) * static_cast<double>(Top(flow.to) + 1);
    });
    if (facts > kMostFacts)
      throw Unsupported(
          fmt::format("pddl cannot say capacities or max-moves this large: its tables would have "
                      "{:.0f} facts, and the limit is {:.0f}",
                      facts, kMostFacts));
  }

  std::string Domain() const {
    const bool is_strips = model_.forbid.empty() && model_.goal.As<PatternGoal>() != nullptr;
    std::string text = fmt::format(
        "; {}\n(define (domain jugs)\n  (:requirements {} :action-costs)\n  (:types jug level)\n  "
        "(:constants",
        CanonicalName(model_), is_strips ? ":strips :typing" : ":adl");
    for (int jug = 0; jug < model_.jugs(); ++jug) text += fmt::format(" {}", VariableOf(jug));
    text += " - jug";
    for (int64_t number = 0; number <= last_number_; ++number)
      text += fmt::format("{}n{}", number % 16 == 0 ? "\n    " : " ", number);
    text += R"( - level)
  (:predicates (holds ?j - jug ?x - level) (elapsed ?t - level) (next ?t ?u - level)
    (plus ?x ?y ?z - level) (never)
    (can-pour ?j ?k - jug ?x ?y ?x2 ?y2 - level)
    (can-fill ?j - jug ?x ?x2 - level) (can-empty ?j - jug ?x ?x2 - level))
  (:functions (total-cost) - number
    (pour-cost ?j ?k - jug ?x ?y ?x2 ?y2 - level) - number
    (fill-cost ?j - jug ?x ?x2 - level) - number (empty-cost ?j - jug ?x ?x2 - level) - number)
)";
    for (const MoveKind kind : kMoveKinds) {
      if (model_.moves.Has(kind)) text += Action(kind);
    }
    return text + ")\n";
  }

  std::string Problem() const {
    std::string text = "(define (problem puzzle)\n  (:domain jugs)\n  (:init (= (total-cost) 0)" +
                       Holds(model_.start) + (is_bounded_ ? " (elapsed n0)\n" : "\n");
    for (int64_t step = 0; is_bounded_ && step < model_.max_moves; ++step)
      text += fmt::format("    (next n{} n{})\n", step, step + 1);
    for (int64_t sum = 0; total_ != nullptr && sum <= last_number_; ++sum) {
      for (int64_t part = 0; part <= std::min(sum, std::ranges::max(model_.capacities)); ++part)
        text += fmt::format("    (plus n{} n{} n{})\n", sum - part, part, sum);
    }
    model_.moves.ForEach([&](Flow flow) { text += Table(flow); });
    return text + fmt::format(
                      "  )\n  (:goal (and{}{}))\n  (:metric minimize (total-cost)))\n",
                      std::visit([&](const auto& goal) { return Meets(goal); }, model_.goal.kind()),
                      NotForbidden());
  }

 private:
  int64_t Top(int side) const { return side == kOutside ? 0 : model_.capacities[side]; }

  std::string Action(MoveKind kind) const {
    const std::string_view name = kMoveKindNames.at(static_cast<size_t>(kind));
    const bool is_pour = kind == MoveKind::kPour;
    const std::string_view jugs = is_pour ? "?j ?k" : "?j";
    const std::string_view levels = is_pour ? "?x ?y ?x2 ?y2" : "?x ?x2";
    const Pricing::Rate& rate = model_.pricing.RateOf(kind);
    return fmt::format(
        "  (:action {0}\n    :parameters ({1} - jug {2}{3} - level)\n"
        "    :precondition (and (can-{0} {1} {2}) (holds ?j ?x){4}{5}{6})\n"
        "    :effect (and (not (holds ?j ?x)) (holds ?j ?x2){7}{8}\n      (increase (total-cost) "
        "{9})))\n",
        name, jugs, levels, is_bounded_ ? " ?t ?u" : "", is_pour ? " (holds ?k ?y)" : "",
        is_bounded_ ? " (elapsed ?t) (next ?t ?u)" : "", NotForbidden(),
        is_pour ? " (not (holds ?k ?y)) (holds ?k ?y2)" : "",
        is_bounded_ ? " (not (elapsed ?t)) (elapsed ?u)" : "",
        rate.per_unit == 0 ? std::to_string(rate.per_move)
                           : fmt::format("({}-cost {} {})", name, jugs, levels));
  }

  std::string Table(Flow flow) const {
    const std::string_view name = kMoveKindNames.at(static_cast<size_t>(flow.kind()));
    std::string text;
    for (int64_t source = 0; source <= Top(flow.from); ++source) {
      for (int64_t target = 0; target <= Top(flow.to); ++target) {
        const int64_t amount = std::min(flow.from == kOutside ? kUnbounded : source,
                                        flow.to == kOutside ? kUnbounded : Top(flow.to) - target);
        if (amount == 0) continue;
        const std::string terms =
            flow.from == kOutside
                ? fmt::format("{} n{} n{}", VariableOf(flow.to), target, target + amount)
            : flow.to == kOutside
                ? fmt::format("{} n{} n0", VariableOf(flow.from), source)
                : fmt::format("{} {} n{} n{} n{} n{}", VariableOf(flow.from), VariableOf(flow.to),
                              source, target, source - amount, target + amount);
        text += fmt::format("    (can-{} {})", name, terms);
        if (model_.pricing.RateOf(flow.kind()).per_unit > 0)
          text += fmt::format(" (= ({}-cost {}) {})", name, terms,
                              model_.pricing.EffortOf({flow.from, flow.to, amount}).cost);
        text += '\n';
      }
    }
    return text;
  }

  std::string Holds(const std::string& jug, int64_t amount) const {
    return amount > last_number_ ? " (never)" : fmt::format(" (holds {} n{})", jug, amount);
  }
  std::string Holds(const Pattern& pattern) const {
    std::string text;
    for (int jug = 0; jug < model_.jugs(); ++jug)
      text += pattern[jug] == kAnyAmount ? "" : Holds({VariableOf(jug)}, pattern[jug]);
    return text;
  }

  // A forbidden state can be entered, but neither left nor taken for a goal.
  std::string NotForbidden() const {
    std::string text;
    for (const Pattern& pattern : model_.forbid)
      text += fmt::format(" (not (and{}))", Holds(pattern));
    return text;
  }

  std::string Meets(const NoGoal& /*goal*/) const { return " (never)"; }
  std::string Meets(const PatternGoal& goal) const { return Holds(goal.pattern); }
  std::string Meets(const AmountsGoal& goal) const {
    std::string text;
    for (const auto& [amount, jugs] : goal.needs) {
      if (jugs > model_.jugs()) return " (never)";
      std::string holders;
      std::string facts;
      for (int64_t holder = 0; holder < jugs; ++holder) {
        holders += fmt::format("?j{} ", holder);
        facts += Holds(fmt::format("?j{}", holder), amount);
        for (int64_t other = 0; other < holder; ++other)
          facts += fmt::format(" (not (= ?j{} ?j{}))", other, holder);
      }
      text += fmt::format(" (exists ({}- jug) (and{}))", holders, facts);
    }
    return text;
  }
  std::string Meets(const TotalGoal& goal) const {
    if (goal.amount > last_number_) return " (never)";
    std::string levels;
    std::string facts;
    for (int jug = 0; jug < model_.jugs(); ++jug) {
      const bool is_last = jug + 1 == model_.jugs();
      levels += fmt::format(is_last ? fmt::runtime("?x{0} ") : fmt::runtime("?x{0} ?sum{0} "), jug);
      facts += fmt::format(" (holds {} ?x{}) (plus {} ?x{} {})", VariableOf(jug), jug,
                           jug == 0 ? "n0" : fmt::format("?sum{}", jug - 1), jug,
                           is_last ? fmt::format("n{}", goal.amount) : fmt::format("?sum{}", jug));
    }
    return fmt::format(" (exists ({}- level) (and{}))", levels, facts);
  }

  const Model& model_;
  const TotalGoal* total_;
  bool is_bounded_;
  int64_t last_number_ = 0;
};

}  // namespace

ExportedFiles WritePddl(const Model& model) {
  const PddlWriter writer(model);
  return {{"domain.pddl", writer.Domain()}, {"problem.pddl", writer.Problem()}};
}

}  // namespace decant
