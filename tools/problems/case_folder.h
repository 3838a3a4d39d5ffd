// A folder of numbered cases: 001.in, 001.ans, 002.in and so on.
//
// A new set replaces the whole of the last one. To tell its own files from the user's, decant lists
// them with their checksums in the folder's `.decant-cases`. While files are being replaced, that
// record lists both sets, so that a run which is killed then can simply be repeated.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "files/whole_file.h"

namespace decant::problems {

// Its calls throw BadInput rather than destroy a user's file, or leave two sets mixed.
class CaseFolder {
 public:
  explicit CaseFolder(const std::string& folder);

  void Add(std::string_view input, std::string_view answer);
  // Until then, the folder is as it was.
  void Commit();

 private:
  // Whether the file is there. Throws if it may be the user's own.
  bool TakeOver(int64_t number, const std::string& name, bool is_same_case);

  files::LockedFolder folder_;
  files::Drafts drafts_;
  files::OutputFile record_of_both_;  // It is the first of the drafts to take its place.
  std::string new_record_;            // It is the last.
  // For each case of the old record, the checksums of its lines.
  std::map<int64_t, std::vector<uint64_t>> recorded_;
  int64_t cases_ = 0;
};

}  // namespace decant::problems
