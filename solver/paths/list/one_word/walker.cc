// `bitmask`: for graphs of up to 64 states, with the set of unused states in one word. While many
// are unused, a flood fill at each step removes those that no solution can use, and with them the
// dead ends.
#include <array>
#include <cassert>
#include <vector>

#include "paths/bit_graph.h"
#include "paths/list/order/driver.h"

namespace decant {
namespace {

using Set = VertexSet<1>;

constexpr int32_t kStatesWorthAFlood = 12;

class OneWordWalker final : public Walker {
 public:
  OneWordWalker(const Graph& graph, Budget& budget) : graph_(graph), bits_(graph), meter_(budget) {
    for (Vertex from = 0; from < graph.size(); ++from)
      most_moves_ = std::max(most_moves_, graph.successors[from].size());
    last_move_first_.resize(graph.size() * most_moves_, kStart);
    for (Vertex from = 0; from < graph.size(); ++from)
      std::ranges::reverse_copy(graph.successors[from],
                                last_move_first_.data() + from * most_moves_);
    steps_to_take_.resize(last_move_first_.size() + 1);
  }

  void Walk(Path prefix, const Lengths& lengths, PathSink& sink) override {
    std::array<Vertex, kMostOneWordVertices> path{};
    std::array<Set, kMostOneWordVertices> free_after{};
    std::ranges::copy(prefix, path.begin());
    Step* top = steps_to_take_.data();
    const auto enter = [&](int32_t moves, Set free, int32_t unused) {
      const Vertex vertex = path[moves];
      const int32_t left = lengths.most - moves;
      if (left <= 0 || moves + unused < lengths.least) return;
      if (unused > kStatesWorthAFlood && left > kStatesWorthAFlood) {
        free = bits_.Usable(vertex, free, left);
        unused = free.Count();
      }
      free_after[moves] = free;
      Set choices = free & bits_.Within(left - 1);
      if (moves + 1 < lengths.least) choices = choices - bits_.goals();
      // The processor would mispredict a test of each move, so every move is written to the stack
      // and only the allowed ones advance its top. The loop is equally long for every vertex.
      for (const uint8_t next :
           std::span(last_move_first_).subspan(vertex * most_moves_, most_moves_)) {
        *top = {next, static_cast<uint8_t>(moves + 1), static_cast<uint8_t>(unused - 1)};
        top += choices.Has(next) ? 1 : 0;
      }
      meter_.Generated(graph_.successors[vertex].size());
      meter_.Expanded();
    };
    int32_t unchanged = 0;
    enter(MovesOf(prefix), bits_.AllBut(prefix), bits_.AllBut(prefix).Count());
    while (top != steps_to_take_.data()) {
      const auto [next, moves, unused] = *--top;
      path[moves] = next;
      unchanged = std::min<int32_t>(unchanged, moves);
      if (bits_.goals().Has(next)) {
        sink.Add(Path(path).first(moves + 1), unchanged);
        unchanged = moves;
      } else {
        Set free = free_after[moves - 1];
        free.Remove(next);
        enter(moves, free, unused);
      }
    }
  }

 private:
  struct Step {
    uint16_t vertex;
    uint8_t moves;
    uint8_t unused;  // How many states are still free after it.
  };

  const Graph& graph_;
  const BitGraph<1> bits_;
  Meter meter_;
  size_t most_moves_ = 0;
  std::vector<uint8_t> last_move_first_;  // Each row is padded with the start, never a choice.
  std::vector<Step> steps_to_take_;       // A stack, with room for every move of the graph.
};

}  // namespace

void ListInOneWord(const ListJob& job) {
  assert(job.graph.size() <= kMostOneWordVertices);
  if (job.output.WantsOnlyTally()) return SumInOneWord(job);
  Drive(job, Driving::kAllCores,
        [&] { return std::make_unique<OneWordWalker>(job.graph, job.budget); });
}

}  // namespace decant
