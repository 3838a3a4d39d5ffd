// Accuracy and mean score, by group of replies and by the length of the optimal plan.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/json.h"
#include "decant/verify.h"

namespace decant::judge {

class Gradebook {
 public:
  // `group` is an object such as {"model":"small"}. A puzzle with no solution has no length.
  void Add(const Json& group, std::optional<int64_t> length, const VerifyResult& result);

  // For each group in the order first met: a row for each length, one for "none" if a puzzle has no
  // solution, and one for "all".
  Json Rows() const;
  std::string Table() const;

 private:
  struct Tally {
    int64_t replies = 0;
    int64_t accepted = 0;
    int64_t unreadable = 0;
    double total_score = 0;
  };

  struct Group {
    Json fields;
    std::map<int64_t, Tally> by_length{};
  };

  std::vector<Group> groups_;
  std::map<std::string, size_t> index_of_group_;
};

}  // namespace decant::judge
