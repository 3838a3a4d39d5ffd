// The graph of the optimal solutions. A backward search labels every state that lies on
// one, and a walk forward from the start keeps the moves after which a label is within what is
// left.
#include <algorithm>
#include <bit>
#include <set>
#include <utility>
#include <vector>

#include "graph/arcs.h"
#include "heuristics/receivers.h"
#include "search/potentials/backward_solver.h"
#include "search/potentials/engine.h"

namespace decant {
namespace {

class ForwardWalk {
 public:
  ForwardWalk(const GraphJob& job, const BackwardPuzzle& puzzle, const BackwardSearch& search)
      : job_(job),
        puzzle_(puzzle),
        search_(search),
        space_(job.puzzle.model),
        receivers_(job.puzzle.model, Direction::kForward),
        visits_(&job.budget),
        vertices_(&job.budget),
        lists_(job.budget) {
    Meter meter(job.budget);
    std::set<JugSet> sets_of_blanks;
    for (uint32_t index = 0; index < search.labels().size(); ++index, meter.Tick()) {
      const BackwardLabel& label = search.labels()[index];
      if (label.unfinished == BackwardLabel::kWhole) sets_of_blanks.insert(label.blanks);
    }
    Levels all_bits{};
    std::ranges::transform(puzzle.model().capacities, all_bits.begin(), [](int64_t capacity) {
      return static_cast<int64_t>(std::bit_ceil(static_cast<uint64_t>(capacity) + 1) - 1);
    });
    for (const JugSet blanks : sets_of_blanks)
      masks_.emplace_back(blanks, search.moves().LabelOf(all_bits, blanks).key);
  }

  Graph Run(Effort most) {
    VertexOf({space_.start(), most});
    Meter meter(job_.budget);
    for (Vertex vertex = 0; vertex < visits_.size(); ++vertex, meter.Expanded()) Leave(vertex);
    const auto amounts_of = [&](Vertex vertex) {
      return job_.puzzle.Restore(space_.Unpack(visits_[vertex].key));
    };
    Graph graph = Compact(job_.puzzle.original_jugs, most.moves, lists_, amounts_of, job_.budget);
    graph.states_searched = std::max<uint64_t>(search_.labels().size(), 1);
    return graph;
  }

 private:
  struct Visit {
    absl::uint128 key;
    Effort left;
  };

  void Leave(Vertex vertex) {
    const Visit visit = visits_[vertex];
    if (space_.IsGoal(visit.key)) return lists_.goals.push_back(vertex);
    CheckNumbering(visits_.size(), lists_.arcs.size());
    space_.ForEachMove(visit.key, [&](absl::uint128 key, const Move& move) {
      const Effort paid = puzzle_.FromOriginal(job_.puzzle.model.pricing.EffortOf(move));
      const Visit next{key, {visit.left.cost - paid.cost, visit.left.moves - paid.moves}};
      if (!CanFinish(next)) return;
      const Vertex to = VertexOf(next);
      MakeRoom(lists_.arcs, 1, job_.budget);
      const auto arc = static_cast<uint32_t>(lists_.arcs.size());
      lists_.arcs.push_back({vertex, to, std::exchange(lists_.last_incoming[to], arc)});
    });
  }

  bool CanFinish(const Visit& visit) const {
    const Levels original = space_.Unpack(visit.key);
    job_.budget.Spend(2);
    // There may be thousands of sets of blanks to try, and near the goal this saves most of that.
    if (receivers_.From(original).moves > visit.left.moves) return false;
    const absl::uint128 key = search_.moves().LabelOf(puzzle_.FromOriginal(original), 0).key;
    return std::ranges::any_of(masks_, [&](const std::pair<JugSet, absl::uint128>& mask) {
      job_.budget.Spend(1);
      return search_.labels().AnyOfState(
          {.key = key & mask.second, .blanks = mask.first}, [&](const BackwardLabel& label) {
            return label.cost <= visit.left.cost && label.moves <= visit.left.moves;
          });
    });
  }

  Vertex VertexOf(const Visit& visit) {
    MakeRoom(vertices_, 1, job_.budget);
    const auto [entry, is_new] = vertices_.try_emplace(std::pair(visit.key, visit.left.moves),
                                                       static_cast<Vertex>(visits_.size()));
    if (is_new) {
      MakeRoom(visits_, 1, job_.budget);
      visits_.push_back(visit);
      lists_.last_incoming.push_back(kNoArc);
    }
    return entry->second;
  }

  const GraphJob& job_;
  const BackwardPuzzle& puzzle_;
  const BackwardSearch& search_;
  const Space<absl::uint128> space_;
  const Receivers receivers_;
  // For each set of blanks that some label has, the bits of a key that lie outside it.
  std::vector<std::pair<JugSet, absl::uint128>> masks_;
  Vector<Visit> visits_;
  HashMap<std::pair<absl::uint128, int64_t>, Vertex> vertices_;
  ArcLists lists_;
};

}  // namespace

Graph BuildGraphFromBackwardLabels(const GraphJob& job, const BackwardPuzzle& puzzle,
                                   PotentialsTuner& tuner, Effort most) {
  WantedPlans wanted{.by_moves = puzzle.by_moves(), .limit = most.cost};
  if (!puzzle.by_moves()) wanted.to_beat = most + Effort{0, 1};
  BackwardSearch search(puzzle, tuner.potentials(), StepKind::kSingleMoves, job.budget);
  SearchToTheEnd(search, wanted, tuner, job.budget);
  return ForwardWalk(job, puzzle, search).Run(most);
}

}  // namespace decant
