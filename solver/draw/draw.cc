#include "api/engine.h"
#include "base/options.h"
#include "draw/pictures.h"
#include "fmt/format.h"
#include "formats/strategy_name.h"
#include "verify/player.h"

namespace decant {

DrawResult Draw(const Puzzle& puzzle, const DrawOptions& options) {
  DrawResult result;
  Guard(options, result, [&](Budget& budget) {
    const Model model = ModelFor(budget, puzzle);
    const auto draw = [&](const std::vector<State>& plan) {
      return options.view == View::kStrip     ? draw::DrawStrip(model, plan)
             : options.view == View::kLattice ? draw::DrawLattice(model, plan, budget)
                                              : draw::DrawGraphAsDot(model, plan, budget);
    };
    // Refuses a puzzle that is too large before searching it.
    draw({model.start});

    if (!options.plan.empty() && options.view != View::kSearch) {
      if (std::ssize(options.plan) > draw::kMostMovesDrawn + 1)
        throw BadInput(fmt::format("the limit for a picture is {} moves", draw::kMostMovesDrawn));
      Player player(model);
      if (const auto broken = player.PlayThrough(options.plan)) throw BadInput("plan: " + *broken);
      result.picture = draw(options.plan);
      result.status = Status::kSolved;
      return;
    }
    auto solve = Extend<SolveOptions>(options, [](auto& more) { more.summary = true; });
    const Strategy& strategy = ChooseStrategy(ParseStrategy(options.strategy), Job::kSolve, solve);
    RunSolve(model, strategy, solve, budget, result);
    const bool is_solved = result.status == Status::kSolved;
    if (options.view == View::kSearch) {
      result.picture = draw::DrawSearches(puzzle, options, budget);
      return;
    }
    if (is_solved && result.length > draw::kMostMovesDrawn)
      throw BadInput(fmt::format("the plan has {} moves; the limit for a picture is {}",
                                 result.length, draw::kMostMovesDrawn));
    solve.summary = false;
    if (is_solved) RunSolve(model, strategy, solve, budget, result);
    if (is_solved || options.view != View::kStrip)
      result.picture =
          draw(is_solved ? StatesOf(result.start, result.moves) : std::vector<State>());
  });
  return result;
}

}  // namespace decant
