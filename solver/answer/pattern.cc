#include "answer/pattern.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "absl/strings/ascii.h"
#include "base/digest.h"

namespace decant::answer {
namespace {

absl::string_view AsKey(std::string_view text) { return {text.data(), text.size()}; }

// Lines that begin with # are comments.
std::vector<std::string_view> SymbolsOf(std::string_view rules) {
  constexpr std::string_view kEnds = " \n()[]|?*+";
  std::vector<std::string_view> symbols;
  for (size_t at = 0; (at = rules.find_first_not_of(" \n", at)) != std::string_view::npos;) {
    const size_t end = rules[at] == '#'    ? rules.find('\n', at)
                       : rules[at] == '\'' ? rules.find('\'', at + 1) + 1
                                           : std::max(at + 1, rules.find_first_of(kEnds, at));
    if (rules[at] != '#') symbols.push_back(rules.substr(at, end - at));
    at = end;
  }
  return symbols;
}

// Kept between matches, since most take less time than an allocation.
struct MatchScratch {
  struct Branch {
    size_t instruction, place, captures;
  };
  std::vector<Branch> branches;
  std::vector<uint64_t> visited;  // A bit for each instruction and place.
  std::vector<size_t> touched;
};

}  // namespace

// Answers say the same few things again and again, so recent results are kept.
const Matching& Pattern::Match(std::span<const Token> tokens) const {
  struct Recent {
    const Pattern* pattern = nullptr;
    std::vector<Word> words;
    Matching matching;
  };
  thread_local std::vector<Recent> cache(2048);
  uint64_t hash = code_.size();
  for (const Token& token : tokens) hash = hash * 1'000'003 + token.word;
  Recent& recent = cache[Mix(hash) % cache.size()];
  if (recent.pattern != this || !std::ranges::equal(recent.words, tokens, {}, {}, &Token::word)) {
    recent = {};
    recent.matching.is_whole = Run(tokens, recent.matching.captures);
    for (const Token& token : tokens) recent.words.push_back(token.word);
    recent.pattern = this;
  }
  return recent.matching;
}

bool Pattern::Run(std::span<const Token> tokens, std::vector<Capture>& captures) const {
  using enum Instruction::Kind;
  constexpr size_t kBlocks = (kMostTokens + 1) / 64;
  if (tokens.size() > kMostTokens) return false;
  thread_local MatchScratch scratch;
  auto& [branches, visited, touched] = scratch;
  for (const size_t block : touched) visited[block] = 0;
  touched.clear();
  branches.clear();

  if (visited.size() < code_.size() * kBlocks) visited.resize(code_.size() * kBlocks);

  size_t at = 0;
  size_t place = 0;
  const auto fits = [&](const Instruction& instruction) {
    return place < tokens.size() && (*instruction.words)[tokens[place].word];
  };
  while (true) {
    const Instruction instruction = at < code_.size() ? code_[at] : Instruction{kEnd};
    bool goes_on = true;
    size_t step = 1;
    if (instruction.kind == kWord) {
      goes_on = fits(instruction);
      ++place;
    } else if (instruction.kind == kFork && code_[at + 1].kind == kWord && !fits(code_[at + 1])) {
      step = instruction.argument;
    } else if (instruction.kind == kFork) {
      const size_t block = at * kBlocks + place / 64;
      const uint64_t bit = uint64_t{1} << place % 64;
      goes_on = (visited[block] & bit) == 0;
      if (visited[block] == 0) touched.push_back(block);
      visited[block] |= bit;
      if (goes_on) branches.push_back({at + instruction.argument, place, captures.size()});
    } else if (instruction.kind == kJump) {
      step = instruction.argument;
    } else if (instruction.kind == kAction) {
      captures.push_back({instruction.argument, place});
    } else if (instruction.kind == kNotWord) {
      goes_on = !fits(instruction);
    } else if (place == tokens.size()) {
      return true;
    } else {
      goes_on = false;
    }
    at += step;
    if (goes_on) continue;
    if (branches.empty()) return false;
    at = branches.back().instruction;
    place = branches.back().place;
    captures.resize(branches.back().captures);
    branches.pop_back();
  }
}

Word PatternCompiler::Intern(std::string_view word) {
  return words_.try_emplace(AsKey(word), first_word_ + words_.size()).first->second;
}

Word PatternCompiler::Find(std::string_view word) const {
  const auto known = words_.find(AsKey(word));
  return known == words_.end() ? kUnknownWord : known->second;
}

void PatternCompiler::Define(std::string_view name, const WordSet& words) {
  rules_[AsKey(name)].code_ = {{Instruction::Kind::kWord, 0, &sets_.emplace_back(words)}};
}

const Pattern& PatternCompiler::Rule(std::string_view name) const {
  const auto rule = rules_.find(AsKey(name));
  if (rule == rules_.end()) throw std::logic_error("there is no rule " + std::string(name));
  return rule->second;
}

const WordSet& PatternCompiler::Set(std::string_view name) const {
  const Code& code = Rule(name).code_;
  if (code.size() != 1) throw std::logic_error(std::string(name) + " is not a set of words");
  return *code[0].words;
}

void PatternCompiler::AddTo(WordSet& words, std::string_view symbol) {
  if (absl::ascii_isupper(symbol[0])) {
    words |= Set(symbol);
  } else {
    words.set(Intern(symbol[0] == '\'' ? symbol.substr(1, symbol.size() - 2) : symbol));
  }
}

void PatternCompiler::Compile(std::string_view rules) {
  const std::vector<std::string_view> symbols = SymbolsOf(rules);
  for (auto name = symbols.begin(); name != symbols.end();) {
    const auto equals = std::find(name + 2, symbols.end(), "=");
    const auto next = equals == symbols.end() ? equals : equals - 1;
    Code code = CompileRule({name + 2, next});
    rules_[AsKey(*name)].code_ = std::move(code);
    name = next;
  }
}

PatternCompiler::Code PatternCompiler::CompileRule(std::span<const std::string_view> symbols) {
  using enum Instruction::Kind;
  // For each open bracket: where it and its last alternative begin, and the jumps to its end.
  struct Group {
    size_t begin, alternative;
    std::vector<size_t> jumps{};
  };
  std::vector<Group> groups = {{0, 0}};
  Code code;
  size_t term = 0;  // Where the last one begins.
  const auto distance = [&](size_t from) { return static_cast<int32_t>(code.size() - from); };
  const auto allow_skipping = [&](size_t from) {
    code.insert(code.begin() + static_cast<ptrdiff_t>(from), {kFork, distance(from) + 1});
  };
  const auto close_group = [&] {
    for (const size_t jump : groups.back().jumps) code[jump].argument = distance(jump);
    term = groups.back().begin;
    groups.pop_back();
  };
  for (auto symbol = symbols.begin(); symbol != symbols.end(); ++symbol) {
    const char first = symbol->front();
    if (first == '(') {
      groups.push_back({code.size(), code.size()});
    } else if (first == ')') {
      close_group();
    } else if (first == '|') {
      code.push_back({kJump});
      allow_skipping(groups.back().alternative);
      groups.back().jumps.push_back(code.size() - 1);
      groups.back().alternative = code.size();
    } else if (first == '?') {
      allow_skipping(term);
    } else if (first == '*') {
      code.push_back({kJump, -distance(term) - 1});
      allow_skipping(term);
    } else if (first == '+') {
      code.push_back({kFork, 2});
      code.push_back({kJump, -distance(term)});
    } else {
      term = code.size();
      if (first == '$') {
        code.push_back({kEnd});
      } else if (first == '!') {
        code.push_back({kNotWord, 0, &Set(symbol->substr(1))});
      } else if (first == '@') {
        const auto action = std::ranges::find(actions_, symbol->substr(1));
        if (action == actions_.end()) throw std::logic_error("no action " + std::string(*symbol));
        code.push_back({kAction, static_cast<int32_t>(action - actions_.begin())});
      } else if (absl::ascii_isupper(first)) {
        const Code& rule = Rule(*symbol).code_;
        code.insert(code.end(), rule.begin(), rule.end());
      } else {
        WordSet& words = sets_.emplace_back();
        if (first != '[') AddTo(words, *symbol);
        while (first == '[' && *++symbol != "]") AddTo(words, *symbol);
        code.push_back({kWord, 0, &words});
      }
    }
  }
  close_group();
  return code;
}

}  // namespace decant::answer
