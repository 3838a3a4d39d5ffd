#include "files/whole_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>

#include "absl/cleanup/cleanup.h"
#include "base/failure.h"
#include "base/text.h"
#include "fmt/format.h"

namespace decant::files {
namespace {

namespace fs = std::filesystem;

Failure WriteFailure(const std::string& name, int error = errno, std::string_view step = "") {
  return {Status::kError, "output",
          fmt::format("cannot write {}: {}{}", Quote(name), step,
                      std::generic_category().message(error))};
}

void RefuseEmptyPath(const std::string& path) {
  if (path.empty()) throw BadInput("the name of the output is empty; is a variable unset?");
}

// Such as /dev/fd/3, which is /proc/PID/fd/3.
bool NamesADescriptor(const fs::path& path) {
  std::error_code ignored;
  if (!fs::is_symlink(path, ignored)) return false;
  const std::string folder = fs::canonical(path.parent_path(), ignored);
  return folder.starts_with("/proc/") && folder.ends_with("/fd");
}

// Where a chain of links ends, even if nothing is there yet. The result names its folder.
fs::path FollowLinks(const std::string& name) {
  constexpr int kMostLinks = 40;
  fs::path path = fs::path(".") / name;
  std::error_code ignored;
  for (int links = 0;
       links < kMostLinks && fs::is_symlink(path, ignored) && !NamesADescriptor(path); ++links)
    path = path.parent_path() / fs::read_symlink(path, ignored);
  return path;
}

}  // namespace

OutputFile::OutputFile(int descriptor, std::string name)
    : name_(std::move(name)), file_(descriptor < 0 ? nullptr : fdopen(descriptor, "w")) {
  if (file_ == nullptr) throw WriteFailure(name_);
}

OutputFile::~OutputFile() {
  if (file_ != nullptr) std::fclose(file_);
}

void OutputFile::Write(std::string_view text) {
  if (!text.empty() && std::fwrite(text.data(), text.size(), 1, file_) != 1)
    throw WriteFailure(name_);
}

void OutputFile::Close() {
  if (std::fclose(std::exchange(file_, nullptr)) != 0) throw WriteFailure(name_);
}

Drafts::~Drafts() {
  std::error_code ignored;
  for (const auto& [parent, folder] : hidden_folders_) fs::remove_all(folder, ignored);
}

void Drafts::RefuseProtected(const std::string& path) const {
  std::error_code ignored;
  for (const std::string& input : inputs_) {
    if (fs::is_regular_file(path, ignored) &&
        fs::equivalent(path, input == "-" ? "/dev/stdin" : input, ignored)) {
      throw BadInput(fmt::format("{} is an input, and writing would destroy it; write elsewhere",
                                 Quote(path)));
    }
  }
  if (!NamesADescriptor(FollowLinks(path)) && access(path.c_str(), W_OK) != 0 && errno != ENOENT)
    throw WriteFailure(path);
}

OutputFile Drafts::Open(const std::string& path) {
  RefuseEmptyPath(path);
  RefuseProtected(path);
  const fs::path target = FollowLinks(path);
  const fs::path parent = target.parent_path();
  // Other output may share the descriptor, so this must move its position.
  if (std::error_code ignored;
      NamesADescriptor(target) && fs::equivalent(parent, "/dev/fd", ignored))
    return {fcntl(std::stoi(target.filename()), F_DUPFD_CLOEXEC, 0), path};
  struct stat old {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (NamesADescriptor(target) || (exists && !S_ISREG(old.st_mode)))
    return {open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC), path};

  if (!hidden_folders_.contains(parent)) {
    std::string pattern = parent / ".decant-draft-XXXXXX";
    const std::string step = fmt::format("no file can be made in its folder {}: ",
                                         Quote(parent.lexically_normal().string()));
    if (mkdtemp(pattern.data()) == nullptr) throw WriteFailure(path, errno, step);
    hidden_folders_[parent] = pattern;
  }
  changes_.push_back({target, fmt::format("{}/{}", hidden_folders_[parent], changes_.size())});
  const int draft = open(changes_.back().draft.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
  if (draft >= 0 && exists) {
    // Only root may keep another's file theirs, and not every file system has permissions.
    [[maybe_unused]] const bool keeps_group =
        fchown(draft, old.st_uid, old.st_gid) == 0 || fchown(draft, geteuid(), old.st_gid) == 0;
    fchmod(draft, old.st_mode & 0777);
  }
  return {draft, path};
}

void Drafts::Write(const std::string& path, std::string_view text) {
  OutputFile file = Open(path);
  file.Write(text);
  file.Close();
}

void Drafts::Remove(const std::string& path) {
  RefuseProtected(path);
  changes_.push_back({path, ""});
}

void Drafts::Commit() {
  // A signal waits until every change is made.
  sigset_t all_signals;
  sigset_t blocked_before;
  sigfillset(&all_signals);
  pthread_sigmask(SIG_BLOCK, &all_signals, &blocked_before);
  const absl::Cleanup unblock = [&] { pthread_sigmask(SIG_SETMASK, &blocked_before, nullptr); };
  for (const auto& [target, draft] : std::exchange(changes_, {})) {
    if ((draft.empty() ? unlink(target.c_str()) : rename(draft.c_str(), target.c_str())) != 0)
      throw WriteFailure(target);
  }
}

void WholeFile::Commit() {
  file_.Close();
  drafts_.Commit();
}

void WriteWholeFile(const std::string& path, std::string_view text, const Inputs& inputs) {
  Drafts drafts(inputs);
  drafts.Write(path, text);
  drafts.Commit();
}

LockedFolder::LockedFolder(const std::string& path) : path_(path) {
  RefuseEmptyPath(path);
  std::error_code error;
  for (fs::path missing = path_; missing.has_relative_path() && !fs::exists(missing, error);
       missing = missing.parent_path())
    made_.push_back(missing);
  fs::create_directories(path_, error);
  if (error) throw WriteFailure(path, error.value());
  lock_ = open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (lock_ >= 0) flock(lock_, LOCK_EX);
}

LockedFolder::~LockedFolder() {
  for (const fs::path& folder : made_) rmdir(folder.c_str());
  if (lock_ >= 0) close(lock_);
}

}  // namespace decant::files
