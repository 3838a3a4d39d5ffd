#include "rules/moves.h"

#include "absl/strings/str_split.h"
#include "base/failure.h"
#include "base/names.h"
#include "base/text.h"
#include "fmt/format.h"

namespace decant {
namespace {

JugSet ParseJugs(std::string_view word, int jugs, std::string_view rule) {
  const std::string name = Lower(Trim(word));
  if (IsWildcard(name)) return AllOf(jugs);
  if (name.size() == 1 && name[0] >= 'a' && name[0] < 'a' + jugs) return Only(name[0] - 'a');
  throw BadInput(fmt::format("deny: {} in {} is not a jug from A to {}, or _", Quote(word),
                             Quote(rule), JugName(jugs - 1)));
}

}  // namespace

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
  const std::vector<std::string> words = absl::StrSplit(std::string(rule), ':');
  const auto kind = static_cast<MoveKind>(ParseChoice(words[0], kMoveKindNames, "deny"));
  if (words.size() != (kind == MoveKind::kPour ? 3 : 2)) {
    throw BadInput(fmt::format("deny: {} is not pour:FROM:TO, fill:JUG or empty:JUG", Quote(rule)));
  }
  const JugSet first = ParseJugs(words[1], jugs_, rule);
  const JugSet last = ParseJugs(words.back(), jugs_, rule);
  if (kind == MoveKind::kPour) ForEachJug(first, [&](int from) { targets_[from] &= ~last; });
  if (kind == MoveKind::kFill) targets_[kOutside] &= ~first;
  if (kind == MoveKind::kEmpty) drained_ &= ~first;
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
    if (Allows(flow)) return;
    std::string& name = names.emplace_back(kMoveKindNames.at(static_cast<size_t>(flow.kind())));
    for (const int side : {flow.from, flow.to}) {
      if (side != kOutside) name += {':', JugName(side)};
    }
  });
  return names;
}

}  // namespace decant
