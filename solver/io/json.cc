#include "io/json.h"

#include <set>
#include <vector>

#include "fmt/format.h"
#include "runtime/failure.h"

namespace decant {
namespace {

// Keys keep their order, at the price of a scan for each one added.
constexpr size_t kMostKeys = 1000;

// A pass of its own, since the library's parser with a callback takes quadratic time over an array
// of objects.
class Checker final : public nlohmann::json_sax<Json> {
 public:
  explicit Checker(size_t most_keys) : most_keys_(most_keys) {}

  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(int64_t /*value*/) override { return true; }
  bool number_unsigned(uint64_t /*value*/) override { return true; }
  bool number_float(double /*value*/, const std::string& /*text*/) override { return true; }
  bool string(std::string& /*value*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  bool start_object(size_t /*size*/) override { return Open(); }
  bool start_array(size_t /*size*/) override { return Open(); }
  bool end_object() override { return Close(); }
  bool end_array() override { return Close(); }

  bool key(std::string& name) override {
    if (!keys_.back().insert(name).second)
      throw BadInput(fmt::format("the key {} is given twice", Quote(name)));
    if (keys_.back().size() > most_keys_)
      throw BadInput(fmt::format("an object has more than {} keys", most_keys_));
    return true;
  }

  bool parse_error(size_t /*position*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    const std::string_view what = error.what();
    throw BadInput(fmt::format("not valid JSON: {:.200}", what.substr(what.find("] ") + 2)));
  }

 private:
  bool Open() {
    if (keys_.size() == kDeepestJson)
      throw BadInput(fmt::format("the JSON is nested more than {} deep", kDeepestJson));
    keys_.emplace_back();
    return true;
  }

  bool Close() {
    keys_.pop_back();
    return true;
  }

  size_t most_keys_;
  std::vector<std::set<std::string>> keys_;  // For each open object or array.
};

void Check(std::string_view text, size_t most_keys) {
  // The library would take it for the end, and pass over the rest.
  if (text.find('\0') != std::string_view::npos)
    throw BadInput("not valid JSON: it holds a NUL byte");
  Checker checker(most_keys);
  Json::sax_parse(text, &checker);
}

}  // namespace

Json ParseJson(std::string_view text) {
  Check(text, kMostKeys);
  return Json::parse(text);
}

Json ParseWideJson(std::string_view text) {
  Check(text, SIZE_MAX);
  return nlohmann::json::parse(text);
}

int64_t WholeNumberOf(const Json& value, std::string_view what, int64_t least, int64_t most) {
  if (value.is_string())
    throw BadInput(fmt::format("{}: {:.80} is in quotes, which makes it text; write a plain number",
                               what, Dump(value)));
  if (!value.is_number())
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

std::string Dump(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace decant
