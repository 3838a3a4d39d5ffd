#include "formats/shards.h"

#include <algorithm>
#include <charconv>
#include <climits>

#include "base/failure.h"
#include "base/line_reader.h"
#include "fmt/format.h"
#include "formats/puzzle_json.h"

namespace decant {
namespace {

constexpr size_t kMostDigits = 1'000'000;
constexpr int64_t kMostNamed = 10;

const Json& Field(const Json& object, const char* key) {
  if (!object.contains(key))
    throw BadInput(fmt::format("it has no \"{}\", so it is not a shard's result", key));
  return object[key];
}

std::string CountOf(const Json& value) {
  const std::string& text = StringOf(value, "count");
  // A shard of partition 2 may have a negative count. A leading zero would be read as octal.
  const std::string digits = text.substr(text.starts_with('-') ? 1 : 0);
  const bool is_plain = !digits.empty() && text.size() < kMostDigits &&
                        (text == "0" || digits[0] != '0') &&
                        digits.find_first_not_of("0123456789") == std::string::npos;
  if (!is_plain) throw BadInput(fmt::format("count: {} is not a whole number", Quote(text)));
  return text;
}

uint64_t DigestOf(const Json& value) {
  const std::string& text = StringOf(value, "digest");
  uint64_t digest = 0;
  std::from_chars(text.data(), text.data() + text.size(), digest, 16);
  if (FormatDigest(digest) != Lower(text))
    throw BadInput(fmt::format("digest: {} is not 16 hex digits", Quote(text)));
  return digest;
}

ShardedRun RunOf(const Json& label) {
  return {StringOf(Field(label, "job"), "job"),
          StringOf(Field(label, "puzzle"), "puzzle"),
          BooleanOf(Field(label, "optimal"), "optimal"),
          BooleanOf(Field(label, "by_length"), "by_length"),
          WholeNumberOf(Field(label, "count"), "count", 1),
          WholeNumberOf(Field(label, "partition"), "partition")};
}

std::string Difference(const ShardedRun& run, const ShardedRun& other) {
  if (run.puzzle != other.puzzle)
    return fmt::format("another puzzle ({:?}, not {:?})", run.puzzle, other.puzzle);
  if (run.shards != other.shards)
    return fmt::format("a run of {} shards, not {}", run.shards, other.shards);
  if (run.partition != other.partition)
    return fmt::format("partition version {}, not {}", run.partition, other.partition);
  return "a run with another command, --optimal or --by-length";
}

// Keeps a result's own fields and its label, and hands on the counts by length: there may be
// millions.
class ResultReader final : public JsonVisitor {
 public:
  using AddLength = std::function<void(const std::string&, const Json&)>;

  explicit ResultReader(AddLength add_length) : add_length_(std::move(add_length)) {}

  void Open(bool is_array) override {
    if (keys_.empty() && is_array) throw BadInput("it is an array, so it is not a shard's result");
    if (!keys_.empty()) Scalar(is_array ? Json::array() : Json::object());
    keys_.emplace_back();
  }
  void Close() override { keys_.pop_back(); }
  void Key(const std::string& name) override { keys_.back() = name; }

  void Scalar(const Json& value) override {
    constexpr size_t kMostFields = 100;
    if (keys_.empty() || keys_.size() > 2 || keys_.back().empty()) return;
    if (keys_.size() == 2 && keys_[0] == "by_length") return add_length_(keys_[1], value);
    if (keys_.size() == 2 && keys_[0] != "shard") return;
    Json& object = keys_.size() == 1 ? result_ : result_["shard"];
    if (object.contains(keys_.back()))
      throw BadInput(fmt::format("the key {} is given twice", Quote(keys_.back())));
    if (object.size() == kMostFields) throw BadInput("it has too many fields for a shard's result");
    object[keys_.back()] = value;
  }

  bool is_unfinished() const { return !keys_.empty(); }
  const Json& result() const { return result_; }

 private:
  AddLength add_length_;
  std::vector<std::string> keys_;
  Json result_ = Json::object();
};

}  // namespace

Json ShardLabel(const ShardedRun& run, int index) {
  return {{"index", index},
          {"count", run.shards},
          {"job", run.job},
          {"puzzle", run.puzzle},
          {"optimal", run.optimal},
          {"by_length", run.by_length},
          {"partition", run.partition}};
}

void ShardMerger::Read(std::istream& stream, const std::string& name) {
  LineReader reader(stream, kPieceOfALine);
  Meter meter(budget_);
  bool is_whole = false;
  bool has_begun = false;
  for (std::string line; reader.NextPiece(line); reader.SkipRestOfLine(), meter.Tick()) {
    if (Trim(line).empty() || (!has_begun && IsTitle(line))) continue;
    has_begun = true;
    is_whole = !Trim(line).starts_with(R"({"states":)");
    if (!is_whole) continue;
    const std::string source = fmt::format("{}, line {}", name, reader.number());
    try {
      ResultReader result(
          [&](const std::string& length, const Json& count) { AddLength(length, count); });
      bool is_first = true;
      StreamJson(
          [&]() -> std::string_view {
            budget_.Check();
            const bool goes_on = reader.is_mid_line() || result.is_unfinished();
            if (!std::exchange(is_first, false) && !(goes_on && reader.NextPiece(line))) return {};
            if (!reader.is_mid_line()) line += '\n';
            return line;
          },
          result);
      is_whole = !result.result().contains("states");
      if (is_whole) Add(result.result(), source);
    } catch (const Failure& failure) {
      if (!failure.IsBadInput()) throw;
      const bool is_broken = std::string_view(failure.what()).starts_with("not valid JSON");
      throw BadInput(fmt::format(
          "{}: {}{}", source, is_broken ? "the result is cut short, or is " : "", failure.what()));
    }
  }
  if (!is_whole)
    throw BadInput(
        fmt::format("{} is cut short: it does not end with a shard's result in JSON", name));
}

void ShardMerger::AddLength(const std::string& length, const Json& count) {
  const std::string digits = CountOf(count);
  const auto [entry, is_new] =
      by_length_.try_emplace(ParseNumber(length, "by_length"),
                             LengthTotal{std::pmr::string(digits, &budget_), parts_.size()});
  if (is_new) return;
  LengthTotal& total = entry->second;
  if (std::exchange(total.shards_before, parts_.size()) == parts_.size())
    throw BadInput(fmt::format("the key {} is given twice", Quote(length)));
  total.count = mpz_class(mpz_class(total.count.c_str()) + mpz_class(digits)).get_str();
}

void ShardMerger::Add(const Json& result, const std::string& source) {
  const Json& label = Field(result, "shard");
  const ShardedRun run = RunOf(label);
  const int64_t index = WholeNumberOf(Field(label, "index"), "index", 1, run.shards);
  const std::string name = fmt::format("shard {}/{}", index, run.shards);
  if (run.job != "all" && run.job != "count")
    throw BadInput(fmt::format("job: {} is not all or count", Quote(run.job)));
  if (run_ && run != *run_)
    throw BadInput(fmt::format("{} is from {}", name, Difference(run, *run_)));
  run_ = run;
  if (Field(result, "status") != "partial" ||
      Field(result, run.job == "all" ? "complete" : "exact") != true) {
    throw BadInput(name + " was cut short; run it again");
  }
  if (parts_.contains(index))
    throw BadInput(fmt::format("{} is repeated; it is also at {}", name, parts_[index].source));

  Part part;
  part.source = source;
  part.count = CountOf(Field(result, "count"));
  if (part.count.starts_with('-') && (run.job == "all" || run.partition == 1))
    throw BadInput(fmt::format("count: {} is not a whole number", Quote(part.count)));
  if (run.job == "all") part.digest = DigestOf(Field(result, "digest"));
  if (result.contains("reason")) {
    part.proof.reason = StringOf(result["reason"], "reason");
    part.proof.message = StringOf(Field(result, "message"), "message");
  }
  if (run.by_length && !Field(result, "by_length").is_object())
    throw BadInput("by_length: it is not an object");
  parts_[index] = std::move(part);
}

const ShardedRun& ShardMerger::run() const {
  if (!run_) throw BadInput("no shard results were given");
  return *run_;
}

mpz_class ShardMerger::Total() const {
  mpz_class total;
  for (const auto& [index, part] : parts_) total += mpz_class(part.count);
  if (total < 0) throw BadInput("count: the shards add up to less than 0");
  return total;
}

Outcome ShardMerger::MergeOutcomes() const {
  const int64_t shards = run().shards;
  const int64_t missing = shards - std::ssize(parts_);
  if (missing > 0) {
    std::string names;
    for (int64_t index = 1, named = 0; named < std::min(missing, kMostNamed); ++index) {
      if (!parts_.contains(index))
        names += fmt::format("{}{}/{}", named++ == 0 ? "" : ", ", index, shards);
    }
    throw BadInput(fmt::format("{} missing: {}{}", Plural(missing, "shard"), names,
                               missing > kMostNamed ? ", ..." : ""));
  }
  Outcome outcome = parts_.begin()->second.proof;
  const bool is_empty = Total() == 0;
  if (is_empty == outcome.reason.empty())
    throw BadInput("the shards disagree on whether there is a solution");
  outcome.status = is_empty ? Status::kUnsolvable : Status::kSolved;
  return outcome;
}

ListResult ShardMerger::MergeLists() const {
  ListResult result{MergeOutcomes()};
  for (const auto& [index, part] : parts_) result.digest += part.digest;
  const mpz_class count = Total();
  if (count > ULONG_MAX) throw BadInput("the shards list more than 2^64 solutions");
  result.count = count.get_ui();
  result.complete = true;
  return result;
}

CountResult ShardMerger::MergeCounts() const {
  CountResult result;
  static_cast<Outcome&>(result) = MergeOutcomes();
  result.count = Total().get_str();
  result.exact = true;
  result.has_lengths = run().by_length;
  if (!result.has_lengths) return result;
  size_t bytes = 0;
  for (const auto& [length, total] : by_length_)
    bytes += sizeof(result.by_length[0]) + total.count.size();
  budget_.Require(static_cast<double>(bytes));
  result.by_length.reserve(by_length_.size());
  for (const auto& [length, total] : by_length_) {
    if (total.count.starts_with('-')) throw BadInput("by_length: the shards add up to less than 0");
    if (total.count != "0") result.by_length.emplace_back(length, total.count);
  }
  return result;
}

}  // namespace decant
