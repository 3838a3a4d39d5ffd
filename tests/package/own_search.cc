#include <decant/decant.h>

#include <cstdlib>
#include <iostream>
#include <set>

using decant::State;

// A move changes two jugs, so half of those that are wrong is a bound.
int64_t WrongJugs(const State& state) {
  return ((state[0] != 4) + (state[1] != 4) + (state[2] != 0) + 1) / 2;
}

// Takes the first new state, and steps back from a dead end.
std::vector<State> Wander(const decant::StateSpace& space) {
  std::vector<State> path{space.start()};
  std::set<State> seen{space.start()};
  while (!path.empty() && !space.IsGoal(path.back())) {
    const size_t size = path.size();
    for (const decant::Successor& next : space.Successors(path.back())) {
      if (path.size() == size && seen.insert(next.state).second) path.push_back(next.state);
    }
    if (path.size() == size) path.pop_back();
  }
  return path;
}

int main() {
  const decant::Puzzle puzzle{.capacities = {8, 5, 3}};
  decant::CompareOptions options;
  options.strategies = {"bfs", "astar:own"};
  options.own_heuristic = {WrongJugs, decant::CheckHeuristic(puzzle, WrongJugs).admissible};
  options.own_strategies = {{"wander", Wander}};
  const decant::CompareResult result = decant::Compare(puzzle, options);
  for (const decant::Trial& trial : result.trials)
    std::cout << trial.strategy << ' ' << trial.cost << (trial.optimal ? " optimal\n" : "\n");
  return result.agree ? EXIT_SUCCESS : EXIT_FAILURE;
}
