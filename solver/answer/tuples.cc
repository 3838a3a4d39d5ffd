#include "answer/tokens.h"

namespace decant::answer {
namespace {

class TupleFinder {
 public:
  TupleFinder(std::span<const Token> tokens, size_t jugs) : tokens_(tokens), jugs_(jugs) {}

  // The end of "(3, 2)" or "[3L; 2L]", if one begins here; else 0.
  size_t BracketedEnd(size_t at) const {
    if (WordAt(at++) != marks_.open) return 0;
    for (size_t jug = 0; jug < jugs_; ++jug) {
      if (at >= tokens_.size() || !IsNumber(tokens_[at++])) return 0;
      const Word next = WordAt(at);
      if (next == marks_.comma || next == marks_.semicolon || next == marks_.bar) ++at;
    }
    return WordAt(at) == marks_.close ? at + 1 : 0;
  }

  // The same for "3,2" or "3 2". In "8-0-0,3-5-0" the mark that binds more tightly wins.
  size_t BareEnd(size_t at, int binding_before) const {
    const int binding = Binding(at);
    if (binding <= binding_before) return 0;
    for (size_t jug = 1; jug < jugs_; ++jug, at = Next(at)) {
      if (Binding(at) != binding) return 0;
    }
    return Binding(at) < binding ? at + 1 : 0;
  }

  // How tightly the number here is joined to the next; 0 if it is not.
  int Binding(size_t at) const {
    if (!IsPlain(at)) return 0;
    if (IsPlain(at + 1)) return 2;
    if (!IsPlain(at + 2)) return 0;
    const Word mark = WordAt(at + 1);
    const bool is_tight = !tokens_[at + 1].follows_space && !tokens_[at + 2].follows_space;
    if (mark == marks_.slash || (mark == marks_.dash && is_tight)) return 4;
    if (mark == marks_.comma) return is_tight ? 3 : 1;
    return mark == marks_.bar ? 1 : 0;
  }

  // The numbers in "pour(2, 1)" and "jug 1" are names. With two jugs, "0/3" is a level and a size.
  bool IsNoState(size_t at) const {
    if (jugs_ == 2 && WordAt(at + 1) == marks_.slash) return true;
    size_t word = at - 1;
    while (WordAt(word) == marks_.open || WordAt(word) == marks_.comma) --word;
    return (jugs_ == 2 && marks_.pour_verbs[WordAt(word)]) ||
           (IsPlain(at) && marks_.nouns[WordAt(at - 1)]);
  }

 private:
  Word WordAt(size_t at) const { return at < tokens_.size() ? tokens_[at].word : kUnknownWord; }
  bool IsPlain(size_t at) const { return (WordAt(at) & ~kIsNegative) == kFirstNumber; }
  size_t Next(size_t at) const { return at + (IsPlain(at + 1) ? 1 : 2); }

  const Punctuation& marks_ = Marks();
  std::span<const Token> tokens_;
  size_t jugs_;
};

}  // namespace

void JoinTuples(std::span<const Token> tokens, int jugs, std::vector<Token>& joined,
                std::vector<int64_t>& amounts) {
  const TupleFinder finder(tokens, jugs);
  joined.clear();
  int binding_before = 0;
  for (size_t at = 0; at < tokens.size();) {
    const bool is_number = IsNumber(tokens[at]);
    // A number that binds as tightly as those after it may be a step's number, or a jug's.
    const size_t end = !is_number  ? finder.BracketedEnd(at)
                       : jugs == 1 ? 0
                                   : finder.BareEnd(at, std::max(0, binding_before - 1));
    joined.push_back(tokens[at]);
    if (end == 0 || finder.IsNoState(at)) {
      if (is_number) binding_before = finder.Binding(at);
      ++at;
      continue;
    }
    joined.back().word = kFirstTuple;
    joined.back().end = tokens[end - 1].end;
    joined.back().value = std::ssize(amounts);
    binding_before = finder.Binding(end - 1);
    for (; at < end; ++at) {
      if (IsNumber(tokens[at])) amounts.push_back(tokens[at].value);
    }
  }
}

}  // namespace decant::answer
