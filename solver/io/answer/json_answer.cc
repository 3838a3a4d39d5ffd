#include "io/answer/json_answer.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "base/failure.h"
#include "base/json.h"
#include "base/text.h"
#include "fmt/format.h"
#include "io/answer/names.h"

namespace decant {
namespace {

// The first seven are the parts of a step, in the order in which they are spelled.
enum class JsonKey {
  kBefore,
  kVerb,
  kJug,
  kFrom,
  kTo,
  kAmount,
  kState,
  kPlan,
  kStatus,
  kCount,
  kRemark,
  kIgnored,
  kUnknown
};

// In lower case, and without underscores.
constexpr auto kJsonKeys = std::to_array<std::pair<JsonKey, const char*>>({
    {JsonKey::kBefore, "before statebefore fromstate previous prev"},
    {JsonKey::kVerb, "op action move operation type command kind instruction"},
    {JsonKey::kJug, "jug bucket container args arguments params parameters"},
    {JsonKey::kFrom, "from source src fromjug"},
    {JsonKey::kTo, "to target destination dest dst into tojug"},
    {JsonKey::kAmount, "amount volume quantity litres liters"},
    {JsonKey::kState,
     "state after stateafter tostate newstate nextstate resultingstate jugs buckets amounts levels "
     "contents"},
    {JsonKey::kPlan,
     "states moves steps actions operations plan path solution solutions sequence answer result"},
    {JsonKey::kStatus, "status error solvable possible feasible success solved found"},
    {JsonKey::kCount,
     "length cost count digest totalsteps nummoves numsteps totalmoves stepcount movecount "
     "minsteps"},
    {JsonKey::kRemark, "description explanation note text comment"},
    {JsonKey::kIgnored,
     "id optimal reason reasoning thought message complete stats shard capacities capacity goal "
     "start initial initialstate finalstate puzzle step"},
});

JsonKey UseOfKey(std::string name) {
  std::erase_if(name, [](char byte) { return byte == '_' || byte == ' '; });
  for (const auto& [use, keys] : kJsonKeys) {
    for (const auto key : absl::StrSplit(keys, ' ')) {
      if (key == Lower(name)) return use;
    }
  }
  return JsonKey::kUnknown;
}

bool IsVerb(std::string_view word) { return Token{LookUp(word).role}.IsVerb(); }

class JsonSpeller final : public JsonVisitor {
 public:
  JsonSpeller(const Model& model, Interpreter& interpreter, const int64_t& line)
      : model_(model), interpreter_(interpreter), line_(line) {}

  void Key(const std::string& name) override {
    if (ignored_ > 0) return;
    name_ = name;
    use_ = UseOfKey(name);
    if (use_ == JsonKey::kUnknown && IsVerb(name)) {  // {"fill": "B"}
      Part(JsonKey::kVerb) = name;
      use_ = JsonKey::kJug;
    }
  }

  void Open(bool is_array) override {
    const bool is_member = !frames_.empty() && !frames_.back().is_array;
    if (ignored_ > 0 || (is_member && use_ == JsonKey::kIgnored)) {
      ++ignored_;
      return;
    }
    if (is_member && is_array && use_ > JsonKey::kPlan)
      throw BadInput(fmt::format("cannot place the key {}", Quote(name_)));
    const JsonKey use = is_member ? use_ : frames_.empty() ? JsonKey::kPlan : frames_.back().use;
    if (is_member && is_array && use == JsonKey::kPlan) {
      has_lists_ = true;
      parts_ = {};
      frames_.push_back({true, use, /*retells=*/frames_.back().plans++ > 0});
    } else {
      frames_.push_back({is_array, use});
    }
  }

  void Close() override {
    if (ignored_ > 0) {
      --ignored_;
      return;
    }
    const Frame frame = frames_.back();
    frames_.pop_back();
    if (frame.is_array && frame.use != JsonKey::kPlan) {
      // A state, under whatever key.
      Part(frame.use == JsonKey::kBefore || frame.use == JsonKey::kFrom ? JsonKey::kBefore
           : frame.use == JsonKey::kVerb || frame.use == JsonKey::kJug  ? frame.use
                                                                        : JsonKey::kState) +=
          std::exchange(items_, {});
    } else if (frame.is_array) {
      if (!items_.empty()) SayStep(std::exchange(items_, {}), frames_.size());
    } else if (frames_.empty() || frames_.back().is_array) {
      SayRecord(frame.claims);
    } else {
      Claims().insert(Claims().end(), frame.claims.begin(), frame.claims.end());
    }
  }

  void Scalar(const Json& value) override {
    if (ignored_ > 0) return;
    const std::string text = value.is_string() ? value.get<std::string>() : Dump(value);
    if (frames_.back().is_array) return AddItem(text, value.is_string());
    if (value.is_null()) return use_ == JsonKey::kPlan ? Claims().push_back("none") : void();
    if (value.is_number() && (use_ == JsonKey::kUnknown || use_ == JsonKey::kJug) &&
        JugNamedBy(model_, name_)) {
      Part(frames_.back().use == JsonKey::kBefore ? JsonKey::kBefore : JsonKey::kState) +=
          fmt::format("{} = {}; ", name_, text);
    } else if (use_ == JsonKey::kCount || (use_ == JsonKey::kPlan && value.is_number())) {
      Claims().push_back(fmt::format("{} {}",
                                     name_ == "count" ? "solutions"
                                     : name_ == "cost" || name_ == "digest" || name_ == "answer"
                                         ? name_
                                         : "moves",
                                     text));
    } else if (use_ == JsonKey::kStatus || use_ == JsonKey::kPlan) {
      // "success": false may be a failure to find one.
      const bool denies = value == false && LookUp(name_).cues != 0 && Lower(name_) != "solved";
      if (value != "solved" && value != true && (name_ != "error" || value != false))
        Claims().push_back(denies ? "impossible" : value == false ? "failed" : text);
    } else if (use_ == JsonKey::kRemark) {
      remarks_ = {text};
    } else if (use_ == JsonKey::kUnknown && IsVerb(text)) {
      Part(JsonKey::kVerb) = text;  // A tool call's "name".
    } else if (use_ < JsonKey::kPlan && !(use_ == JsonKey::kVerb && value.is_number())) {
      Part(use_) = text;
    }
  }

 private:
  struct Frame {
    bool is_array;
    JsonKey use;
    bool retells = false;  // An object's second list, as "moves" after "states".
    bool has_begun = false;
    int plans = 0;
    std::vector<std::string> claims{};  // An object's, told after its steps.
  };

  std::vector<std::string>& Claims() {
    constexpr size_t kMostClaims = 1000;
    if (frames_.back().claims.size() + remarks_.size() > kMostClaims)
      throw BadInput("an object has too many keys");
    return frames_.back().claims;
  }
  std::string& Part(JsonKey key) { return parts_.at(static_cast<size_t>(key)); }

  // Numbers and single words make one step, as in ["pour", "A", "B"].
  void AddItem(const std::string& text, bool is_string) {
    const bool is_word = !is_string || std::ranges::all_of(text, absl::ascii_isalnum);
    const bool is_whole = !is_word || (is_string && items_.empty() && text.size() > 1 &&
                                       LookUp(text).role == Role::kUnknown);
    if (is_whole && frames_.back().use == JsonKey::kPlan) {
      if (!items_.empty()) SayStep(std::exchange(items_, {}), frames_.size());
      SayStep(text, frames_.size());
      // In text it might be a title, but a list of steps has none.
      if (is_word && !interpreter_.has_steps() && (LookUp(text).cues & ~cue::kProse) == 0)
        throw BadInput(fmt::format("cannot place {}", Quote(text)));
      return;
    }
    if (items_.size() > kPieceOfALine) throw BadInput("a list of numbers is too long to be a step");
    items_ += text + ' ';
  }

  // The list that holds a step is a plan.
  void SayStep(const std::string& text, size_t depth) {
    if (depth > 0 && !std::exchange(frames_[depth - 1].has_begun, true) &&
        frames_[depth - 1].is_array)
      interpreter_.BeginPlan(frames_[depth - 1].retells);
    interpreter_.Read(line_, text);
  }

  void SayRecord(std::vector<std::string> claims) {
    const auto part = [&](JsonKey key, std::string_view before) {
      return Part(key).empty() ? "" : fmt::format("{}{} ", before, Part(key));
    };
    // Beside a list of steps, "target" and "jugs" tell the puzzle.
    const bool is_step = !frames_.empty() || !has_lists_;
    const bool has_sides = !Part(JsonKey::kFrom).empty() && !Part(JsonKey::kTo).empty();
    std::string move = part(JsonKey::kVerb, "");
    if (move.empty() && has_sides) move = "pour ";
    if (move.empty() && !frames_.empty() && remarks_.empty() && Part(JsonKey::kState).empty() &&
        !(Part(JsonKey::kJug) + Part(JsonKey::kFrom) + Part(JsonKey::kTo)).empty())
      throw BadInput("a step names a jug, but no move");
    // A verb alone needs its jugs. A whole sentence has them.
    if (!move.empty() && move.find_first_of(" >(_") == move.size() - 1) {
      const bool is_fill = LookUp(Trim(move)).role == Role::kFill;
      move += part(JsonKey::kJug, "") + part(JsonKey::kFrom, is_fill && !has_sides ? "" : "from ") +
              part(JsonKey::kTo, has_sides || !Part(JsonKey::kJug).empty() ? "to " : "") +
              part(JsonKey::kAmount, "with ");
    }
    if (move.empty() && is_step && !frames_.empty() && !remarks_.empty()) move = remarks_[0];
    const std::string step = part(JsonKey::kBefore, "") + (move.empty() ? "" : "; " + move) +
                             part(JsonKey::kState, "; ");
    if (is_step && !step.empty()) SayStep(step, frames_.size());
    if (step.empty() && !interpreter_.has_steps())
      claims.insert(claims.end(), remarks_.begin(), remarks_.end());
    // A step's own "cost" or "status" is not the plan's.
    if (!step.empty() && !frames_.empty()) claims.clear();
    for (const std::string& claim : claims) {
      for (const auto line : absl::StrSplit(claim, '\n'))
        interpreter_.Read(line_, {line.data(), line.size()});
    }
    parts_ = {};
    remarks_.clear();
  }

  const Model& model_;
  Interpreter& interpreter_;
  const int64_t& line_;
  std::vector<Frame> frames_;
  bool has_lists_ = false;
  int ignored_ = 0;  // How deep within a value that does not matter.
  std::string name_;
  JsonKey use_ = JsonKey::kUnknown;
  std::string items_;
  std::array<std::string, static_cast<size_t>(JsonKey::kPlan)> parts_;
  std::vector<std::string> remarks_;
};

bool BeginsJson(const TextLine& line, AnswerLines& lines) {
  constexpr std::string_view kOpenings = "[{ \t";
  const std::string_view text = Trim(line.text);
  if (!text.starts_with('[') && !text.starts_with('{')) return false;
  const size_t first = text.find_first_not_of(kOpenings);
  if (first != std::string_view::npos)
    return text[first] == '"' || (line.is_cut && absl::ascii_isdigit(text[first]));
  // Tuples, a line each, are text.
  return lines.Peek() == nullptr || !Trim(lines.Peek()->text).starts_with('(');
}

// Tells where a JSON value ends.
class Nesting {
 public:
  bool IsClosedBy(std::string_view text) {
    for (const char byte : text) {
      if (std::exchange(is_escaped_, false)) continue;
      is_escaped_ = in_string_ && byte == '\\';
      in_string_ ^= byte == '"';
      if (!in_string_)
        depth_ += (byte == '[' || byte == '{' ? 1 : 0) - (byte == ']' || byte == '}' ? 1 : 0);
    }
    return depth_ <= 0;
  }

 private:
  int64_t depth_ = 0;
  bool in_string_ = false;
  bool is_escaped_ = false;
};

}  // namespace

bool ReadJsonAnswer(const Model& model, const TextLine& line, AnswerLines& lines,
                    Interpreter& interpreter) {
  // decant's own lists, which may be very long, need no JSON parser.
  constexpr std::string_view kOwnLine = R"({"states":[)";
  const std::string_view text = Trim(line.text);
  if (text.starts_with(kOwnLine) && text.ends_with("]]}") &&
      text.find('"', kOwnLine.size()) == std::string::npos) {
    interpreter.BeginPlan(/*retells=*/false);
    interpreter.Read(line.number, text.substr(kOwnLine.size(), text.size() - kOwnLine.size() - 2));
    return true;
  }
  if (!BeginsJson(line, lines)) return false;

  int64_t number = line.number;
  const TextLine* next = &line;
  Nesting nesting;
  std::string piece;
  const auto next_piece = [&]() -> std::string_view {
    if (!piece.empty()) next = nesting.IsClosedBy(piece) && !next->is_cut ? nullptr : lines.Take();
    if (next == nullptr || next->is_outside) {
      next = nullptr;
      return piece = "";
    }
    number = next->number;
    return piece = next->text + (next->is_cut ? "" : "\n");
  };
  JsonSpeller speller(model, interpreter, number);
  try {
    StreamJson(next_piece, speller);
  } catch (const Failure& failure) {
    if (!failure.IsBadInput()) throw;
    throw Unreadable(number, failure.what());
  }
  return true;
}

}  // namespace decant
