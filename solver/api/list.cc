#include <cstring>
#include <iterator>

#include "api/engine.h"
#include "api/lookout.h"
#include "base/text.h"
#include "fmt/format.h"
#include "fmt/ranges.h"
#include "paths/list/listers.h"
#include "paths/pick/picker.h"
#include "schedule/graph_source.h"
#include "schedule/run_strategy.h"

namespace decant {
namespace {

// How solutions are spelled and where they go. With no spelling they are only tallied.
struct Delivery {
  Labels::Spelling spell;
  Output::Writer write;
  bool one_by_one = false;
};

void SpellAsText(const Graph& graph, Vertex vertex, std::string& label) {
  fmt::format_to(std::back_inserter(label), "{}{}", fmt::join(graph.AmountsOf(vertex), ","),
                 graph.IsGoal(vertex) ? "\n" : " -> ");
}

void SpellAsJson(const Graph& graph, Vertex vertex, std::string& label) {
  fmt::format_to(std::back_inserter(label), "{}[{}]{}", vertex == kStart ? R"({"states":[)" : "",
                 fmt::join(graph.AmountsOf(vertex), ","), graph.IsGoal(vertex) ? "]}\n" : ",");
}

void SpellAsAmounts(const Graph& graph, Vertex vertex, std::string& label) {
  const State state(graph.AmountsOf(vertex).begin(), graph.AmountsOf(vertex).end());
  label.resize(state.size() * sizeof(int64_t));
  std::memcpy(label.data(), state.data(), label.size());
}

BigCount SkipOf(const ListOptions& options) {
  if (options.skip.find_first_not_of("0123456789") != std::string::npos)
    throw BadInput(fmt::format("skip: {} is not a whole number", Quote(options.skip)));
  return options.skip.empty() ? BigCount(0) : BigCount(options.skip, /*base=*/10);
}

Picks PicksOf(const ListOptions& options) {
  // Optimal solutions all have the same number of moves.
  Picks picks{SkipOf(options), options.longest && !options.optimal, options.sample, options.seed};
  const bool skips = !options.skip.empty();
  if (options.shard && (skips || options.longest || options.sample)) {
    throw BadInput(
        "shard: it cannot be combined with skip, longest or sample, which refer to the whole list");
  }
  if (skips && options.sample)
    throw BadInput("skip: it cannot be combined with sample; use another seed for other solutions");
  if (skips && options.order == Order::kAny)
    throw BadInput("skip: it needs the default order, because the order \"any\" is not fixed");
  return picks;
}

// One list, which may be given in several passes. Each goes on where the last one stopped.
class Listing {
 public:
  Listing(const Model& model, const Strategy& strategy, const ListOptions& options,
          const Delivery& delivery, Budget& budget, ListResult& result)
      : strategy_(strategy),
        options_(options),
        delivery_(delivery),
        budget_(budget),
        result_(result),
        picks_(PicksOf(options)),
        source_(model, strategy, options, options.optimal, options.shard, budget, result) {
    result.stats.strategy = strategy.name;
  }

  void Run(Lookout* lookout) {
    // A limit or a sample bounds the list, but a sample needs a count of all the solutions.
    if (!options_.limit || picks_.NeedsTheWholeCount() || picks_.skip > 0) lookout_ = lookout;
    if (options_.limit) budget_.ExpectSolutions(static_cast<double>(*options_.limit));
    try {
      if (!options_.limit && ComesInRounds() && options_.order == Order::kShortest &&
          MayKeepWaiting()) {
        if (!Pass(kFirstSolutions, /*looks=*/false)) return;
      }
      const bool may_give_up =
          options_.time_limit == 0 &&
          (options_.is_stored || !delivery_.spell || picks_.NeedsTheWholeCount());
      if (lookout_ != nullptr && !options_.limit && may_give_up)
        source_.Preview([&](const Graph& graph, bool is_whole) { Look(graph, is_whole); });
      Pass(options_.limit, /*looks=*/true);
    } catch (const TooManySolutions&) {
      if (delivery_.spell && result_.count < kFirstSolutions)
        Pass(kFirstSolutions - result_.count, /*looks=*/false);
      throw TooLarge(fmt::format("there are {}, which is too many to {}", lookout_->Describe(),
                                 delivery_.spell ? "write" : "visit"));
    }
  }

 private:
  static constexpr uint64_t kFirstSolutions = 100;
  struct TooManySolutions : std::exception {};

  // Rounds give the first solutions sooner, which matters only if they are written at once.
  bool ComesInRounds() const {
    return (delivery_.spell || options_.limit) && !options_.shard && !picks_.NeedsTheWholeCount();
  }

  // Whether the first solutions are worth a pass of their own. They need no forecast, and in a
  // large space far less of the graph than the rest. With a skip, a second pass would skip again.
  bool MayKeepWaiting() {
    if (!source_.IsSmall()) return true;
    const Graph* graph = source_.Whole();
    return graph != nullptr && picks_.skip == 0 && IsSlowToForecast(*graph, budget_);
  }

  void Look(const Graph& graph, bool is_whole) {
    if (lookout_ == nullptr) return;
    lookout_->Look(graph, is_whole, CareForAList(options_, picks_.skip > 0));
    const BigCount all = lookout_->share();
    has_too_many_to_count_ =
        lookout_->IsTooManyToVisit(picks_.NeedsTheWholeCount() ? all : std::min(all, picks_.skip));
    if (has_too_many_to_count_ && !is_whole && picks_.NeedsTheWholeCount()) throw TooManyToCount();
    if (options_.limit || picks_.NeedsTheWholeCount()) return;
    const BigCount to_give = all - picks_.skip;
    if (delivery_.spell ? options_.is_stored && lookout_->IsTooManyToStore(to_give)
                        : lookout_->IsTooManyToVisit(to_give))
      throw TooManySolutions();
    if (to_give > 0 && to_give < 1e300 && lookout_->forecast()->is_reliable)
      budget_.ExpectSolutions(to_give.get_d());
  }

  // Returns whether it was the limit that ended it.
  bool Pass(std::optional<uint64_t> limit, bool looks) {
    Picks picks = picks_;
    picks.skip += Limb{result_.count};
    // One solution past the limit shows that the list is incomplete. Beyond 10^15, a double no
    // longer counts exactly.
    const double wanted = limit && picks.skip + Limb{*limit} < 1e15
                              ? picks.skip.get_d() + static_cast<double>(*limit) + 1
                              : kEverySolution;
    bool is_read = true;
    const auto write = [&](std::string_view bytes) { return is_read = delivery_.write(bytes); };
    Output output(write, delivery_.one_by_one, limit, result_);
    // With a limit, the shortest solutions are also the quickest to find and write.
    const Order order = limit ? Order::kShortest : delivery_.spell ? options_.order : Order::kAny;
    bool reaches_the_end = true;
    const auto list = [&](const Graph& graph, int32_t fewest_moves, bool is_whole) {
      if (looks) Look(graph, is_whole);
      picks.has_too_many_to_visit = has_too_many_to_count_;
      const Prefixes roots = options_.shard ? PrefixesOfShard(graph, *options_.shard, budget_)
                                            : Prefixes::Whole(budget_);
      std::optional<Labels> labels;
      if (delivery_.spell) labels.emplace(graph, delivery_.spell, budget_);
      output.set_labels(labels ? &*labels : nullptr);
      reaches_the_end = RunListing(strategy_, {graph, roots, order, output, budget_, fewest_moves},
                                   picks, result_.stats.strategy);
      return true;
    };
    try {
      if (ComesInRounds()) {
        source_.InRounds(wanted, list);
      } else if (const Graph* graph = source_.Whole()) {
        list(*graph, 0, /*is_whole=*/true);
      }
    } catch (const ListingStopped&) {
      // The caller asked for it, so the status stands, and the list is incomplete.
      return is_read;
    }
    result_.complete = reaches_the_end;
    return false;
  }

  const Strategy& strategy_;
  const ListOptions& options_;
  const Delivery& delivery_;
  Budget& budget_;
  ListResult& result_;
  const Picks picks_;
  GraphSource source_;
  Lookout* lookout_ = nullptr;
  bool has_too_many_to_count_ = false;
};

// Gives the visitor one solution at a time. With no visitor they are only tallied.
Delivery DeliveryTo(const SolutionVisitor& visit, const Model& model, Budget& budget) {
  if (!visit) return {};
  auto unpack = [&, states = std::vector<State>()](std::string_view bytes) mutable {
    const size_t state_bytes = model.jugs() * sizeof(int64_t);
    const size_t size = bytes.size() / state_bytes;
    if (states.size() < size) states.resize(size, model.start);
    for (size_t index = 0; index < size; ++index) {
      std::memcpy(states[index].data(), &bytes[index * state_bytes], state_bytes);
    }
    budget.Check();
    return visit(std::span(states).first(size));
  };
  return {SpellAsAmounts, std::move(unpack), /*one_by_one=*/true};
}

// Tells the user of a list that was cut short what its solutions are good for.
void AdviseOnTheRest(const ListOptions& options, bool is_written, ListResult& result) {
  const bool gave_up = result.status == Status::kLimit;
  if (result.complete || (!gave_up && result.status != Status::kSolved)) return;
  std::string advice;
  if (result.count == 0) {
    if (result.reason == "time" && options.skip.find_first_not_of('0') != std::string::npos)
      advice = "it did not get past the skipped solutions, so it needs more time";
  } else if (options.sample) {
    if (gave_up) advice = "the solutions so far are not a uniform sample";
  } else if (!options.shard && options.order == Order::kShortest && (is_written || options.limit)) {
    advice = fmt::format("to continue, run it again with --skip {}",
                         BigCount(SkipOf(options) + Limb{result.count}).get_str());
  }
  if (!advice.empty()) result.message += (gave_up ? "; " : "") + advice;
}

ListResult GuardedList(const Puzzle& puzzle, const ListOptions& options, bool is_written,
                       const std::function<Delivery(const Model&, Budget&)>& delivery_of) {
  ListResult result;
  Guard(options, result, [&](Budget& budget) {
    ListOptions chosen = options;
    const Strategy& strategy = ChooseStrategy(Job::kAll, chosen);
    const Model model = ModelFor(budget, puzzle);
    const Delivery delivery = delivery_of(model, budget);
    Listing listing(model, strategy, chosen, delivery, budget, result);
    if (options.limit || options.sample) chosen.warn = {};
    Lookout lookout(model, chosen, options.optimal, options.shard,
                    options.optimal ? "--limit narrows the question"
                                    : "--optimal, --max-moves or --limit narrows the question",
                    budget);
    listing.Run(&lookout);
  });
  AdviseOnTheRest(options, is_written, result);
  return result;
}

}  // namespace

void RunList(const Model& model, const Strategy& strategy, const ListOptions& options,
             const SolutionVisitor& visit, Budget& budget, ListResult& result) {
  Listing(model, strategy, options, DeliveryTo(visit, model, budget), budget, result).Run(nullptr);
}

ListResult List(const Puzzle& puzzle, const ListOptions& options, const SolutionVisitor& visit) {
  return GuardedList(puzzle, options, visit != nullptr, [&](const Model& model, Budget& budget) {
    return DeliveryTo(visit, model, budget);
  });
}

ListResult ListLines(const Puzzle& puzzle, const ListOptions& options, LineFormat format,
                     const std::function<bool(std::string_view)>& write) {
  return GuardedList(puzzle, options, /*is_written=*/true, [&](const Model&, Budget&) {
    return Delivery{format == LineFormat::kText ? SpellAsText : SpellAsJson, write};
  });
}

}  // namespace decant
