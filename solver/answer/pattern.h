// Regular expressions over words. A rule is written `Name = expression`, and may go on over
// indented lines. An expression is made of:
//
//   word  ','     that word or mark
//   Name          an earlier rule
//   [a b Name]    any one of these words, where Name is itself such a set
//   !Name         nothing, provided that no word of that set comes next
//   @action       nothing, but the place is reported to the caller
//   $             success, if no word is left
//   ( ) | ? * +   as usual. The earlier alternative and the longer repetition are preferred.
//
// Matching backtracks, but visits no place twice, so its time is linear in the number of words.
#pragma once

#include <bitset>
#include <cstdint>
#include <deque>
#include <span>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"

namespace decant::answer {

using Word = uint16_t;
using WordSet = std::bitset<2048>;

inline constexpr Word kUnknownWord = 0;
inline constexpr size_t kMostTokens = 255;  // In what a pattern can match.

struct Token {
  Word word = kUnknownWord;
  bool follows_space = false;
  uint32_t begin = 0;  // Its place in the text.
  uint32_t end = 0;
  int64_t value = 0;
};

struct Capture {
  int action;
  size_t place;  // How many tokens came before it.
};

struct Matching {
  explicit operator bool() const { return is_whole; }

  bool is_whole = false;  // Whether the pattern takes all of the tokens.
  std::vector<Capture> captures{};
};

class Pattern {
 public:
  // The result is valid until this thread's next match.
  const Matching& Match(std::span<const Token> tokens) const;

 private:
  friend class PatternCompiler;

  struct Instruction {
    enum class Kind : uint8_t { kWord, kNotWord, kFork, kJump, kAction, kCall, kReturn, kEnd };
    Kind kind;
    int32_t argument = 0;  // An action, the distance to the other branch, or the callee's forks.
    // The forks that come before it in its rule, if each call is counted as the rule that it calls.
    // That gives a number to each fork, for each chain of calls that can lead to it.
    int32_t forks_before = 0;
    const WordSet* words = nullptr;
    const Instruction* callee = nullptr;
  };
  struct Scratch;

  bool Run(std::span<const Token> tokens, std::vector<Capture>& captures) const;

  int32_t forks() const { return code_.back().forks_before; }
  bool is_set() const { return code_.size() == 2 && code_[0].kind == Instruction::Kind::kWord; }

  // It ends with kReturn. Rules are called and not copied, since the whole grammar is compiled at
  // each start of the program.
  std::vector<Instruction> code_;
};

// It owns the sets that its patterns use, but not the texts that it is given, which must outlive
// it. A faulty rule throws std::logic_error.
class PatternCompiler {
 public:
  // Words below `first_word` are the caller's own. An action is reported by its index.
  PatternCompiler(Word first_word, std::span<const std::string_view> actions)
      : first_word_(first_word), actions_(actions), words_(WordSet().size() - first_word) {}

  Word Intern(std::string_view word);
  Word Find(std::string_view word) const;
  void Define(std::string_view name, const WordSet& words);
  void Compile(std::string_view rules);

  const Pattern& Rule(std::string_view name) const;
  const WordSet& Set(std::string_view name) const;

 private:
  using Instruction = Pattern::Instruction;
  using Code = std::vector<Instruction>;

  void AddTo(WordSet& words, std::string_view symbol);
  void AddRule(std::string_view name, Code code);
  Code CompileRule(std::span<const std::string_view> symbols);

  Word first_word_;
  std::span<const std::string_view> actions_;
  absl::flat_hash_map<std::string_view, Word> words_;
  absl::flat_hash_map<std::string_view, Pattern> rules_;
  std::deque<WordSet> sets_;
};

}  // namespace decant::answer
