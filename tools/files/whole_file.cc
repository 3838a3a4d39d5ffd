#include "files/whole_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <system_error>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "base/failure.h"
#include "base/text.h"
#include "fmt/format.h"

namespace decant::files {
namespace {

namespace fs = std::filesystem;
using FileStatus = struct stat;

constexpr size_t kWriteBufferBytes = size_t{1} << 16;

Failure WriteFailure(const std::string& name, int error = errno) {
  return {Status::kError, "output",
          fmt::format("cannot write {}: {}", Quote(name), std::generic_category().message(error))};
}

void RefuseEmptyPath(const std::string& path) {
  if (path.empty()) throw BadInput("the name of the output is empty; is a variable unset?");
}

std::optional<FileStatus> StatusOfPath(const fs::path& path) {
  FileStatus status{};
  return stat(path.c_str(), &status) == 0 ? std::optional(status) : std::nullopt;
}

std::optional<FileStatus> StatusOfDescriptor(int descriptor) {
  FileStatus status{};
  return fstat(descriptor, &status) == 0 ? std::optional(status) : std::nullopt;
}

bool IsSameFile(const std::optional<FileStatus>& one, const std::optional<FileStatus>& other) {
  return one && other && one->st_dev == other->st_dev && one->st_ino == other->st_ino;
}

// Where a chain of links ends, even if nothing is there yet.
fs::path FollowLinks(fs::path path) {
  constexpr int kMostLinks = 40;
  std::error_code ignored;
  for (int links = 0; links < kMostLinks && fs::is_symlink(path, ignored); ++links)
    path = path.parent_path() / fs::read_symlink(path, ignored);
  return path;
}

// Throws unless the path is free, or is a regular file that may be replaced.
std::optional<FileStatus> CheckReplaceable(const fs::path& path, const Inputs& inputs) {
  const std::optional<FileStatus> old = StatusOfPath(path);
  if (!old && errno != ENOENT) throw WriteFailure(path);
  if (!old) return old;
  if (!S_ISREG(old->st_mode)) throw WriteFailure(path, S_ISDIR(old->st_mode) ? EISDIR : EEXIST);
  for (const std::string& input : inputs) {
    if (IsSameFile(old, input == "-" ? StatusOfDescriptor(STDIN_FILENO) : StatusOfPath(input))) {
      throw BadInput(fmt::format("{} is an input, and writing would destroy it; write elsewhere",
                                 Quote(path.string())));
    }
  }
  if (access(path.c_str(), W_OK) != 0) throw WriteFailure(path);
  return old;
}

int CreateDraft(const fs::path& path, const std::optional<FileStatus>& old = std::nullopt) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor < 0 || !old) return descriptor;
  // Only root may keep another's file theirs, and not every file system has permissions.
  [[maybe_unused]] const bool keeps_group = fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
                                            fchown(descriptor, geteuid(), old->st_gid) == 0;
  fchmod(descriptor, old->st_mode & 0777);
  return descriptor;
}

// False if there is nothing to move.
bool MoveIfPresent(const fs::path& from, const fs::path& to, const std::string& name) {
  if (!StatusOfPath(from)) return false;
  if (rename(from.c_str(), to.c_str()) != 0) throw WriteFailure(name);
  return true;
}

}  // namespace

OutputFile::OutputFile(int descriptor, std::string name)
    : descriptor_(descriptor), name_(std::move(name)) {
  if (descriptor_ < 0) throw WriteFailure(name_);
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) close(descriptor_);
}

void OutputFile::Write(std::string_view text) {
  if (buffer_.size() + text.size() < kWriteBufferBytes) {
    buffer_ += text;
    return;
  }
  WriteThrough(buffer_);
  buffer_.clear();
  WriteThrough(text);
}

void OutputFile::Close() {
  WriteThrough(std::exchange(buffer_, {}));
  if (close(std::exchange(descriptor_, -1)) != 0) throw WriteFailure(name_);
}

void OutputFile::WriteThrough(std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(descriptor_, text.data(), text.size());
    if (written < 0 && errno != EINTR) throw WriteFailure(name_);
    if (written > 0) text.remove_prefix(written);
  }
}

DraftFolder::DraftFolder(const fs::path& parent, const std::string& name) {
  std::string pattern = parent / ".decant-draft-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw WriteFailure(name);
  path_ = pattern;
}

DraftFolder::~DraftFolder() {
  if (std::error_code ignored; !path_.empty()) fs::remove_all(path_, ignored);
}

WholeFile::WholeFile(const std::string& path, const Inputs& inputs)
    : name_(path), target_(FollowLinks(path)) {
  RefuseEmptyPath(path);
  if (const auto status = StatusOfPath(path); status && !S_ISREG(status->st_mode)) {
    file_.emplace(open(path.c_str(), O_WRONLY | O_CLOEXEC), name_);
    return;
  }
  const std::optional<FileStatus> old = CheckReplaceable(path, inputs);
  // As in `-o /dev/stdout >> log`, where replacing the log would lose what it holds.
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    if (!IsSameFile(old, StatusOfDescriptor(stream))) continue;
    file_.emplace(fcntl(stream, F_DUPFD_CLOEXEC, 0), name_);
    return;
  }
  drafts_.emplace(target_.parent_path(), name_);
  file_.emplace(CreateDraft(drafts_->path() / "file", old), name_);
}

void WholeFile::Commit() {
  file_->Close();
  if (drafts_ && rename((drafts_->path() / "file").c_str(), target_.c_str()) != 0)
    throw WriteFailure(name_);
  drafts_.reset();
}

void WriteWholeFile(const std::string& path, std::string_view text, const Inputs& inputs) {
  WholeFile file(path, inputs);
  file.Write(text);
  file.Commit();
}

WholeSet::LockedFolder::LockedFolder(const std::string& name) : path(name) {
  RefuseEmptyPath(name);
  for (fs::path missing = path; missing.has_relative_path() && !StatusOfPath(missing);
       missing = missing.parent_path())
    made.push_back(missing);
  std::error_code error;
  fs::create_directories(path, error);
  if (error) throw WriteFailure(name, error.value());
  lock = open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (lock >= 0) flock(lock, LOCK_EX);
}

WholeSet::LockedFolder::~LockedFolder() {
  for (const fs::path& folder : made) rmdir(folder.c_str());
  if (lock >= 0) close(lock);
}

WholeSet::WholeSet(const std::string& folder, Inputs inputs)
    : inputs_(std::move(inputs)),
      folder_(folder),
      drafts_(folder, folder),
      names_(CreateDraft(drafts_.path() / "names"), folder) {
  for (const char* part : {"new", "old"}) {
    if (mkdir((drafts_.path() / part).c_str(), 0777) != 0) throw WriteFailure(folder);
  }
}

OutputFile WholeSet::Open(const std::string& name) {
  const std::optional<FileStatus> old = CheckReplaceable(PathOf(name), inputs_);
  names_.Write(name + "\n");
  return {CreateDraft(drafts_.path() / "new" / name, old), PathOf(name)};
}

void WholeSet::Write(const std::string& name, std::string_view text) {
  OutputFile file = Open(name);
  file.Write(text);
  file.Close();
}

void WholeSet::Remove(const std::string& name) {
  if (CheckReplaceable(PathOf(name), inputs_)) names_.Write(name + "\n");
}

void WholeSet::ForEachName(const std::function<void(const std::string&)>& visit) const {
  std::ifstream list(drafts_.path() / "names");
  for (std::string name; std::getline(list, name);) visit(name);
  if (!list.eof()) throw WriteFailure(folder_.path);
}

void WholeSet::Commit() {
  names_.Close();
  // A signal waits until the folder holds a whole set again.
  sigset_t all_signals;
  sigset_t blocked_before;
  sigfillset(&all_signals);
  pthread_sigmask(SIG_BLOCK, &all_signals, &blocked_before);
  const absl::Cleanup unblock = [&] { pthread_sigmask(SIG_SETMASK, &blocked_before, nullptr); };
  bool has_new_files = false;
  try {
    ForEachName([&](const std::string& name) {
      MoveIfPresent(FollowLinks(PathOf(name)), drafts_.path() / "old" / name, PathOf(name));
    });
    ForEachName([&](const std::string& name) {
      has_new_files |=
          MoveIfPresent(drafts_.path() / "new" / name, FollowLinks(PathOf(name)), PathOf(name));
    });
  } catch (const Failure&) {
    RollBack(has_new_files);
    throw;
  }
}

void WholeSet::RollBack(bool has_new_files) {
  const fs::path old = drafts_.path() / "old";
  try {
    // Once a new file has come, every old one has gone, so what has one of the names is new.
    ForEachName([&](const std::string& name) {
      if (has_new_files) unlink(FollowLinks(PathOf(name)).c_str());
    });
    ForEachName([&](const std::string& name) {
      MoveIfPresent(old / name, FollowLinks(PathOf(name)), PathOf(name));
    });
  } catch (const Failure& failure) {
    drafts_.Keep();
    throw Failure(Status::kError, "output",
                  fmt::format("{}; the old files are in {}", failure.what(), old.string()));
  }
}

}  // namespace decant::files
