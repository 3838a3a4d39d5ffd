// Splits a line of an answer into numbers, marks and words.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "io/answer/vocabulary.h"
#include "model/answer.h"

namespace decant {

struct Token {
  bool Is(auto... roles) const { return ((role == roles) || ...); }
  bool Has(Cues wanted) const { return (cues & wanted) != 0; }
  bool IsWord() const { return role > Role::kMention; }
  bool IsVerb() const { return Is(Role::kPour, Role::kFill, Role::kEmpty); }

  Role role = Role::kEnd;
  bool has_unit = false;                              // For a number.
  JugMention::Kind naming = JugMention::Kind::kNone;  // For a mention.
  Cues cues = 0;
  int64_t value = 0;
  std::string_view text{};
};

// Replaces the contents of `tokens`. Returns whether there are only numbers and marks.
bool Tokenize(std::string_view line, std::vector<Token>& tokens);

// A place among tokens. Before the first and after the last there is kEnd.
class Cursor {
 public:
  explicit Cursor(std::span<const Token> tokens) : tokens_(tokens) {}

  const Token& operator[](ptrdiff_t ahead) const {
    static constexpr Token kEnd;
    const auto index = static_cast<size_t>(at_ + ahead);
    return index < tokens_.size() ? tokens_[index] : kEnd;
  }
  bool Is(auto... roles) const { return (*this)[0].Is(roles...); }
  bool Accept(auto... roles) { return Is(roles...) && ++at_ > 0; }
  void SkipAny(auto... roles) {
    while (Is(roles...)) ++at_;
  }
  void Skip(ptrdiff_t count = 1) { at_ += count; }
  const Token& Take() {
    ++at_;
    return (*this)[-1];
  }
  ptrdiff_t at() const { return at_; }

  // Numbers with the same mark, or none, between them.
  struct Run {
    int64_t numbers = 0;
    ptrdiff_t tokens = 0;
  };
  Run RunAt(ptrdiff_t ahead = 0) const {
    Run run;
    int64_t mark = 0;
    for (ptrdiff_t next = ahead; (*this)[next].Is(Role::kNumber);) {
      run = {run.numbers + 1, ++next - ahead};
      const int64_t following = (*this)[next].Is(Role::kSeparator) ? (*this)[next++].value : ' ';
      if (mark != 0 && mark != following) break;
      mark = following;
    }
    return run;
  }

 private:
  std::span<const Token> tokens_;
  ptrdiff_t at_ = 0;
};

inline bool HasRole(std::span<const Token> tokens, auto... roles) {
  return std::ranges::any_of(tokens, [&](const Token& token) { return token.Is(roles...); });
}

inline Cues CuesOf(std::span<const Token> tokens) {
  Cues cues = 0;
  for (const Token& token : tokens) cues |= token.cues;
  return cues;
}

inline JugMention MentionOf(const Token& token) { return {token.naming, token.value}; }

}  // namespace decant
