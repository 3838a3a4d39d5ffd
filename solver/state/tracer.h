// Hands a search's expansions to the user. A search that is not traced has none.
#pragma once

#include <functional>
#include <optional>

#include "decant/search.h"
#include "state/space.h"

namespace decant {

using Tracer = std::function<void(const Expansion&)>;

template <class Key>
State StateOf(const Space<Key>& space, Key key) {
  const Levels held = space.Unpack(key);
  return {held.begin(), held.begin() + space.model().jugs()};
}

// A root is its own parent.
template <class Key>
[[gnu::cold, gnu::noinline]] void Trace(const Tracer& tracer, const Space<Key>& space, Key key,
                                        Key parent, int64_t g, int64_t h, uint64_t frontier) {
  tracer({StateOf(space, key), parent == key ? State() : StateOf(space, parent), g, h, frontier});
}

}  // namespace decant
