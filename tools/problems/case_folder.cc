#include "problems/case_folder.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <optional>

#include "base/failure.h"
#include "base/text.h"
#include "fmt/format.h"

namespace decant::problems {
namespace {

constexpr const char* kRecordName = ".decant-cases";

std::string CaseFileName(int64_t number, std::string_view extension) {
  return fmt::format("{:03}.{}", number, extension);
}

// FNV-1a. Carriage returns are left out, since Git may add them to a checkout.
uint64_t ChecksumOf(std::string_view text) {
  uint64_t checksum = 0xcbf29ce484222325;
  for (const char byte : text) {
    if (byte != '\r') checksum = (checksum ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  }
  return checksum;
}

std::string RecordLine(const std::string& name, std::string_view text) {
  return fmt::format("{} {:016x}", name, ChecksumOf(text));
}

// Nothing if there is no such file.
std::optional<std::string> RecordLineOfFile(const std::filesystem::path& path) {
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored))
    return std::nullopt;
  std::ifstream file(path, std::ios::binary);
  return RecordLine(path.filename(), std::string(std::istreambuf_iterator<char>(file), {}));
}

Failure InTheWay(const std::filesystem::path& path, std::string_view why) {
  return BadInput(
      fmt::format("{} {}; move it away, or choose another folder", Quote(path.string()), why));
}

}  // namespace

CaseFolder::CaseFolder(const std::string& folder)
    : folder_(folder), drafts_({}), record_of_both_(drafts_.Open(folder_.PathOf(kRecordName))) {
  std::ifstream old_record(folder_.PathOf(kRecordName));
  for (std::string line; std::getline(old_record, line);)
    recorded_[std::strtoll(line.c_str(), nullptr, 10)].push_back(ChecksumOf(Trim(line)));
}

bool CaseFolder::TakeOver(int64_t number, const std::string& name, bool is_same_case) {
  const std::filesystem::path path = folder_.PathOf(name);
  const std::optional<std::string> found = RecordLineOfFile(path);
  if (!found) return false;
  if (!recorded_.contains(number)) {
    if (!is_same_case) throw InTheWay(path, "would be replaced, and decant has no record of it");
  } else if (std::ranges::count(recorded_[number], ChecksumOf(*found)) == 0) {
    throw InTheWay(path, "has changed since decant wrote it");
  }
  record_of_both_.Write(*found + "\n");
  return true;
}

void CaseFolder::Add(std::string_view input, std::string_view answer) {
  ++cases_;
  // Where the record is missing, a case is known by its input: it is the very case to be written.
  const std::string input_name = CaseFileName(cases_, "in");
  const bool is_same_case =
      RecordLineOfFile(folder_.PathOf(input_name)) == RecordLine(input_name, input);
  const auto write = [&](const std::string& name, std::string_view text) {
    TakeOver(cases_, name, is_same_case);
    drafts_.Write(folder_.PathOf(name), text);
    const std::string line = RecordLine(name, text) + "\n";
    record_of_both_.Write(line);
    new_record_ += line;
  };
  write(input_name, input);
  write(CaseFileName(cases_, "ans"), answer);
}

void CaseFolder::Commit() {
  const std::filesystem::path next = folder_.PathOf(CaseFileName(cases_ + 1, "in"));
  if (recorded_.empty() && RecordLineOfFile(next))
    throw InTheWay(next, "seems to be part of another set, of which decant has no record");
  for (const auto& [number, checksums] : recorded_) {
    if (number <= cases_) continue;
    for (const char* extension : {"in", "ans"}) {
      const std::string name = CaseFileName(number, extension);
      if (TakeOver(number, name, /*is_same_case=*/false)) drafts_.Remove(folder_.PathOf(name));
    }
  }
  record_of_both_.Close();
  drafts_.Write(folder_.PathOf(kRecordName), new_record_);
  drafts_.Commit();
}

}  // namespace decant::problems
