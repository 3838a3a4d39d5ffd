// Three jugs that only pour, as a billiard table. Their states are a polygon, and all but the start
// lie on its border. From a state on an edge, a move slides along the edge to a corner, or crosses
// to another edge; and after one crossing there is only one other that does not undo it. Two jugs
// are the same, with the outside as a third that holds whatever they do not.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "model/model.h"
#include "runtime/budget.h"
#include "search/arithmetic/exchange.h"

namespace decant {

class Polygon {
 public:
  using Point = std::array<int64_t, 3>;
  // A bit for each vessel that is empty, and for each that is full.
  using Edges = uint32_t;

  // About to make a move. Its flow is between vessels, so it never names kOutside.
  struct Heading {
    Point at{};
    Flow flow;
    friend bool operator==(const Heading& a, const Heading& b) {
      return a.at == b.at && a.flow.from == b.flow.from && a.flow.to == b.flow.to;
    }
  };

  explicit Polygon(const Model& model);

  const Point& start() const { return start_; }
  bool IsGoal(const Point& point) const { return MeetsGoal(model_, point); }
  bool IsForbidden(const Point& point) const { return decant::IsForbidden(model_, point); }
  Edges EdgesOf(const Point& point) const;

  // The move as the puzzle knows it. Its amount is 0 if it is denied or shifts nothing.
  Move MoveOf(const Heading& heading) const;
  // Makes the move, and turns to the crossing that comes after it.
  Effort Cross(Heading& heading) const;

  // Whether a walk that has been on the `known` edges has nothing to do here but cross.
  bool IsUneventful(const Heading& heading, Edges known) const;
  // Crosses from an uneventful heading until it comes to one that is not, or back to the first.
  Effort Skip(Heading& heading, Edges known, Meter& meter) const;

  // Whether it never pays to cross on for a shorter slide along the same edge.
  bool FirstSlideIsCheapest() const;

 private:
  // A crossing is given by its flow and by what the third vessel holds. That amount is mirrored at
  // each turn, so each flow has two lines, one reversed, and then crossings are shifts.
  static int64_t PlaceOf(const Heading& heading, bool is_reversed);
  Heading HeadingAt(int64_t place) const;
  Piece PieceAt(int64_t place, Edges known) const;
  std::vector<int64_t> Cuts(Flow flow) const;

  const Model& model_;
  Point capacities_{};
  Point start_{};
  int64_t water_ = 0;
  // The amounts at which a vessel may make a state a corner, a goal or forbidden.
  std::array<std::vector<int64_t>, 3> named_;
};

}  // namespace decant
