#include "search/arithmetic/polygon.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace decant {
namespace {

// Each line has room for any amount, so a place is a line's number and an amount.
constexpr int64_t kLine = int64_t{1} << (kMostVesselBits + 1);

int ThirdOf(Flow flow) { return 3 - flow.from - flow.to; }
bool IsReversed(int64_t place) { return place / kLine % 2 == 1; }

}  // namespace

Polygon::Polygon(const Model& model) : model_(model) {
  std::ranges::copy(model.capacities, capacities_.begin());
  std::ranges::copy(model.start, start_.begin());
  if (model.jugs() == 2) {
    capacities_[2] = capacities_[0] + capacities_[1];
    start_[2] = capacities_[2] - model.StartingWater();
  }
  water_ = std::reduce(start_.begin(), start_.end());

  std::vector<Sum> sums;
  for (const Clause& clause : model.goal.Clauses(model.jugs()))
    sums.insert(sums.end(), clause.begin(), clause.end());
  for (int jug = 0; jug < model.jugs(); ++jug) {
    for (const Pattern& pattern : model.forbid) sums.push_back({Only(jug), pattern[jug]});
  }
  for (int vessel = 0; vessel < 3; ++vessel) {
    named_[vessel] = {0, capacities_[vessel]};
    for (const auto& [jugs, amount] : sums) {
      if (amount < 0 || amount > water_) continue;
      if (jugs == Only(vessel)) named_[vessel].push_back(amount);
      if (jugs == (AllOf(3) ^ Only(vessel))) named_[vessel].push_back(water_ - amount);
    }
  }
}

Polygon::Edges Polygon::EdgesOf(const Point& point) const {
  Edges edges = 0;
  for (int vessel = 0; vessel < 3; ++vessel)
    edges |= Edges{point[vessel] == 0} << vessel | Edges{point[vessel] == capacities_[vessel]}
                                                       << (vessel + 3);
  return edges;
}

Move Polygon::MoveOf(const Heading& heading) const {
  const auto side = [&](int vessel) { return vessel < model_.jugs() ? vessel : kOutside; };
  const Flow flow{side(heading.flow.from), side(heading.flow.to)};
  return {flow.from, flow.to,
          model_.moves.Allows(flow) ? AmountOf(heading.flow, capacities_, heading.at) : 0};
}

Effort Polygon::Cross(Heading& heading) const {
  const Effort effort = model_.pricing.EffortOf(MoveOf(heading));
  const Flow flow = heading.flow;
  Play(flow, capacities_, heading.at);
  heading.flow =
      heading.at[flow.from] == 0 ? Flow{ThirdOf(flow), flow.from} : Flow{flow.to, ThirdOf(flow)};
  return effort;
}

bool Polygon::IsUneventful(const Heading& heading, Edges known) const {
  const Edges edges = EdgesOf(heading.at);
  return std::has_single_bit(edges) && (edges & known) != 0 && MoveOf(heading).amount > 0 &&
         !IsGoal(heading.at) && !IsForbidden(heading.at);
}

// To get further along an edge, crossings must shift the same water as a slide would have: by the
// slide's own flow, or by way of the third vessel. Two jugs have no slide that is a pour.
bool Polygon::FirstSlideIsCheapest() const {
  bool is_cheapest = true;
  model_.moves.ForEach([&](Flow slide) {
    if (model_.jugs() == 2 && slide.kind() == MoveKind::kPour) return;
    const int third = model_.jugs() == 2 ? 1 - std::max(slide.from, slide.to) : ThirdOf(slide);
    const Flow out{slide.from, third};
    const Flow in{third, slide.to};
    const auto per_unit = [&](Flow flow) { return model_.pricing.RateOf(flow).per_unit; };
    is_cheapest &= !model_.moves.Allows(out) || !model_.moves.Allows(in) ||
                   per_unit(slide) <= per_unit(out) + per_unit(in);
  });
  return is_cheapest;
}

int64_t Polygon::PlaceOf(const Heading& heading, bool is_reversed) {
  const int64_t line = 2 * (3 * heading.flow.from + heading.flow.to) + (is_reversed ? 1 : 0);
  const int64_t amount = heading.at[ThirdOf(heading.flow)];
  return line * kLine + (is_reversed ? kLine - 1 - amount : amount);
}

// A crossing begins with its source full or its target empty.
Polygon::Heading Polygon::HeadingAt(int64_t place) const {
  const auto line = static_cast<int>(place / kLine / 2);
  Heading heading{.at = {}, .flow = {line / 3, line % 3}};
  const int64_t in_third = IsReversed(place) ? kLine - 1 - place % kLine : place % kLine;
  heading.at[ThirdOf(heading.flow)] = in_third;
  heading.at[heading.flow.from] = std::min(capacities_[heading.flow.from], water_ - in_third);
  heading.at[heading.flow.to] = water_ - in_third - heading.at[heading.flow.from];
  return heading;
}

Piece Polygon::PieceAt(int64_t place, Edges known) const {
  Heading heading = HeadingAt(place);
  if (!IsUneventful(heading, known)) return {place, place + 1};
  const int64_t cost = Cross(heading).cost;
  // Two crossings may end at one corner, which an exchange does not allow, so it stops before them.
  if (!std::has_single_bit(EdgesOf(heading.at))) return {place, place + 1};
  return {place, place + 1, PlaceOf(heading, !IsReversed(place)) - place, 1, cost};
}

// The third vessel's amounts at which either end of a crossing has a named amount, in order.
// Between two of them all crossings are alike.
std::vector<int64_t> Polygon::Cuts(Flow flow) const {
  const int third = ThirdOf(flow);
  std::vector<int64_t> cuts = named_[third];
  for (const auto& [bound, other] : {flow, Flow{flow.to, flow.from}}) {
    for (const int64_t amount : named_[other])
      cuts.insert(cuts.end(), {water_ - amount, water_ - amount - capacities_[bound]});
  }
  const int64_t least =
      std::max<int64_t>(0, water_ - capacities_[flow.from] - capacities_[flow.to]);
  for (int64_t& cut : cuts) cut = std::clamp(cut, least, std::min(water_, capacities_[third]));
  return cuts;
}

Effort Polygon::Skip(Heading& heading, Edges known, Meter& meter) const {
  const int64_t origin = PlaceOf(heading, /*is_reversed=*/false);
  std::vector<Piece> pieces;
  for (Flow flow = heading.flow; flow.from != heading.flow.from || pieces.empty();
       flow = {flow.to, ThirdOf(flow)}) {
    for (const bool is_reversed : {false, true}) {
      std::vector<int64_t> borders;
      for (const int64_t cut : Cuts(flow)) {
        const int64_t place = PlaceOf({{cut, cut, cut}, flow}, is_reversed);
        borders.insert(borders.end(), {place, place + 1});
      }
      if (borders[0] / kLine == origin / kLine) borders.insert(borders.end(), {origin, origin + 1});
      std::ranges::sort(borders);
      for (size_t index = 1; index < borders.size(); ++index, meter.Tick()) {
        const int64_t begin = borders[index - 1];
        if (begin == borders[index]) continue;
        Piece& piece = pieces.emplace_back(begin == origin ? Piece{begin} : PieceAt(begin, known));
        piece.end = borders[index];
        if (piece.end - begin > 1) piece.slope = PieceAt(begin + 1, known).cost - piece.cost;
        piece.cost -= piece.slope * begin;
      }
    }
  }
  // The origin is a stop, so its own crossing is made first.
  const Effort first = Cross(heading);
  const Arrival arrival =
      FollowToAStop(std::move(pieces), PlaceOf(heading, /*is_reversed=*/true), meter);
  heading = HeadingAt(arrival.point);
  const bool is_before_a_corner = arrival.point != origin && IsUneventful(heading, known);
  return CappedSum(CappedSum(first, arrival.effort),
                   is_before_a_corner ? Cross(heading) : Effort());
}

}  // namespace decant
