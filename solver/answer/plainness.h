// The one test of whether an answer is plain. Only a plain answer is ever rejected, since a fault
// in any other may lie in the way it was read.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "answer/sentence.h"
#include "model/model.h"

namespace decant::answer {

class Plainness {
 public:
  Plainness(const Model& model, const VerifyOptions& options) : model_(model), options_(options) {}

  void Add(const Sentence& sentence);

  // The first reason why the answer is not plain, such as "line 3 is prose". Empty if it is plain.
  const std::string& objection() const { return objection_; }
  void Object(int64_t line, std::string_view why);

 private:
  // The moves of a plan, or its states. An item is a numbered step or, without numbers, a line.
  struct Series {
    int64_t item = -1;
    int64_t items = 0;
    int64_t steps_in_item = 0;
    bool has_long_item = false;
    bool follows_pause = false;
    std::optional<bool> is_spaced{};
  };

  bool MayNameTwoJugs(std::span<const int64_t> state, std::string_view text) const;
  void AddToList(const Sentence& sentence);
  void AddSteps(Series& series, int64_t steps, int64_t most_in_item, int64_t line);

  const Model& model_;
  const VerifyOptions& options_;
  std::string objection_;
  std::optional<int64_t> label_;
  std::string heading_;
  std::optional<std::string> first_heading_;
  Series moves_;
  Series states_;
};

}  // namespace decant::answer
