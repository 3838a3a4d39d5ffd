#include "base/json.h"

#include <iterator>
#include <limits>
#include <utility>
#include <vector>

#include "base/failure.h"
#include "fmt/format.h"

namespace decant {
namespace {

// Keys keep their order, at the price of a scan for each one added.
constexpr size_t kMostKeys = 1000;

// The library keeps a string, or the space before a token, whole.
constexpr size_t kLongestToken = size_t{2} << 20;

// Joins the library's parser to pieces of text on one side, and to a visitor on the other.
class JsonStream final : public nlohmann::json_sax<Json> {
 public:
  JsonStream(const std::function<std::string_view()>& next_piece, JsonVisitor& visitor)
      : next_piece_(next_piece), visitor_(visitor) {}

  void Run() { Json::sax_parse(Bytes{this}, Bytes{}, this); }

  bool null() override { return Scalar(nullptr); }
  bool boolean(bool value) override { return Scalar(value); }
  bool number_integer(int64_t value) override { return Scalar(value); }
  bool number_unsigned(uint64_t value) override { return Scalar(value); }
  bool string(std::string& value) override { return Scalar(std::move(value)); }
  bool binary(binary_t& /*value*/) override { return true; }
  bool start_object(size_t /*size*/) override { return Open(/*is_array=*/false); }
  bool start_array(size_t /*size*/) override { return Open(/*is_array=*/true); }
  bool end_object() override { return end_array(); }

  bool number_float(double value, const std::string& text) override {
    since_token_ = 0;
    visitor_.Float(value, text);
    return true;
  }

  bool end_array() override {
    --depth_;
    visitor_.Close();
    return true;
  }

  bool key(std::string& name) override {
    since_token_ = 0;
    visitor_.Key(name);
    return true;
  }

  bool parse_error(size_t /*position*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    const std::string_view what = error.what();
    throw BadInput(fmt::format("not valid JSON: {:.200}", what.substr(what.find("] ") + 2)));
  }

 private:
  struct Bytes {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char& operator*() const { return stream->piece_[0]; }
    Bytes& operator++() {
      stream->piece_.remove_prefix(1);
      return *this;
    }
    bool operator==(const Bytes& /*end*/) const {
      return stream->piece_.empty() && !stream->Refill();
    }

    JsonStream* stream = nullptr;
  };

  bool Refill() {
    piece_ = next_piece_();
    if (!piece_.empty() && since_token_ > kLongestToken)
      throw BadInput(
          fmt::format("a JSON value is longer than the limit of {} MiB", kLongestToken >> 20));
    since_token_ += piece_.size();
    // The library would take it for the end, and pass over the rest.
    if (piece_.find('\0') != std::string_view::npos)
      throw BadInput("not valid JSON: it holds a NUL byte");
    return !piece_.empty();
  }

  bool Scalar(const Json& value) {
    if (value.is_string() || value.is_number()) since_token_ = 0;
    visitor_.Scalar(value);
    return true;
  }

  bool Open(bool is_array) {
    if (++depth_ > kDeepestJson)
      throw BadInput(fmt::format("the JSON is nested more than {} deep", kDeepestJson));
    visitor_.Open(is_array);
    return true;
  }

  const std::function<std::string_view()>& next_piece_;
  JsonVisitor& visitor_;
  std::string_view piece_;
  size_t since_token_ = 0;
  int depth_ = 0;
};

// The library's parser with a callback takes quadratic time over an array of objects.
class TreeBuilder final : public JsonVisitor {
 public:
  explicit TreeBuilder(Json& root) : next_(&root) {}

  void Open(bool is_array) override {
    open_.push_back(&(Next() = is_array ? Json::array() : NewObject()));
  }
  void Close() override { open_.pop_back(); }
  void Scalar(const Json& value) override { Next() = value; }

  void Float(double value, const std::string& text) override {
    const bool is_exact =
        text.size() <= std::numeric_limits<double>::digits10 || Dump(value) == text;
    Next() = is_exact ? Json(value) : Json::binary({text.begin(), text.end()});
  }

  void Key(const std::string& name) override {
    Json& object = *open_.back();
    if (object.contains(name))
      throw BadInput(fmt::format("the key {} is given twice", Quote(name)));
    if (object.size() == kMostKeys)
      throw BadInput(fmt::format("an object has more than {} keys", kMostKeys));
    next_ = &object[name];
  }

 private:
  Json& Next() {
    return !open_.empty() && open_.back()->is_array() ? open_.back()->emplace_back() : *next_;
  }

  std::vector<Json*> open_;
  Json* next_;
};

std::string DumpByLibrary(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

// NOLINTNEXTLINE(misc-no-recursion): ParseJson bounds the depth.
std::string DumpWithLongNumbers(const Json& value) {
  if (value.is_binary()) return {value.get_binary().begin(), value.get_binary().end()};
  if (!value.is_structured()) return DumpByLibrary(value);
  std::string text;
  for (const auto& [key, item] : value.items()) {
    if (!text.empty()) text += ',';
    if (value.is_object()) text += DumpByLibrary(key) + ':';
    text += DumpWithLongNumbers(item);
  }
  return value.is_object() ? '{' + text + '}' : '[' + text + ']';
}

}  // namespace

void StreamJson(const std::function<std::string_view()>& next_piece, JsonVisitor& visitor) {
  JsonStream(next_piece, visitor).Run();
}

Json ParseJson(std::string_view text) {
  Json value;
  TreeBuilder builder(value);
  StreamJson([&] { return std::exchange(text, {}); }, builder);
  return value;
}

int64_t WholeNumberOf(const Json& value, std::string_view what, int64_t least, int64_t most) {
  if (value.is_number_unsigned() && value.get<uint64_t>() <= static_cast<uint64_t>(most) &&
      value.get<int64_t>() >= least)
    return value.get<int64_t>();
  if (value.is_string())
    throw BadInput(fmt::format("{}: {:.80} is in quotes, which makes it text; write a plain number",
                               what, Dump(value)));
  if (!IsNumber(value))
    throw BadInput(fmt::format("{}: {:.80} is not a number", what, Dump(value)));
  std::string text = Dump(value);
  // Data tools write whole numbers as 8.0.
  if (text.ends_with(".0")) text.resize(text.size() - 2);
  return ParseNumber(text, what, least, most);
}

const std::string& StringOf(const Json& value, std::string_view what) {
  if (!value.is_string())
    throw BadInput(fmt::format("{}: {:.80} is not a string", what, Dump(value)));
  return value.get_ref<const std::string&>();
}

bool BooleanOf(const Json& value, std::string_view what) {
  if (!value.is_boolean())
    throw BadInput(fmt::format("{}: {:.80} is not true or false", what, Dump(value)));
  return value.get<bool>();
}

Json NewObject() {
  constexpr size_t kUsualKeys = 8;
  Json object = Json::object();
  object.get_ref<Json::object_t&>().reserve(kUsualKeys);
  return object;
}

std::string Dump(const Json& value) {
  std::string text = DumpByLibrary(value);
  // The library prints the digits of a long number as an object that begins so.
  if (text.find(R"({"bytes":[)") != std::string::npos) text = DumpWithLongNumbers(value);
  return text;
}

}  // namespace decant
