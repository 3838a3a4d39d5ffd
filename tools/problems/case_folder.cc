#include "problems/case_folder.h"

#include <filesystem>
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
std::string RecordLine(const std::string& name, std::string_view text) {
  uint64_t checksum = 0xcbf29ce484222325;
  for (const char byte : text) {
    if (byte != '\r') checksum = (checksum ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  }
  return fmt::format("{} {:016x}", name, checksum);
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
    : set_(folder, {}), old_record_(set_.PathOf(kRecordName)), record_(set_.Open(kRecordName)) {}

bool CaseFolder::TakeRecorded(const std::string& name) {
  std::string recorded;
  if (!std::getline(old_record_, recorded)) return false;
  if (const auto found = RecordLineOfFile(set_.PathOf(name)); found && *found != Trim(recorded))
    throw InTheWay(set_.PathOf(name), "has changed since decant wrote it");
  return true;
}

void CaseFolder::Add(std::string_view input, std::string_view answer) {
  ++cases_;
  // Where the record is missing, a case is known by its input: it is the very case to be written.
  const std::string input_name = CaseFileName(cases_, "in");
  const bool is_same_case =
      RecordLineOfFile(set_.PathOf(input_name)) == RecordLine(input_name, input);
  const auto write = [&](const std::string& name, std::string_view text) {
    if (!TakeRecorded(name) && !is_same_case && RecordLineOfFile(set_.PathOf(name)))
      throw InTheWay(set_.PathOf(name), "would be replaced, and decant has no record of it");
    set_.Write(name, text);
    record_.Write(RecordLine(name, text) + "\n");
  };
  write(input_name, input);
  write(CaseFileName(cases_, "ans"), answer);
}

void CaseFolder::Commit() {
  const std::filesystem::path next = set_.PathOf(CaseFileName(cases_ + 1, "in"));
  if (!old_record_.is_open() && RecordLineOfFile(next))
    throw InTheWay(next, "seems to be part of another set, of which decant has no record");
  for (int64_t number = cases_ + 1; old_record_; ++number) {
    for (const char* extension : {"in", "ans"}) {
      if (const std::string name = CaseFileName(number, extension); TakeRecorded(name))
        set_.Remove(name);
    }
  }
  record_.Close();
  set_.Commit();
}

}  // namespace decant::problems
