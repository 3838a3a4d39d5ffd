// Hands a search's expansions to the user, with what each did to the frontier. It only watches, so
// a traced search does exactly what an untraced one does.
#pragma once

#include <functional>
#include <optional>

#include "absl/numeric/int128.h"
#include "decant/search.h"
#include "model/relabeling.h"
#include "runtime/tables.h"
#include "state/space.h"

namespace decant {

// Takes the states of `puzzle.model`, packed, and reports them in the original jugs and units.
class Tracer {
 public:
  using Key = absl::uint128;

  Tracer(const Relabeling& puzzle, std::function<void(const Expansion&)> report, Budget& budget);

  // An iteration of a deepening search begins, with an empty frontier.
  void Restart(int64_t limit);

  // A root is its own parent.
  void BeginExpansion(Key key, Key parent, int64_t g, int64_t h);
  // The state that is being expanded may join again, if it also waits by another way.
  void Add(Key key);
  void EndExpansion();

  // The state leaves the frontier without being expanded.
  void Drop(Key key);

  bool IsWaiting(Key key) const { return frontier_.contains(key); }

 private:
  State Restore(Key key) const;

  const Relabeling& puzzle_;
  const Space<Key> space_;
  const std::function<void(const Expansion&)> report_;
  Budget& budget_;
  HashSet<Key> frontier_;
  Expansion step_;
  bool has_reported_ = false;
};

}  // namespace decant
