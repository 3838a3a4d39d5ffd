#include "answer/pattern.h"

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "base/digest.h"

namespace decant::answer {
namespace {

bool IsSpace(char byte) { return byte == ' ' || byte == '\n'; }

bool EndsSymbol(char byte) {
  return IsSpace(byte) || byte == '(' || byte == ')' || byte == '[' || byte == ']' || byte == '|' ||
         byte == '?' || byte == '*' || byte == '+';
}

// Takes it from the front of `rules`, and is empty at their end. A # begins a comment.
std::string_view TakeSymbol(std::string_view& rules) {
  while (!rules.empty() && (IsSpace(rules[0]) || rules[0] == '#'))
    rules.remove_prefix(rules[0] == '#' ? rules.find('\n') : 1);
  if (rules.empty()) return {};
  size_t size = 1;
  if (rules[0] == '\'') {
    size = rules.find('\'', 1) + 1;
  } else if (!EndsSymbol(rules[0])) {
    while (size < rules.size() && !EndsSymbol(rules[size])) ++size;
  }
  const std::string_view symbol = rules.substr(0, size);
  rules.remove_prefix(size);
  return symbol;
}

}  // namespace

// Kept between matches, since most take less time than an allocation.
struct Pattern::Scratch {
  // A call stays after it returns, because backtracking may enter it again.
  struct Call {
    const Instruction* return_to;
    size_t caller, first_fork;
  };
  struct Branch {
    const Instruction* instruction;
    size_t place, call, calls, captures;
  };
  std::vector<Call> calls;
  std::vector<Branch> branches;
  std::vector<uint64_t> visited;  // A bit for each place and fork.
  std::vector<size_t> touched;
};

// Answers say the same few things again and again, so recent results are kept.
const Matching& Pattern::Match(std::span<const Token> tokens) const {
  struct Recent {
    const Pattern* pattern = nullptr;
    std::vector<Word> words;
    Matching matching;
  };
  thread_local std::vector<std::unique_ptr<Recent>> cache(2048);
  uint64_t hash = forks() + code_.size();
  for (const Token& token : tokens) hash = hash * 1'000'003 + token.word;
  std::unique_ptr<Recent>& entry = cache[Mix(hash) % cache.size()];
  if (!entry) entry = std::make_unique<Recent>();
  Recent& recent = *entry;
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
  static constexpr Instruction kLast{kEnd};
  if (tokens.size() > kMostTokens) return false;
  thread_local Scratch scratch;
  auto& [calls, branches, visited, touched] = scratch;
  for (const size_t block : touched) visited[block] = 0;
  touched.clear();
  branches.clear();
  calls.assign({{&kLast, 0, 0}});
  visited.resize(std::max(visited.size(), (tokens.size() + 1) * forks() / 64 + 1));

  const Instruction* at = code_.data();
  size_t place = 0;
  size_t call = 0;
  const auto fits = [&](const Instruction& instruction) {
    return place < tokens.size() && (*instruction.words)[tokens[place].word];
  };
  while (true) {
    const Instruction& instruction = *at++;
    bool goes_on = true;
    if (instruction.kind == kWord) {
      goes_on = fits(instruction);
      ++place;
    } else if (instruction.kind == kJump ||
               (instruction.kind == kFork && at->kind == kWord && !fits(*at))) {
      at = &instruction + instruction.argument;
    } else if (instruction.kind == kFork) {
      const size_t index = place * forks() + calls[call].first_fork + instruction.forks_before;
      uint64_t& block = visited[index / 64];
      const uint64_t bit = uint64_t{1} << index % 64;
      goes_on = (block & bit) == 0;
      if (block == 0) touched.push_back(index / 64);
      block |= bit;
      if (goes_on) {
        branches.push_back(
            {&instruction + instruction.argument, place, call, calls.size(), captures.size()});
      }
    } else if (instruction.kind == kCall) {
      calls.push_back({at, call, calls[call].first_fork + instruction.forks_before});
      call = calls.size() - 1;
      at = instruction.callee;
    } else if (instruction.kind == kReturn) {
      at = calls[call].return_to;
      call = calls[call].caller;
    } else if (instruction.kind == kAction) {
      captures.push_back({instruction.argument, place});
    } else if (instruction.kind == kNotWord) {
      goes_on = !fits(instruction);
    } else if (place == tokens.size()) {
      return true;
    } else {
      goes_on = false;
    }
    if (goes_on) continue;
    if (branches.empty()) return false;
    const Scratch::Branch& branch = branches.back();
    at = branch.instruction;
    place = branch.place;
    call = branch.call;
    calls.resize(branch.calls);
    captures.resize(branch.captures);
    branches.pop_back();
  }
}

Word PatternCompiler::Intern(std::string_view word) {
  return words_.try_emplace(word, first_word_ + words_.size()).first->second;
}

Word PatternCompiler::Find(std::string_view word) const {
  const auto known = words_.find(word);
  return known == words_.end() ? kUnknownWord : known->second;
}

void PatternCompiler::Define(std::string_view name, const WordSet& words) {
  AddRule(name, {{.kind = Instruction::Kind::kWord, .words = &sets_.emplace_back(words)}});
}

const Pattern& PatternCompiler::Rule(std::string_view name) const {
  const auto rule = rules_.find(name);
  if (rule == rules_.end()) throw std::logic_error("there is no rule " + std::string(name));
  return rule->second;
}

const WordSet& PatternCompiler::Set(std::string_view name) const {
  const Pattern& rule = Rule(name);
  if (!rule.is_set()) throw std::logic_error(std::string(name) + " is not a set of words");
  return *rule.code_[0].words;
}

void PatternCompiler::AddTo(WordSet& words, std::string_view symbol) {
  if (absl::ascii_isupper(symbol[0])) {
    words |= Set(symbol);
  } else {
    words.set(Intern(symbol[0] == '\'' ? symbol.substr(1, symbol.size() - 2) : symbol));
  }
}

void PatternCompiler::Compile(std::string_view rules) {
  std::vector<std::string_view> symbols;  // A name, "=", and the rule so far.
  const auto add_rule = [&](size_t end) {
    AddRule(symbols[0], CompileRule(std::span(symbols).subspan(2, end - 2)));
    symbols.erase(symbols.begin(), symbols.begin() + static_cast<ptrdiff_t>(end));
  };
  for (std::string_view symbol; !(symbol = TakeSymbol(rules)).empty(); symbols.push_back(symbol)) {
    if (symbol == "=" && symbols.size() > 1) add_rule(symbols.size() - 1);
  }
  add_rule(symbols.size());
}

void PatternCompiler::AddRule(std::string_view name, Code code) {
  code.push_back({Instruction::Kind::kReturn});
  int32_t forks = 0;
  for (Instruction& instruction : code) {
    instruction.forks_before = forks;
    if (instruction.kind == Instruction::Kind::kFork) ++forks;
    if (instruction.kind == Instruction::Kind::kCall) forks += instruction.argument;
  }
  const auto [rule, is_new] = rules_.try_emplace(name);
  if (!is_new) throw std::logic_error("there are two rules named " + std::string(name));
  rule->second.code_ = std::move(code);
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
  code.reserve(symbols.size());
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
        code.push_back({.kind = kNotWord, .words = &Set(symbol->substr(1))});
      } else if (first == '@') {
        const auto action = std::ranges::find(actions_, symbol->substr(1));
        if (action == actions_.end()) throw std::logic_error("no action " + std::string(*symbol));
        code.push_back({kAction, static_cast<int32_t>(action - actions_.begin())});
      } else if (absl::ascii_isupper(first)) {
        const Pattern& rule = Rule(*symbol);
        const Instruction call{
            .kind = kCall, .argument = rule.forks(), .callee = rule.code_.data()};
        code.push_back(rule.is_set() ? rule.code_[0] : call);
      } else {
        WordSet& words = sets_.emplace_back();
        if (first != '[') AddTo(words, *symbol);
        while (first == '[' && *++symbol != "]") AddTo(words, *symbol);
        code.push_back({.kind = kWord, .words = &words});
      }
    }
  }
  close_group();
  return code;
}

}  // namespace decant::answer
