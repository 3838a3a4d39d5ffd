// A folder of numbered cases: 001.in, 001.ans, 002.in and so on.
//
// A new set replaces the whole of the last one. To tell its own files from the user's, decant lists
// them with their checksums in the folder's `.decant-cases`.
#pragma once

#include <cstdint>
#include <fstream>
#include <string>
#include <string_view>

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
  // Whether the old record lists one more file. Throws if that file has been changed.
  bool TakeRecorded(const std::string& name);

  files::WholeSet set_;
  std::ifstream old_record_;
  files::OutputFile record_;
  int64_t cases_ = 0;
};

}  // namespace decant::problems
