// What a benchmark runs: decant's strategies, and the programs that they are measured against.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "decant/strategy.h"

namespace decant::bench {

struct Contender {
  std::string name;
  // The options' list of strategies is ignored. Throws if the name or the puzzle is refused.
  std::function<Trial(const Puzzle&, const CompareOptions&)> run;
};

// Each name is "textbook" or one that Compare takes. With no names: the textbook program, and then
// every strategy that does the job.
std::vector<Contender> HeadToHead(Job job, std::vector<std::string> names);

// For `explore`: the steps from the textbook program to the bitmap on all cores.
std::vector<Contender> Ablation();

Trial RunStrategy(const std::string& name, const Puzzle& puzzle, CompareOptions options);

}  // namespace decant::bench
