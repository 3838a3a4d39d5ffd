// decant-check FILE... checks certificates from `decant solve --certificate`, and prints what each
// proves. It shares no code with decant. Build it with: c++ -std=c++20 -O2 decant_check.cc
//
// A certificate states a puzzle, a plan and a bound. The plan is replayed. To show that no plan
// costs less than the bound, it lists the states that a search from one end met, with their costs.
// Suppose that a cheaper plan exists, and follow it from that end. `Require` is called for its
// first state, and for every state one move from a listed one. It excuses only states that cannot
// be on such a plan, and insists that the others are listed at no higher cost. So by induction it
// is called for the plan's last state, which it rejects. docs/certificates.md has the format.
//
// A state is excused if it breaks an invariant, or if its cost and a heuristic's bound on the rest
// reach the bound. With `max_moves`, the moves are counted along with the cost, and a listed state
// stands only for what is no better in both. The scheme follows the idea of Mugdan, Christen and
// Eriksson, "Optimality Certificates for Classical Planning", ICAPS 2023.
#include <algorithm>
#include <charconv>
#include <cstdint>
#include <fstream>
#include <iostream>
#include <numeric>
#include <stdexcept>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace decant_check {

using Int = std::int64_t;
using State = std::vector<Int>;  // The amount in each jug. In a pattern it may be kAny.
using Row = std::vector<Int>;
using JugSet = std::uint32_t;  // A bit for each jug.

// Every number is read within a range that keeps the arithmetic on it from overflowing.
constexpr Int kMillion = 1'000'000;
constexpr Int kBillion = 1'000'000'000;
constexpr Int kHuge = kBillion * kMillion;
constexpr Int kHugeEntry = 100 * kHuge;  // Of a potential.
constexpr Int kLargest = kBillion * kBillion;
constexpr Int kInfinite = 4 * kLargest;
constexpr Int kAny = -1;
constexpr JugSet kAllJugs = ~JugSet{0};
constexpr int kOutside = -1;  // The tap and the drain.

inline Int Add(Int a, Int b) { return std::min(a + b, kInfinite); }
inline JugSet Only(int jug) { return JugSet{1} << jug; }
inline bool Has(JugSet jugs, int side) { return side != kOutside && (jugs & Only(side)) != 0; }

inline Int Sum(const State& state, JugSet jugs = kAllJugs) {
  Int sum = 0;
  for (int jug = 0; jug < std::ssize(state); ++jug) sum = Add(sum, Has(jugs, jug) ? state[jug] : 0);
  return sum;
}

inline bool Matches(const State& pattern, const State& state) {
  return std::ranges::equal(pattern, state, [](Int a, Int b) { return a == kAny || a == b; });
}

inline void Append(std::string& list, const std::string& item, const char* separator = ",") {
  list += list.empty() ? item : separator + item;
}

inline std::string Spell(const State& state) {
  std::string text;
  for (const Int n : state)
    Append(text, n == kAny ? "_" : n == kInfinite ? "\"inf\"" : std::to_string(n));
  return text;
}

struct Rejection : std::runtime_error {
  Rejection(Int line, const std::string& why)
      : std::runtime_error("line " + std::to_string(line) + ": " + why) {}
};

inline void Demand(bool holds, Int line, const char* why) {
  if (!holds) throw Rejection(line, why);
}

// A short file could otherwise ask for years of work. A step is one look at a state, a move or an
// entry of a table. All work takes steps, apart from reading, which the file's size limits.
struct Steps {
  void Spend(Int steps, Int line) { Demand((left -= steps) >= 0, line, "too much work to check"); }
  Int left = 20 * kBillion;
};

// ---- Words and numbers ----

class Reader {
 public:
  explicit Reader(std::istream& input) : input_(*input.rdbuf()) {
    for (const int byte_order_mark : {0xEF, 0xBB, 0xBF}) {
      if (input_.sgetc() == byte_order_mark) input_.sbumpc();
    }
    Advance();
    while (Accept("\n")) continue;
  }

  Int line() const { return line_; }
  bool AtANumber() const { return word_[0] >= '0' && word_[0] <= '9'; }
  bool AtEndOfLine() const { return word_.empty() || word_ == "\n"; }

  void Demand(bool holds, std::string_view why) const {
    if (!holds) throw Rejection(line_, word_.empty() ? "the file is cut short" : std::string(why));
  }

  bool Accept(std::string_view word) {
    if (word_ != word) return false;
    Advance();
    return true;
  }

  void Expect(const std::string& word) { Demand(Accept(word), "expected '" + word + "'"); }

  void EndLine() {
    Demand(Accept("\n"), "expected the end of the line");
    while (Accept("\n")) continue;
  }

  void EndFile() {
    while (Accept("\n")) continue;
    Demand(word_.empty(), "there is text after the end");
  }

  Int Number(Int least, Int most) {
    Int number = 0;
    const char* const end = word_.data() + word_.size();
    const auto [stop, error] = std::from_chars(word_.data(), end, number);
    if (error != std::errc() || stop != end || number < least || number > most)
      Demand(false, "expected a number from " + Spell({least}) + " to " + Spell({most}));
    Advance();
    return number;
  }

  Int NumberOrInf(Int least, Int most) { return Accept("inf") ? kInfinite : Number(least, most); }

 private:
  // Reads the next word. The end of a line is a word too.
  void Advance() {
    line_ += word_ == "\n" ? 1 : 0;
    word_.clear();
    for (int c = 0; word_ != "\n" && (c = input_.sgetc()) != EOF; input_.sbumpc(), ++bytes_) {
      if (bytes_ >= (256 << 20) || line_ > 5 * kMillion)
        throw Rejection(line_, "a certificate has at most 256 MiB and 5000000 lines");
      if (word_.size() > 30) throw Rejection(line_, "expected short words, in ASCII or UTF-8");
      const bool separates = c == ' ' || c == '\t' || c == '\r' || c == ',' || c == ':' || c == '=';
      const bool begins_a_word = c == '\n' || c == '+' || c == '/';  // As in 1+4/unit.
      if (!word_.empty() && (separates || begins_a_word || word_[0] == '+')) return;
      if (!separates) word_ += static_cast<char>(c);
    }
  }

  std::streambuf& input_;
  std::string word_;
  Int line_ = 1;
  Int bytes_ = 0;
};

// ---- The puzzle and its rules ----

struct Move {
  // No certificate can claim a cost above kLargest, so all those may count as the same.
  Int Cost(Int amount) const {
    const bool fits = static_cast<double>(price_per_unit) * static_cast<double>(amount) < 2e18;
    return fits ? price + price_per_unit * amount : 2 * kLargest;
  }
  void Make(State& state, Int amount) const {
    if (from != kOutside) state[from] -= amount;
    if (to != kOutside) state[to] += amount;
  }
  int kind() const { return from == kOutside ? 1 : to == kOutside ? 2 : 0; }  // In kKinds.

  int from = kOutside;
  int to = kOutside;
  Int price = 0;
  Int price_per_unit = 0;
};
constexpr const char* kKinds[] = {"pour", "fill", "empty"};

// The moves that a denial or a price is for.
struct Selector {
  bool Selects(const Move& move) const {
    return move.kind() == kind && (from == kOutside || from == move.from) &&
           (to == kOutside || to == move.to);
  }

  int kind = 0;
  int from = kOutside;  // Here kOutside stands for any jug.
  int to = kOutside;
  std::string text;
};

// One alternative of the goal. All three parts must hold.
struct Goal {
  State pattern;
  State amounts{};  // Each in a different jug. Sorted, smallest first.
  Int total = kAny;
};

class Puzzle {
 public:
  Puzzle(Reader& in, Steps& steps) {
    for (in.Expect("capacities"); capacities.empty() || !in.AtEndOfLine(); ++jugs) {
      in.Demand(jugs < 26, "a puzzle has at most 26 jugs");
      capacities.push_back(in.NumberOrInf(0, kBillion));
    }
    in.EndLine();
    json = "{\"capacities\":[" + Spell(capacities) + "]";
    ReadMoves(in);
    in.Expect("start");
    start = ReadState(in, kBillion);
    in.EndLine();
    json += ",\"start\":[" + Spell(start) + "]";
    std::string text;
    for (; in.Accept("goal"); in.EndLine()) Append(text, ReadGoal(in), "|");
    in.Demand(!text.empty(), "expected 'goal'");
    json += ",\"goal\":\"" + text + "\"";
    for (text = ""; in.Accept("forbid"); in.EndLine()) {
      Append(text, '"' + Spell(forbidden.emplace_back(ReadPattern(in))) + '"');
      in.Demand(!Matches(forbidden.back(), start), "the start is forbidden");
    }
    if (!text.empty()) json += ",\"forbid\":[" + text + "]";
    for (text = ""; in.Accept("deny"); in.EndLine()) {
      steps.Spend(std::ssize(moves), in.line());
      const Selector denied = ReadSelector(in, /*may_omit_jugs=*/false);
      std::erase_if(moves, [&](const Move& move) { return denied.Selects(move); });
      Append(text, '"' + denied.text + '"');
    }
    if (!text.empty()) json += ",\"deny\":[" + text + "]";
    if (in.Accept("max_moves")) {
      max_moves = in.Number(0, kLargest);
      in.EndLine();
      json += ",\"max_moves\":" + std::to_string(max_moves);
    }
    in.Expect("cost");
    json += ",\"cost\":\"" + ReadCost(in, steps) + "\"}";
    in.EndLine();
  }

  // A move goes on until its source is empty or its target is full. It is legal if this is not 0.
  Int Amount(const Move& move, const State& state) const {
    return std::min(move.from == kOutside ? kInfinite : state[move.from],
                    move.to == kOutside ? kInfinite : capacities[move.to] - state[move.to]);
  }

  bool IsForbidden(const State& state) const {
    return std::ranges::any_of(forbidden, [&](const State& bad) { return Matches(bad, state); });
  }

  bool IsGoal(const State& state, Steps& steps, Int line) const {
    return std::ranges::any_of(goals, [&](const Goal& goal) {
      steps.Spend(1, line);
      for (const Int amount : goal.amounts) {
        if (std::ranges::count(state, amount) < std::ranges::count(goal.amounts, amount))
          return false;
        steps.Spend(1, line);
      }
      return Matches(goal.pattern, state) && (goal.total == kAny || goal.total == Sum(state));
    });
  }

  State ReadState(Reader& in, Int most = kHuge) const {
    State state(jugs);
    for (int jug = 0; jug < jugs; ++jug) state[jug] = in.Number(0, std::min(capacities[jug], most));
    return state;
  }

  int jugs = 0;
  State capacities;
  std::vector<Move> moves;
  State start;
  std::vector<Goal> goals;
  std::vector<State> forbidden;
  Int max_moves = kInfinite;
  std::string json;

 private:
  State ReadPattern(Reader& in) const {
    State pattern(jugs);
    for (Int& amount : pattern) amount = in.Accept("_") ? kAny : in.Number(0, kLargest);
    return pattern;
  }

  void ReadMoves(Reader& in) {
    std::string names;
    in.Expect("moves");
    for (int kind = 0; kind < 3; ++kind) {
      if (!in.Accept(kKinds[kind])) continue;
      Append(names, '"' + std::string(kKinds[kind]) + '"');
      for (Move move; move.from < jugs; ++move.from) {
        for (move.to = kOutside; move.to < jugs; ++move.to) {
          if (move.from == move.to || move.kind() != kind) continue;
          if (move.from != kOutside || capacities[move.to] != kInfinite) moves.push_back(move);
        }
      }
    }
    in.EndLine();
    json += ",\"moves\":[" + names + "]";
  }

  std::string ReadGoal(Reader& in) {
    Goal& goal = goals.emplace_back(Goal{State(jugs, kAny)});
    if (in.Accept("total")) return "total:" + std::to_string(goal.total = in.Number(0, kLargest));
    if (in.Accept("split")) {
      const Int parts = in.Number(1, kLargest);
      goal.amounts.assign(std::min<Int>(parts, jugs), Sum(start) / parts);
      if (parts > jugs || Sum(start) % parts != 0) goals.pop_back();  // No state meets it.
      return "split:" + std::to_string(parts);
    }
    if (!in.Accept("any")) return Spell(goal.pattern = ReadPattern(in));
    while (goal.amounts.empty() || !in.AtEndOfLine())
      goal.amounts.push_back(in.Number(0, kLargest));
    std::string text = "any:" + Spell(goal.amounts);
    std::ranges::sort(goal.amounts);
    if (std::ssize(goal.amounts) > jugs) goals.pop_back();
    return text;
  }

  Selector ReadSelector(Reader& in, bool may_omit_jugs) const {
    Selector selector;
    selector.kind = in.Accept("fill") ? 1 : in.Accept("empty") ? 2 : 0;
    if (selector.kind == 0) in.Expect("pour");
    selector.text = kKinds[selector.kind];
    if (may_omit_jugs && in.AtANumber()) return selector;
    const auto read_jug = [&] {
      for (int jug = kOutside; jug < jugs; ++jug) {
        const std::string name(1, jug == kOutside ? '_' : static_cast<char>('A' + jug));
        if (!in.Accept(name)) continue;
        selector.text += ":" + name;
        return jug;
      }
      throw Rejection(in.line(), "expected a jug's letter, or _");
    };
    if (selector.kind != 1) selector.from = read_jug();
    if (selector.kind != 2) selector.to = read_jug();
    return selector;
  }

  // Reads 3, 4/unit or 3+4/unit into the move's prices, and returns it.
  static std::string ReadRate(Reader& in, Move& rate) {
    const Int first = in.Number(0, kMillion);
    if (in.Accept("/unit")) return std::to_string(rate.price_per_unit = first) + "/unit";
    const std::string text = std::to_string(rate.price = first);
    if (!in.Accept("+")) return text;
    rate.price_per_unit = in.Number(0, kMillion);
    in.Expect("/unit");
    return text + "+" + std::to_string(rate.price_per_unit) + "/unit";
  }

  // A move takes the entry that names the most of its jugs, and costs 1 if none selects it.
  std::string ReadPrices(Reader& in, Steps& steps) {
    std::vector<int> most_named(moves.size(), -1);
    std::vector<bool> is_tied(moves.size());
    for (Move& move : moves) move.price = 1;
    std::string text;
    while (text.empty() || !in.AtEndOfLine()) {
      steps.Spend(std::ssize(moves), in.line());
      const Selector selector = ReadSelector(in, /*may_omit_jugs=*/true);
      Move rate;
      Append(text, selector.text + "=" + ReadRate(in, rate));
      const int named = (selector.from != kOutside) + (selector.to != kOutside);
      for (size_t index = 0; index < moves.size(); ++index) {
        Move& move = moves[index];
        if (!selector.Selects(move) || named < most_named[index]) continue;
        const bool differs = move.price != rate.price || move.price_per_unit != rate.price_per_unit;
        is_tied[index] = named == most_named[index] && (is_tied[index] || differs);
        most_named[index] = named;
        move = {move.from, move.to, rate.price, rate.price_per_unit};
      }
    }
    in.Demand(std::count(is_tied.begin(), is_tied.end(), true) == 0, "a move has two prices");
    return text;
  }

  std::string ReadCost(Reader& in, Steps& steps) {
    for (const std::string name : {"moves", "poured", "drawn", "moved"}) {
      if (!in.Accept(name)) continue;
      for (Move& move : moves) {
        move.price = name == "moves";
        move.price_per_unit = name == "moved" || (name == "poured" && move.kind() == 0) ||
                              (name == "drawn" && move.kind() == 1);
      }
      return name;
    }
    return ReadPrices(in, steps);
  }
};

// Replays the plan, which gives the state after each move, and returns its cost.
inline Int ReplayPlan(Reader& in, const Puzzle& puzzle, Steps& steps) {
  State state = puzzle.start;
  State after;
  Int cost = 0;
  for (Int length = 1; in.Accept("plan"); in.EndLine(), ++length) {
    steps.Spend(std::ssize(puzzle.moves) + std::ssize(puzzle.forbidden), in.line());
    const State next = puzzle.ReadState(in);
    const auto move = std::ranges::find_if(puzzle.moves, [&](const Move& candidate) {
      after = state;
      candidate.Make(after, puzzle.Amount(candidate, state));
      return after == next && after != state;
    });
    in.Demand(move != puzzle.moves.end() && !puzzle.IsForbidden(next), "no legal move leads here");
    in.Demand(length <= puzzle.max_moves, "the plan is longer than max_moves");
    cost = Add(cost, move->Cost(puzzle.Amount(*move, state)));
    state = next;
  }
  in.Demand(puzzle.IsGoal(state, steps, in.line()), "the plan has ended, and not at a goal");
  return cost;
}

// ---- What is true of every state of every plan ----

struct Invariants {
  explicit Invariants(const Puzzle& of) : puzzle(of) {
    for (int jug = 0; jug < puzzle.jugs; ++jug) {
      if (puzzle.capacities[jug] != kInfinite) unit = std::gcd(unit, puzzle.capacities[jug]);
      unit = std::gcd(unit, puzzle.start[jug]);
    }
    unit = std::max<Int>(unit, 1);
    Int fill = 0;  // The most that one move can draw.
    for (const Move& move : puzzle.moves) {
      if (move.from == kOutside) fill = std::max(fill, puzzle.capacities[move.to]);
      if (move.to == kOutside) least_water = 0;
    }
    const bool is_bounded = fill == 0 || puzzle.max_moves <= 2000 * kBillion / fill;
    most_water = is_bounded ? most_water + fill * puzzle.max_moves : kInfinite;
  }

  Int Most(JugSet jugs) const { return std::min(Sum(puzzle.capacities, jugs), most_water); }

  bool CanHold(JugSet jugs, Int amount) const {
    return amount >= 0 && amount % unit == 0 && amount <= Most(jugs) &&
           least_water - amount <= Most(~jugs);
  }

  bool Allow(const State& pattern) const {
    JugSet named = 0;
    bool may_end_a_move = false;  // Every move leaves some jug empty or full.
    for (int jug = 0; jug < puzzle.jugs; ++jug) {
      const Int held = pattern[jug];
      const Int capacity = puzzle.capacities[jug];
      may_end_a_move |= capacity > 0 && (held == kAny || held == 0 || held == capacity);
      if (held == kAny) continue;
      if (held > capacity || held % unit != 0) return false;
      named |= Only(jug);
    }
    return (may_end_a_move || Matches(pattern, puzzle.start)) &&
           CanHold(named, Sum(pattern, named)) && !puzzle.IsForbidden(pattern);
  }

  bool Allow(const Goal& goal) const {
    Int jugs_needed = std::ssize(goal.amounts);
    for (const Int amount : goal.amounts) {
      const Int large =
          std::ranges::count_if(puzzle.capacities, [&](Int c) { return c >= amount; });
      if (amount % unit != 0 || large < jugs_needed--) return false;
    }
    return Sum(goal.amounts) <= most_water && Allow(goal.pattern) &&
           (goal.total == kAny || CanHold(kAllJugs, goal.total));
  }

  // A row of a table has an entry for each number of units that these jugs can hold.
  Row ReadRow(Reader& in, JugSet jugs, Int least, Int most) const {
    Row row;
    for (Int left = Most(jugs); left >= 0; left -= unit) row.push_back(in.NumberOrInf(least, most));
    in.EndLine();
    return row;
  }

  const Puzzle& puzzle;
  Int unit = 0;  // It divides every amount.
  Int least_water = Sum(puzzle.start);
  Int most_water = Sum(puzzle.start);
};

// ---- Two heuristics. Only a certificate that states one depends on it. ----

// A state's potential is the sum of an entry for each jug and one for the outside, which is taken
// to hold the water that the jugs could hold and do not. If no move raises it by more than `scale`
// times the move's cost, then neither does any plan. No plan reaches an infinite entry.
class Potential {
 public:
  Potential(Reader& in, const Invariants& invariants, Steps& steps) : unit_(invariants.unit) {
    const Puzzle& puzzle = invariants.puzzle;
    const Int line = in.line();
    scale_ = in.Number(1, kMillion);
    in.EndLine();
    for (int side = kOutside; side < puzzle.jugs; ++side)
      rows_.push_back(invariants.ReadRow(in, side == kOutside ? kAllJugs : Only(side), -kHugeEntry,
                                         kHugeEntry));
    const Int dearest = kLargest / scale_;  // This already allows every finite rise.
    at_start_ = Of(puzzle.start);
    Demand(at_start_ != kInfinite, line, "the potential is infinite at the start");
    for (const Move& move : puzzle.moves) {
      const Row& from = rows_[move.from + 1];
      const Row& to = rows_[move.to + 1];
      const Int capacity = move.to == kOutside ? kInfinite : puzzle.capacities[move.to] / unit_;
      steps.Spend(std::ssize(from) * std::ssize(to), line);
      for (Int x = 0; x < std::ssize(from); ++x) {
        for (Int y = 0; y < std::ssize(to) && from[x] != kInfinite; ++y) {
          const Int shifted = std::min(move.from == kOutside ? kInfinite : x, capacity - y);
          if (to[y] == kInfinite || shifted > x || y + shifted >= std::ssize(to)) continue;
          const Int rise = from[x - shifted] + to[y + shifted] - from[x] - to[y];
          Demand(rise <= scale_ * std::min(move.Cost(shifted * unit_), dearest), line,
                 "a move raises this potential too far");
        }
      }
    }
  }

  Int CostFromStart(const State& state) const {
    const Int value = Of(state);
    return value == kInfinite ? value : (value - at_start_ + scale_ - 1) / scale_;
  }

 private:
  Int Of(const State& state) const {
    Int outside = std::ssize(rows_[0]) - 1;
    Int value = 0;
    for (size_t jug = 0; jug < state.size(); ++jug) {
      const Int units = state[jug] / unit_;
      if ((outside -= units) < 0 || rows_[jug + 1][units] == kInfinite) return kInfinite;
      value += rows_[jug + 1][units];
    }
    return rows_[0][outside] == kInfinite ? kInfinite : value + rows_[0][outside];
  }

  Int unit_;
  Int scale_ = 1;
  Int at_start_ = 0;
  std::vector<Row> rows_;  // The outside's is first.
};

// An entry for each fact of the form "these jugs hold this much together". Every goal state has a
// fact whose entry is 0. If a fact holds after a move, one whose entry is at most 1 higher held
// before it. So a state is at least as many moves from a goal as the least entry of its facts.
class Sums {
 public:
  Sums(Reader& in, const Invariants& invariants, Steps& steps) : invariants_(invariants) {
    const Puzzle& puzzle = invariants.puzzle;
    const Int line = in.line();
    in.EndLine();
    for (JugSet jugs = 0; jugs < Only(puzzle.jugs); ++jugs)
      rows_.push_back(invariants.ReadRow(in, jugs, 0, kBillion));
    for (const Goal& goal : puzzle.goals) {
      steps.Spend((1 + std::ssize(goal.amounts)) * puzzle.jugs + std::ssize(puzzle.forbidden),
                  line);
      Demand(!invariants.Allow(goal) || IsZeroAt(goal), line, "these sums are not 0 at a goal");
    }
    // A move changes what a set holds only if it has just one end in the set. It leaves one end
    // empty or full, and with that jug added or taken out, the set holds what it held before.
    for (JugSet jugs = 0; jugs < rows_.size(); ++jugs) {
      steps.Spend(std::ssize(puzzle.moves) + 2 * std::ssize(rows_[jugs]) * puzzle.jugs, line);
      JugSet emptied = 0;
      JugSet filled = 0;
      for (const Move& move : puzzle.moves) {
        if (Has(jugs, move.from) == Has(jugs, move.to)) continue;
        if (move.from != kOutside) emptied |= Only(move.from);
        if (move.to != kOutside) filled |= Only(move.to);
      }
      for (int jug = 0; jug < puzzle.jugs; ++jug) {
        const Int full = puzzle.capacities[jug];
        if (Has(emptied, jug)) CheckFacts(jugs, jugs ^ Only(jug), 0, line);
        if (Has(filled, jug))
          CheckFacts(jugs, jugs ^ Only(jug), Has(jugs, jug) ? -full : full, line);
      }
    }
  }

  Int MovesToGoal(const State& state) const {
    Int least = kInfinite;
    for (JugSet jugs = 0; jugs < rows_.size(); ++jugs)
      least = std::min(least, rows_[jugs][Sum(state, jugs) / invariants_.unit]);
    return least;
  }

 private:
  bool IsAtMost(JugSet jugs, Int amount, Int most) const {
    return !invariants_.CanHold(jugs, amount) || rows_[jugs][amount / invariants_.unit] <= most;
  }

  bool IsZeroAt(const Goal& goal) const {
    bool is_zero = goal.total != kAny && IsAtMost(rows_.size() - 1, goal.total, 0);
    State zero_in_every_jug = goal.amounts;
    for (int jug = 0; jug < invariants_.puzzle.jugs; ++jug) {
      is_zero |= goal.pattern[jug] != kAny && IsAtMost(Only(jug), goal.pattern[jug], 0);
      std::erase_if(zero_in_every_jug, [&](Int amount) { return !IsAtMost(Only(jug), amount, 0); });
    }
    return is_zero || !zero_in_every_jug.empty();
  }

  // Whatever `jugs` hold after some move, `earlier` held that and `change` before it.
  void CheckFacts(JugSet jugs, JugSet earlier, Int change, Int line) const {
    for (Int units = 0, amount = 0; units < std::ssize(rows_[jugs]); amount += invariants_.unit) {
      const bool holds = IsAtMost(earlier, amount + change, rows_[jugs][units++] + 1);
      Demand(holds || !invariants_.CanHold(jugs, amount), line, "a move lowers these sums too far");
    }
  }

  const Invariants& invariants_;
  std::vector<Row> rows_;  // One for each set of jugs.
};

// ---- The proof that no plan costs less than a bound ----

class Proof {
 public:
  Proof(const Puzzle& puzzle, Int bound, Steps& steps)
      : puzzle_(puzzle), invariants_(puzzle), bound_(bound), steps_(steps), listed_(1) {
    for (const Move& move : puzzle.moves) least_price_ = std::min(least_price_, move.price);
  }

  void Check(Reader& in) {
    line_ = in.line();
    is_forward_ = in.Accept("forward");
    in.Demand(is_forward_ || in.Accept("backward"), "expected 'forward' or 'backward'");
    in.EndLine();
    while (is_forward_ && in.Accept("sums")) sums_.emplace_back(in, invariants_, steps_);
    while (!is_forward_ && in.Accept("potential"))
      potentials_.emplace_back(in, invariants_, steps_);
    std::vector<const std::pair<const State, Label>*> in_order;
    for (; in.Accept("state"); in.EndLine()) {
      State state = puzzle_.ReadState(in);
      Label label{.cost = in.Number(0, kLargest), .moves = 0, .line = in.line()};
      if (puzzle_.max_moves != kInfinite) label.moves = in.Number(0, kLargest);
      // A file could choose states whose hashes collide.
      steps_.Spend(static_cast<Int>(listed_.bucket_size(listed_.bucket(state))), in.line());
      in_order.push_back(&*listed_.emplace(std::move(state), label));
    }
    in.Expect("end");
    in.EndFile();
    is_forward_ ? Require(puzzle_.start, 0, 0) : RequireGoals();
    for (const auto* entry : in_order) RequireNeighbors(entry->first, entry->second);
  }

 private:
  struct Label {
    Int cost = 0;
    Int moves = 0;  // 0 unless the puzzle has max_moves.
    Int line = 0;
  };
  struct Hash {
    size_t operator()(const State& state) const {
      std::uint64_t hash = 0;
      for (const Int amount : state) hash = (hash ^ hash >> 32 ^ amount) * 0x9e3779b97f4a7c15;
      return hash;
    }
  };

  // The search has reached this state, at this cost and in this many moves.
  void Require(const State& state, Int cost, Int moves) {
    if (cost >= bound_ || moves > puzzle_.max_moves) return;
    for (const Potential& potential : potentials_) {
      steps_.Spend(1, line_);
      if (cost + potential.CostFromStart(state) >= bound_) return;
    }
    steps_.Spend(std::ssize(puzzle_.forbidden), line_);
    if (!invariants_.Allow(state)) return;
    for (const Sums& sums : sums_) {
      steps_.Spend(Int{puzzle_.jugs} << puzzle_.jugs, line_);
      const Int left = sums.MovesToGoal(state);
      if (left == kInfinite || cost + left * least_price_ >= bound_) return;
      if (moves + left > puzzle_.max_moves) return;
    }
    const bool ends_a_plan =
        is_forward_ ? puzzle_.IsGoal(state, steps_, line_) : state == puzzle_.start;
    Demand(!ends_a_plan, line_, "this leads to a plan that the claim says does not exist");
    const size_t bucket = listed_.bucket(state);
    for (auto entry = listed_.cbegin(bucket); entry != listed_.cend(bucket); ++entry) {
      steps_.Spend(1, line_);
      const auto& [listed, label] = *entry;
      if (label.cost <= cost && label.moves <= moves && listed == state) return;
    }
    throw Rejection(line_, Spell(state) + " must be listed at cost " + std::to_string(cost));
  }

  // Forward, a move shifts all that it can. Backward, it must have no more to shift, and it may
  // have shifted any amount that can be given back.
  void RequireNeighbors(State state, const Label& label) {
    line_ = label.line;
    if (label.moves >= puzzle_.max_moves) return;
    steps_.Spend(std::ssize(puzzle_.moves), line_);
    for (const Move& move : puzzle_.moves) {
      if (is_forward_ == (puzzle_.Amount(move, state) == 0)) continue;
      const Move step = is_forward_ ? move : Move{move.to, move.from};
      const Int most = puzzle_.Amount(step, state);
      if (!is_forward_) steps_.Spend(most / invariants_.unit, line_);
      for (Int amount = is_forward_ ? most : invariants_.unit; amount <= most;
           amount += invariants_.unit) {
        step.Make(state, amount);
        Require(state, label.cost + move.Cost(amount), label.moves + 1);
        step.Make(state, -amount);
      }
    }
  }

  // Each way to place a goal's amounts in the jugs must be impossible, or be a single state.
  void RequireGoals() {
    for (std::vector<Goal> pending = puzzle_.goals; !pending.empty();) {
      Goal goal = std::move(pending.back());
      pending.pop_back();
      steps_.Spend(100 + std::ssize(puzzle_.forbidden), line_);
      if (!invariants_.Allow(goal)) continue;
      if (goal.amounts.empty()) {
        Demand(std::ranges::count(goal.pattern, kAny) == 0, line_, "a goal is not a single state");
        Require(goal.pattern, 0, 0);
        continue;
      }
      const Int amount = goal.amounts.back();
      goal.amounts.pop_back();
      // Equal amounts are placed from right to left, so that no case comes up twice.
      for (int jug = 0; jug < puzzle_.jugs && goal.pattern[jug] != amount; ++jug) {
        if (goal.pattern[jug] == kAny) pending.emplace_back(goal).pattern[jug] = amount;
      }
    }
  }

  const Puzzle& puzzle_;
  const Invariants invariants_;
  const Int bound_;
  Steps& steps_;
  Int least_price_ = kMillion;
  bool is_forward_ = true;
  std::vector<Potential> potentials_;
  std::vector<Sums> sums_;
  std::unordered_multimap<State, Label, Hash> listed_;
  Int line_ = 0;  // The line that is being checked.
};

// Returns what the certificate proves, as JSON. Throws Rejection.
inline std::string Check(std::istream& input, Steps steps = {}) {
  Reader in(input);
  in.Demand(in.Accept("decant-certificate") && in.Accept("1"), "expected 'decant-certificate 1'");
  in.EndLine();
  Puzzle puzzle(in, steps);
  std::string claim = R"("status":"unsolvable")";
  Int bound = 0;
  const Int claim_line = in.line();
  in.Expect("claim");
  if (in.Accept("unsolvable")) {
    in.EndLine();
    // Prices cannot make a puzzle solvable, so this proof counts moves.
    for (Move& move : puzzle.moves) move = {move.from, move.to, 1, 0};
    bound = Add(puzzle.max_moves, 1);
  } else {
    const bool is_optimal = in.Accept("optimal");
    in.Demand(is_optimal || in.Accept("between"), "expected 'optimal', 'between' or 'unsolvable'");
    bound = in.Number(0, kLargest);
    const Int cost = is_optimal ? bound : in.Number(bound, kLargest);
    in.EndLine();
    if (ReplayPlan(in, puzzle, steps) != cost)
      throw Rejection(claim_line, "the plan has another cost");
    claim = R"("status":"solved","cost":)" + std::to_string(cost);
    if (bound < cost) claim += R"(,"optimal":false,"lower_bound":)" + std::to_string(bound);
  }
  Proof(puzzle, bound, steps).Check(in);
  return "{\"puzzle\":" + puzzle.json + "," + claim + "}";
}

}  // namespace decant_check

#ifndef DECANT_CHECK_WITHOUT_MAIN
#ifndef DECANT_VERSION
#define DECANT_VERSION "(built by hand)"
#endif

// Returns the exit code for this file alone.
static int CheckFile(const std::string& path) {
  try {
    std::ifstream file(path, std::ios::binary);
    if (path != "-" && !file) throw std::runtime_error("cannot open it");
    std::cout << decant_check::Check(path == "-" ? std::cin : file) << std::endl;
    if (!std::cout) throw std::runtime_error("cannot write to standard output");
    return 0;
  } catch (const decant_check::Rejection& rejection) {
    std::cerr << "decant-check: " << path << ": rejected: " << rejection.what() << '\n';
    return 1;
  } catch (const std::exception& error) {
    std::cerr << "decant-check: " << path << ": " << error.what() << '\n';
    return 2;
  }
}

int main(int argc, char** argv) {
  std::ios::sync_with_stdio(false);
  const std::string_view first = argc > 1 ? argv[1] : "--help";
  if (argc <= 2 && (first == "--help" || first == "--version")) {
    constexpr const char* kUsage =
        "Usage: decant-check FILE...\nChecks certificates from `decant solve --certificate FILE` "
        "or `decant batch --certificates FOLDER`.\nA FILE of - is standard input.\n";
    (argc == 2 ? std::cout : std::cerr)
        << (first == "--help" ? kUsage : "decant-check " DECANT_VERSION "\n");
    return argc == 2 ? 0 : 2;
  }
  int exit_code = 0;
  for (int word = 1; word < argc; ++word) exit_code = std::max(exit_code, CheckFile(argv[word]));
  return exit_code;
}
#endif
