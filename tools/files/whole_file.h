// Every file that decant writes goes through here. It is drafted in a hidden folder beside its
// destination and renamed into place by Commit, so a run that fails leaves what was there before.
//
// A file that is replaced keeps its permissions, and a symbolic link is followed. A failed write
// throws a Failure with the reason "output". An empty path, or one of the inputs, throws BadInput.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace decant::files {

// The paths of the files that a command reads. "-" is standard input.
using Inputs = std::vector<std::string>;

// An open file with a buffer. Only Close makes sure that all of it was written.
class OutputFile {
 public:
  // Takes over the descriptor. If that is negative, errno says why. The name is for messages.
  OutputFile(int descriptor, std::string name);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void Write(std::string_view text);
  void Close();

 private:
  void WriteThrough(std::string_view text);

  int descriptor_;
  std::string name_;
  std::string buffer_;
};

// A new hidden folder, which is removed with all that is left in it.
class DraftFolder {
 public:
  // The name is for messages.
  DraftFolder(const std::filesystem::path& parent, const std::string& name);
  DraftFolder(const DraftFolder&) = delete;
  DraftFolder& operator=(const DraftFolder&) = delete;
  ~DraftFolder();

  const std::filesystem::path& path() const { return path_; }
  void Keep() { path_.clear(); }

 private:
  std::filesystem::path path_;
};

// One file of any size. Construct it before the work, so that a bad path is refused at once. A
// device or a pipe cannot be replaced, and is written directly.
class WholeFile {
 public:
  WholeFile(const std::string& path, const Inputs& inputs);

  void Write(std::string_view text) { file_->Write(text); }
  void Commit();

 private:
  std::string name_;
  std::filesystem::path target_;
  std::optional<DraftFolder> drafts_;
  std::optional<OutputFile> file_;
};

void WriteWholeFile(const std::string& path, std::string_view text, const Inputs& inputs);

// Files in one folder that are replaced together. The folder is made if it is missing, and its
// other files are left alone. All the old files go before any new one comes, so even a process that
// is killed never leaves files of both sets. Memory does not grow with the number of files.
class WholeSet {
 public:
  // Waits for any other process that is writing a set to the folder.
  WholeSet(const std::string& folder, Inputs inputs);

  // The caller closes the file before Commit.
  OutputFile Open(const std::string& name);
  void Write(const std::string& name, std::string_view text);
  // For a file of the old set that the new one does not replace.
  void Remove(const std::string& name);
  void Commit();

  std::filesystem::path PathOf(const std::string& name) const { return folder_.path / name; }

 private:
  // Made if need be, and locked. What was made is removed again if it stays empty.
  struct LockedFolder {
    explicit LockedFolder(const std::string& name);
    LockedFolder(const LockedFolder&) = delete;
    LockedFolder& operator=(const LockedFolder&) = delete;
    ~LockedFolder();

    std::filesystem::path path;
    std::vector<std::filesystem::path> made;  // Innermost first.
    int lock = -1;
  };

  void ForEachName(const std::function<void(const std::string&)>& visit) const;
  void RollBack(bool has_new_files);

  Inputs inputs_;
  LockedFolder folder_;
  DraftFolder drafts_;
  OutputFile names_;  // Of every file to be written or removed, one to a line.
};

}  // namespace decant::files
