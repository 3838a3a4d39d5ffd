// `corridors`: a solution is a route through distinct hubs, and a choice of depth in each corridor
// that the route takes. Routes are few. The depths are free, except that a corridor entered from
// both ends must hold both visits. So each route's count is a product, a factor for each corridor;
// by length, a product of polynomials.
#include "paths/count/corridors.h"

#include <algorithm>
#include <cassert>
#include <map>
#include <optional>
#include <vector>

#include "paths/count/counters.h"
#include "paths/count/polynomial.h"

namespace decant {
namespace {

// A route's use of one corridor.
struct Factor {
  struct Visit {
    int entrance = -1;
    int exits = -1;
    friend auto operator<=>(const Visit&, const Visit&) = default;
  };
  Visit first;
  Visit second;  // From the other end, if there is one.
  friend auto operator<=>(const Factor&, const Factor&) = default;
};

// How a route leaves the start: straight to a hub, or through a corridor.
struct FirstLeg {
  int hub = 0;
  Factor::Visit visit;
  friend bool operator==(const FirstLeg&, const FirstLeg&) = default;
};

// For each set of factors, its routes by the number of moves that they make onto hubs and goals.
using Routes = std::map<std::vector<Factor>, std::map<size_t, Limb>>;

Routes FindRoutes(const CorridorMap& map, Budget& budget, std::optional<FirstLeg> only = {}) {
  struct Partial {
    int at;
    uint32_t visited;
    size_t moves;
    std::vector<Factor> factors;  // By corridor.
  };
  Routes routes;
  Meter meter(budget);
  for (std::vector<Partial> stack{{0, 1, 0, std::vector<Factor>(map.corridors)}}; !stack.empty();) {
    const Partial from = std::move(stack.back());
    stack.pop_back();
    meter.Tick(map.corridors + 1);
    const auto go = [&](FirstLeg leg, std::vector<Factor> factors) {
      if (only && from.at == 0 && leg != *only) return;
      const int target = leg.hub;
      if (target == CorridorMap::kGoal) {
        std::erase(factors, Factor());
        ++routes[factors][from.moves + 1];
      } else if (((from.visited >> target) & 1) == 0) {
        stack.push_back(
            {target, from.visited | (1U << target), from.moves + 1, std::move(factors)});
      }
    };
    for (const int target : map.hubs[from.at].targets) go({target, {}}, from.factors);
    for (const int entrance : map.hubs[from.at].entrances) {
      const CorridorMap::Entrance& way = map.entrances[entrance];
      const Factor& used = from.factors[way.corridor];
      if (used.first.entrance == entrance || used.second.entrance >= 0) continue;
      for (int exits = 0; exits < std::ssize(way.exits); ++exits) {
        std::vector<Factor> factors = from.factors;
        const Factor::Visit visit{entrance, exits};
        factors[way.corridor] = used.first.entrance < 0 ? Factor{visit, {}}
                                                        : Factor{std::min(used.first, visit),
                                                                 std::max(used.first, visit)};
        go({way.exits[exits].target, visit}, std::move(factors));
      }
    }
  }
  return routes;
}

const Vector<uint32_t>& Depths(const CorridorMap& map, Factor::Visit visit) {
  return map.entrances[visit.entrance].exits[visit.exits].depths;
}

uint64_t CountWays(const CorridorMap& map, const Factor& factor) {
  const auto& first = Depths(map, factor.first);
  if (factor.second.entrance < 0) return first.size();
  const auto& second = Depths(map, factor.second);
  const uint32_t length = map.entrances[factor.first.entrance].corridor_length;
  uint64_t ways = 0;
  size_t fitting = second.size();
  for (const uint32_t depth : first) {
    while (fitting > 0 && depth + second[fitting - 1] > length) --fitting;
    ways += fitting;
  }
  return ways;
}

// Also drops the routes that no choice of depths can complete.
BigCount CountInAll(const CorridorMap& map, Routes& routes, Budget& budget) {
  std::map<Factor, Limb> ways;
  BigCount total;
  for (auto route = routes.begin(); route != routes.end(); budget.Check()) {
    BigCount product;
    for (const auto& [moves, count] : route->second) product += count;
    for (const Factor& factor : route->first) {
      if (!ways.contains(factor)) ways[factor] = CountWays(map, factor);
      product *= ways[factor];
    }
    total += product;
    route = product == 0 ? routes.erase(route) : std::next(route);
  }
  return total;
}

Polynomial CountByLength(const CorridorMap& map, const Routes& routes, const PolynomialRing& ring,
                         size_t most_moves) {
  std::map<Factor, Polynomial> known;
  const auto polynomial_of = [&](const Factor& factor) -> const Polynomial& {
    if (const auto found = known.find(factor); found != known.end()) return found->second;
    Polynomial ways = ring.FromPowers(Depths(map, factor.first), most_moves);
    if (factor.second.entrance >= 0) {
      const size_t length = map.entrances[factor.first.entrance].corridor_length;
      ways = ring.Multiply(ways, ring.FromPowers(Depths(map, factor.second), most_moves),
                           std::min(length, most_moves));
    }
    return known.emplace(factor, std::move(ways)).first->second;
  };
  Polynomial sum = ring.Zero();
  for (const auto& [factors, by_moves] : routes) {
    Polynomial product = ring.Zero();
    for (const auto& [moves, count] : by_moves) ring.SetTerm(product, moves, count);
    for (const Factor& factor : factors)
      product = ring.Multiply(product, polynomial_of(factor), most_moves);
    ring.AddTo(sum, product, most_moves);
  }
  return sum;
}

// The routes' solutions if the two visits to a corridor could overlap. No coefficient exceeds it.
BigCount UpperBound(const CorridorMap& map, const Routes& routes) {
  BigCount total;
  for (const auto& [factors, by_moves] : routes) {
    BigCount product;
    for (const auto& [moves, count] : by_moves) product += count;
    for (const Factor& factor : factors) {
      for (const Factor::Visit visit : {factor.first, factor.second}) {
        if (visit.entrance >= 0) product *= Depths(map, visit).size();
      }
    }
    total += product;
  }
  return total;
}

}  // namespace

Onward CountFromHub(const CorridorMap& map, int hub, int32_t length, Budget& budget) {
  const Routes routes = FindRoutes(map, budget, FirstLeg{hub, {}});
  const BigCount bound = UpperBound(map, routes);
  const PolynomialRing ring(bound, budget);
  return {ring.Coefficients(CountByLength(map, routes, ring, length)), bound};
}

Onward CountFromExits(const CorridorMap& map, int entrance, int exits, int32_t length,
                      Budget& budget) {
  const CorridorMap::Entrance& way = map.entrances[entrance];
  const Factor::Visit visit{entrance, exits};
  const Routes routes = FindRoutes(map, budget, FirstLeg{way.exits[exits].target, visit});
  // The routes without this corridor's factor, by their visit to it from the other end, if any.
  std::map<Factor::Visit, Routes> by_return;
  for (const auto& [factors, by_moves] : routes) {
    std::vector<Factor> others = factors;
    const auto own = std::ranges::find_if(others, [&](const Factor& factor) {
      return factor.first == visit || factor.second == visit;
    });
    const Factor::Visit other = own->first == visit ? own->second : own->first;
    others.erase(own);
    by_return[other][others] = by_moves;
  }
  const BigCount bound = UpperBound(map, routes) / Depths(map, visit).size();
  const PolynomialRing ring(bound, budget);
  Polynomial sum = ring.Zero();
  for (const auto& [other, rest] : by_return) {
    Polynomial ways = CountByLength(map, rest, ring, length);
    if (other.entrance >= 0) {
      // The two visits fit in the corridor exactly if enough of the moves are made outside it.
      ring.DropBelow(ways, length - std::min<size_t>(length, way.corridor_length));
      ways = ring.Multiply(ways, ring.FromPowers(Depths(map, other), length), length);
    }
    ring.AddTo(sum, ways, length);
  }
  return {ring.Coefficients(std::move(sum)), bound};
}

Counts CountByCorridors(const CountJob& job) {
  const std::optional<CorridorMap> map = MapCorridors(job.graph, job.budget);
  assert(map && job.roots.IsWhole());
  Counts counts(job.budget);
  if (job.graph.IsGoal(kStart)) {
    counts.total = 1;
    counts.by_length.Add(0, 1);
    return counts;
  }
  Routes routes = FindRoutes(*map, job.budget);
  const BigCount total = CountInAll(*map, routes, job.budget);
  if (!job.by_length && !job.graph.IsBounded()) {
    counts.total = total;
    return counts;
  }
  const PolynomialRing ring(total, job.budget);
  return Counts(ring.Coefficients(CountByLength(*map, routes, ring, job.graph.max_moves)));
}

}  // namespace decant
