#include "rules/moves.h"

#include "absl/strings/str_split.h"
#include "base/failure.h"
#include "base/names.h"
#include "base/text.h"
#include "fmt/format.h"

namespace decant {

std::string Flow::Name() const {
  std::string name(kMoveKindNames.at(static_cast<size_t>(kind())));
  for (const int side : {from, to}) {
    if (side != kOutside) name += {':', JugName(side)};
  }
  return name;
}

MoveSelector ParseMoveSelector(std::string_view text, int jugs, std::string_view what,
                               bool may_omit_jugs) {
  const std::vector<std::string> words = absl::StrSplit(std::string(text), ':');
  MoveSelector selector{static_cast<MoveKind>(ParseChoice(words[0], kMoveKindNames, what))};
  if (words.size() == 1 && may_omit_jugs) return selector;
  if (words.size() != (selector.kind == MoveKind::kPour ? 3 : 2)) {
    throw BadInput(
        fmt::format("{}: {} is not pour:FROM:TO, fill:JUG or empty:JUG", what, Quote(text)));
  }
  const auto parse_jug = [&](std::string_view word) -> std::optional<int> {
    const std::string name = Lower(Trim(word));
    if (IsWildcard(name)) return std::nullopt;
    if (name.size() == 1 && name[0] >= 'a' && name[0] < 'a' + jugs) return name[0] - 'a';
    throw BadInput(fmt::format("{}: {} in {} is not a jug from A to {}, or _", what, Quote(word),
                               Quote(text), JugName(jugs - 1)));
  };
  if (selector.kind != MoveKind::kFill) selector.from = parse_jug(words[1]);
  if (selector.kind != MoveKind::kEmpty) selector.to = parse_jug(words.back());
  return selector;
}

MoveSet::MoveSet(int jugs, MoveKinds kinds)
    : jugs_(jugs), kinds_(kinds), drained_(kinds.empty ? AllOf(jugs) : 0) {
  for (int from = kOutside; from < jugs; ++from) {
    if (from == kOutside ? kinds.fill : kinds.pour) targets_[from] = AllOf(jugs) & ~Only(from);
  }
}

void MoveSet::Deny(Flow flow) {
  if (flow.to == kOutside) drained_ &= ~Only(flow.from);
  targets_[flow.from] &= ~Only(flow.to);
}

void MoveSet::Deny(std::string_view rule) {
  const MoveSelector selector = ParseMoveSelector(rule, jugs_, "deny");
  MoveSet(*this).ForEach([&](Flow flow) {
    if (selector.Selects(flow)) Deny(flow);
  });
}

MoveSet MoveSet::Among(std::span<const int> jugs) const {
  const MoveSet every(static_cast<int>(jugs.size()), kinds_);
  const auto original = [&](int side) { return side == kOutside ? kOutside : jugs[side]; };
  MoveSet kept = every;
  every.ForEach([&](Flow flow) {
    if (!Allows({original(flow.from), original(flow.to)})) kept.Deny(flow);
  });
  return kept;
}

bool MoveSet::Has(MoveKind kind) const {
  if (kind == MoveKind::kFill) return targets_[kOutside] != 0;
  if (kind == MoveKind::kEmpty) return drained_ != 0;
  return std::any_of(&targets_[0], &targets_[0] + jugs_, [](JugSet to) { return to != 0; });
}

std::vector<std::string> MoveSet::Denied() const {
  std::vector<std::string> names;
  MoveSet(jugs_, kinds_).ForEach([&](Flow flow) {
    if (!Allows(flow)) names.push_back(flow.Name());
  });
  return names;
}

}  // namespace decant
