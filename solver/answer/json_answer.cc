#include "answer/json_answer.h"

#include <algorithm>
#include <map>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "answer/record.h"
#include "base/failure.h"
#include "base/json.h"

namespace decant::answer {
namespace {

// Spells each step as a sentence. An object that is no step, such as the one around a plan, gives
// a sentence for each of its members.
class JsonSpeller final : public JsonVisitor {
 public:
  JsonSpeller(ProseReader& prose, const int64_t& line) : prose_(prose), line_(line) {}

  void Key(const std::string& name) override {
    if (ignored_depth_ > 0) return;
    constexpr size_t kMostNames = 1000;
    if (fields_.size() > kMostNames) fields_.clear();
    const auto [known, is_new] = fields_.try_emplace(name);
    if (is_new) known->second = FieldNamed(name, prose_.parser());
    name_ = name;
    field_ = known->second;
    Object& object = objects_.back();
    if (object.members.size() > kPieceOfALine) throw BadInput("an object is too long");
    if (Marks().verbs[Grammar().Find(name)] && !name.starts_with("move") &&
        !name.ends_with("ed")) {  // {"fill": "B"}
      object.step.Add(Field::kAction, name, name);
      field_ = Field::kJug;
    }
    // decant's own verdict comes with the proof in words.
    if (field_ == Field::kNote && Trim(object.members).starts_with("status = unsolvable"))
      field_ = Field::kIgnored;
    if (frames_.back().owns_object || frames_.back().field == Field::kPlan) object.members += '\n';
  }

  void Open(bool is_array) override {
    const bool is_member = !frames_.empty() && !frames_.back().is_array;
    if (ignored_depth_ > 0 || (is_member && field_ == Field::kIgnored)) {
      ++ignored_depth_;
      return;
    }
    const Field outer = frames_.empty() ? Field::kPlan : frames_.back().field;
    const Frame frame{is_array, is_member ? field_ : outer, name_, !is_array && !is_member};
    if (frame.field == Field::kPlan) {
      SayItems();
      prose_.MarkGap();
      if (is_member && is_array) BeginPlan();
    } else if (is_member && !is_array) {
      objects_.back().members += name_ + ": ";
    }
    if (frame.owns_object) objects_.emplace_back();
    frames_.push_back(frame);
  }

  void Close() override {
    if (ignored_depth_ > 0) {
      --ignored_depth_;
      return;
    }
    const Frame frame = std::move(frames_.back());
    frames_.pop_back();
    if (frame.owns_object) return SayObject();
    if (frame.field == Field::kPlan) return SayItems();
    // Numbers under "from" and "to" are states.
    const Field field = frame.field == Field::kFrom ? Field::kBefore
                        : frame.field == Field::kTo || frame.field == Field::kAmount ? Field::kState
                                                                                     : frame.field;
    if (!items_.empty()) Add(field, frame.name, "(" + std::exchange(items_, {}) + ")");
  }

  void Scalar(const Json& value) override {
    if (ignored_depth_ > 0) return;
    const std::string text = value.is_string() ? value.get<std::string>() : Dump(value);
    if (frames_.back().is_array) {
      // Numbers and single words may be the parts of one step, as in ["pour", "A", "B"].
      (items_ += items_.empty() ? "" : ", ") += text;
      const bool is_whole = text.find(' ') != std::string::npos || items_.size() > kPieceOfALine;
      if (is_whole && frames_.back().field == Field::kPlan) SayItems();
      if (items_.size() > kPieceOfALine) throw BadInput("a step is too long");
    } else if (field_ == Field::kPlan && value.is_string() &&
               !objects_.back().step.Has(Field::kAction)) {
      BeginPlan();
      Say(text);
    } else if (frames_.back().field == Field::kBefore) {
      Add(Field::kBefore, name_, name_ + " = " + text + ",");
    } else if (field_ != Field::kIgnored && (field_ == Field::kPlan || !value.is_null())) {
      Add(field_, name_, text);
    }
  }

 private:
  struct Frame {
    bool is_array;
    Field field;
    std::string name;
    bool owns_object;  // It is an object, and not the value of a key.
  };

  // Until an object ends it may be a step or not, so it is spelled both ways.
  struct Object {
    Record step;
    std::string members;  // A line for each.
    bool has_plan = false;
  };

  void Add(Field field, const std::string& name, const std::string& value) {
    Object& object = objects_.back();
    object.step.Add(field, name, value);
    object.members += field == Field::kNote ? value : name + " = " + value + " ";
  }

  void Say(const std::string& text) {
    for (const auto line : absl::StrSplit(text, '\n'))
      prose_.Read({line_, {line.data(), line.size()}});
  }

  void SayItems() {
    if (!items_.empty()) Say("(" + std::exchange(items_, {}) + ")");
  }

  void SayMembers(const std::string& members) {
    prose_.set_is_member(true);
    Say(members);
    prose_.set_is_member(false);
  }

  void BeginPlan() {
    SayMembers(std::exchange(objects_.back().members, {}));
    objects_.back().has_plan = true;
    prose_.Read({line_, "Plan:"});
  }

  void SayObject() {
    const Object object = std::move(objects_.back());
    objects_.pop_back();
    const Record& step = object.step;
    if (object.has_plan ||
        (frames_.empty() && !step.Has(Field::kAction) && step.Has(Field::kUnknown)))
      return SayMembers(object.members);
    step.ReadAsStep(line_, prose_);
  }

  ProseReader& prose_;
  const int64_t& line_;
  std::map<std::string, Field> fields_;
  std::vector<Frame> frames_;
  std::vector<Object> objects_;
  int ignored_depth_ = 0;
  std::string name_;
  Field field_ = Field::kUnknown;
  std::string items_;
};

// Finds where a value ends. Python's single quotes become double ones on the way.
class JsonExtent {
 public:
  std::string Take(std::string_view& text) {
    std::string taken;
    for (; !text.empty() && !is_closed(); text.remove_prefix(1)) {
      char byte = text[0];
      if (std::exchange(is_escaped_, false)) {
      } else if (quote_ == 0 ? byte == '"' || byte == '\'' : byte == quote_) {
        quote_ = quote_ == 0 ? byte : '\0';
        byte = '"';
      } else if (quote_ == 0) {
        depth_ += (byte == '[' || byte == '{' || byte == '(' ? 1 : 0) -
                  (byte == ']' || byte == '}' || byte == ')' ? 1 : 0);
        byte = byte == '(' ? '[' : byte == ')' ? ']' : absl::ascii_tolower(byte);
        has_begun_ = true;
      } else {
        is_escaped_ = byte == '\\';
      }
      taken += byte;
    }
    return taken;
  }
  bool is_closed() const { return has_begun_ && depth_ <= 0; }

 private:
  int64_t depth_ = 0;
  char quote_ = 0;
  bool is_escaped_ = false;
  bool has_begun_ = false;
};

}  // namespace

size_t FindJson(std::string_view line, std::string_view ahead) {
  constexpr std::string_view kOpenings = "[{ \t\n";
  for (size_t at = std::min(line.find('['), line.find('{')); at < line.size(); ++at) {
    if (line[at] != '[' && line[at] != '{') continue;
    const size_t first = line.find_first_not_of(kOpenings, at);
    if (first != std::string_view::npos) {
      if (line[first] == '"' || line[first] == '\'') return at;
      at = first;
      continue;
    }
    const size_t next = ahead.find_first_not_of(kOpenings);
    const char byte = next == std::string_view::npos ? '"' : ahead[next];
    const bool is_group = at > 0 && absl::ascii_isalpha(line[at - 1]);  // As in \boxed{
    const bool has_object = ahead.substr(0, next).find('{') != std::string_view::npos;
    return !is_group && (has_object || byte == '"' || byte == '\'' || absl::ascii_isdigit(byte))
               ? at
               : std::string_view::npos;
  }
  return std::string_view::npos;
}

void ReadJson(Line& line, Lines& lines, ProseReader& prose) {
  prose.set_structure_line(line.number);
  // The lines of decant's own lists, of which there may be millions, need no JSON parser.
  constexpr std::string_view kOwnLine = R"({"states":[)";
  if (line.text.starts_with(kOwnLine) && line.text.ends_with("]]}") &&
      line.text.find('"', kOwnLine.size()) == std::string_view::npos) {
    prose.Send({line.number}, {{.kind = Statement::Kind::kHeading}});
    prose.Read(
        {line.number, line.text.substr(kOwnLine.size(), line.text.size() - kOwnLine.size() - 1)});
    line.text = {};
    return prose.set_structure_line(0);
  }
  JsonExtent extent;
  std::string piece;
  const auto next_piece = [&]() -> std::string_view {
    if (extent.is_closed() || (!piece.empty() && !lines.Next(line))) return {};
    piece = extent.Take(line.text);
    if (!line.is_cut || piece.empty()) piece += '\n';
    return piece;
  };
  JsonSpeller speller(prose, line.number);
  try {
    StreamJson(next_piece, speller);
  } catch (const Failure& failure) {
    if (!failure.IsBadInput()) throw;
    prose.Send({line.number}, {}, failure.what());
    // The rest of it, as far as a blank line, is not read as something else.
    while (!extent.is_closed() && lines.Next(line) && !Trim(line.text).empty())
      extent.Take(line.text);
  }
  if (line.text.find('\0') != std::string_view::npos)
    prose.Send({line.number}, {}, "the JSON is followed by a NUL byte");
  prose.set_structure_line(0);
}

}  // namespace decant::answer
