// `arithmetic`: three jugs that only pour, or two jugs, in constant memory and logarithmic time.
//
// A plan is a few legs, from the start through corners of the polygon to a goal. A leg is a run of
// crossings and perhaps one slide. Of the slides along an edge, as a rule only the first that a run
// offers is of use: to get to a later one costs at least what it saves. Some prices for each unit
// break that rule. A run is then walked, move by move, until it has cost as much as its slides.
#include <algorithm>
#include <bit>
#include <map>

#include "rules/traits.h"
#include "search/arithmetic/polygon.h"
#include "search/searches.h"

namespace decant {
namespace {

using Point = Polygon::Point;
using Heading = Polygon::Heading;

constexpr std::array<Flow, 6> kFlowsOfThree = {{{0, 1}, {0, 2}, {1, 0}, {1, 2}, {2, 0}, {2, 1}}};

// A run is walked this far before the rest is skipped, since a skip takes about as long.
constexpr int64_t kMostWalked = 4096;
constexpr double kStepsToWalkWithSlides = 4;

struct Leg {
  Heading first;
  int64_t crossings;
  std::optional<Flow> slide;
  Point end;
  Effort effort;
};

class CornerSearch {
 public:
  explicit CornerSearch(const SolveJob& job)
      : job_(job),
        polygon_(job.model),
        first_slide_is_cheapest_(polygon_.FirstSlideIsCheapest()),
        meter_(job.budget) {}

  Finding Run() {
    // Shorter plans are written out even if unwanted, so that they are replayed.
    constexpr int64_t kAlwaysWritten = 100'000;
    const Route* best = FindBestRoute();
    if (best == nullptr) return Finding::None(0, cut_by_bound_);
    const bool can_be_replayed = best->effort.cost <= kLargestNumber;
    if (best->effort.cost == kUnbounded || (job_.needs_plan && !can_be_replayed))
      ThrowCostOverflow();
    if (!job_.needs_plan && (best->effort.moves > kAlwaysWritten || !can_be_replayed))
      return {.solved = true, .optimal = true, .effort_only = best->effort};
    return Finding::Plan(WriteOut(*best), /*optimal=*/true);
  }

 private:
  struct Route {
    Point end;
    Effort effort;
    std::vector<const Leg*> legs;
  };

  // For each corner that a run has slid to, the place of the cheapest such leg.
  using Slides = std::vector<size_t>;

  // Dijkstra's algorithm. A corner may be settled again by a dearer route, if that has fewer moves.
  const Route* FindBestRoute() {
    std::multimap<Effort, Route> waiting = {{Effort(), {polygon_.start(), {}, {}}}};
    std::map<Point, int64_t> fewest_moves;
    for (; !waiting.empty(); waiting.erase(waiting.begin()), meter_.Tick()) {
      const Route& route = waiting.begin()->second;
      if (polygon_.IsGoal(route.end)) return &best_.emplace(route);
      const auto [settled, is_new] = fewest_moves.try_emplace(route.end, route.effort.moves);
      if (!is_new && settled->second <= route.effort.moves) continue;
      settled->second = route.effort.moves;
      if (is_new) FindLegs(route.end);
      for (const Leg& leg : legs_[route.end]) {
        MakeRoomFor(waiting.size());
        Route longer{leg.end, CappedSum(route.effort, leg.effort), route.legs};
        longer.legs.push_back(&leg);
        cut_by_bound_ |= longer.effort.moves > job_.model.max_moves;
        if (longer.effort.moves <= job_.model.max_moves) waiting.emplace(longer.effort, longer);
      }
    }
    return nullptr;
  }

  void FindLegs(const Point& corner) {
    for (const Flow flow : kFlowsOfThree) {
      if (polygon_.MoveOf({corner, flow}).amount > 0) FollowRun({corner, flow}, legs_[corner]);
    }
  }

  void FollowRun(const Heading& first, std::vector<Leg>& legs) {
    Heading heading = first;
    Effort effort = polygon_.Cross(heading);
    const Heading origin = heading;
    Slides cheapest;
    for (Polygon::Edges known = 0; !polygon_.IsForbidden(heading.at); meter_.Tick()) {
      const Polygon::Edges edges = polygon_.EdgesOf(heading.at);
      if (polygon_.IsGoal(heading.at) || !std::has_single_bit(edges))
        return legs.push_back({first, effort.moves, {}, heading.at, effort});
      known |= edges;
      const int at_bound = std::countr_zero(edges) % 3;
      for (const Flow flow : kFlowsOfThree) {
        Heading slide{heading.at, flow};
        if ((flow.jugs() & Only(at_bound)) != 0 || polygon_.MoveOf(slide).amount == 0) continue;
        const Effort whole = CappedSum(effort, polygon_.Cross(slide));
        if (!polygon_.IsForbidden(slide.at))
          OfferSlide({first, effort.moves, flow, slide.at, whole}, cheapest, legs);
      }
      if (polygon_.MoveOf(heading).amount == 0) return;
      const auto may_be_beaten = [&](size_t leg) { return legs[leg].effort.cost > effort.cost; };
      if (!first_slide_is_cheapest_ && effort.moves < job_.model.max_moves &&
          std::ranges::any_of(cheapest, may_be_beaten)) {
        job_.budget.Spend(kStepsToWalkWithSlides);
        effort = CappedSum(effort, polygon_.Cross(heading));
        if (heading == origin) return;
      } else if (!CrossToAnEvent(heading, known, effort)) {
        return;
      }
    }
  }

  // A later slide takes more moves, so it is kept only if it is cheaper. The one that it beats is
  // needed only under a bound on moves.
  void OfferSlide(const Leg& slide, Slides& cheapest, std::vector<Leg>& legs) {
    const auto rival =
        std::ranges::find(cheapest, slide.end, [&](size_t leg) { return legs[leg].end; });
    if (rival == cheapest.end()) {
      cheapest.push_back(legs.size());
      legs.push_back(slide);
    } else if (slide.effort.cost < legs[*rival].effort.cost) {
      if (job_.model.max_moves == kUnbounded) {
        legs[*rival] = slide;
      } else {
        MakeRoomFor(legs.size());
        *rival = legs.size();
        legs.push_back(slide);
      }
    }
  }

  // Only such slides under a bound on moves can make the legs or the routes many.
  void MakeRoomFor(size_t entries) const {
    constexpr double kBytesPerEntry = 1000;
    if (entries > kMostWalked) job_.budget.Require(kBytesPerEntry * static_cast<double>(entries));
  }

  // Returns false if the run is a cycle with no further event.
  bool CrossToAnEvent(Heading& heading, Polygon::Edges known, Effort& effort) {
    const Heading origin = heading;
    for (int64_t walked = 0; walked < kMostWalked; ++walked, meter_.Tick()) {
      effort = CappedSum(effort, polygon_.Cross(heading));
      if (!polygon_.IsUneventful(heading, known)) return true;
      if (heading == origin) return false;
    }
    effort = CappedSum(effort, polygon_.Skip(heading, known, meter_));
    return !polygon_.IsUneventful(heading, known);
  }

  std::vector<Move> WriteOut(const Route& route) {
    job_.incumbent.RaiseLowerBound(route.effort.cost);
    job_.budget.Require(static_cast<double>(route.effort.moves) * sizeof(Move));
    std::vector<Move> moves;
    moves.reserve(route.effort.moves);
    for (const Leg* leg : route.legs) {
      Heading heading = leg->first;
      for (int64_t made = 0; made < leg->crossings; ++made, meter_.Tick()) {
        moves.push_back(polygon_.MoveOf(heading));
        polygon_.Cross(heading);
      }
      if (leg->slide) moves.push_back(polygon_.MoveOf({heading.at, *leg->slide}));
    }
    return moves;
  }

  const SolveJob& job_;
  const Polygon polygon_;
  const bool first_slide_is_cheapest_;
  Meter meter_;
  std::map<Point, std::vector<Leg>> legs_;
  std::optional<Route> best_;
  bool cut_by_bound_ = false;
};

}  // namespace

bool ArithmeticApplies(const Model& model) {
  return model.jugs() == 2 || (model.jugs() == 3 && ConservesWater(model));
}

Finding SolveByArithmetic(const SolveJob& job) { return CornerSearch(job).Run(); }

}  // namespace decant
