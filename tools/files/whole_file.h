// Every file that decant writes goes through here, under one rule: a file changes only when a
// complete draft from its own folder is renamed over it. So whenever the program ends, the file
// is either the old one or the new one, and a draft that is left over holds nothing of the user's.
// A device, a pipe or an open descriptor such as /dev/fd/3 is a stream, and is written directly.
//
// A file that is replaced keeps its permissions, and a symbolic link is followed. A failed write
// throws a Failure with the reason "output". An empty path, or one of the inputs, throws BadInput.
#pragma once

#include <cstdio>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <utility>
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
  std::string name_;
  std::FILE* file_;
};

// Changes to files, none of which is made until Commit makes them all, in the order given.
class Drafts {
 public:
  explicit Drafts(Inputs inputs) : inputs_(std::move(inputs)) {}
  Drafts(const Drafts&) = delete;
  Drafts& operator=(const Drafts&) = delete;
  ~Drafts();

  // The caller closes the file before Commit.
  OutputFile Open(const std::string& path);
  void Write(const std::string& path, std::string_view text);
  void Remove(const std::string& path);
  void Commit();

 private:
  struct Change {
    std::string target;
    std::string draft;  // Empty if the target is to be removed.
  };

  void RefuseProtected(const std::string& path) const;

  Inputs inputs_;
  std::vector<Change> changes_;
  std::map<std::filesystem::path, std::string> hidden_folders_;  // By the folder that each is in.
};

// One file of any size. Construct it before the work, so that a bad path is refused at once.
class WholeFile {
 public:
  WholeFile(const std::string& path, const Inputs& inputs)
      : drafts_(inputs), file_(drafts_.Open(path)) {}

  void Write(std::string_view text) { file_.Write(text); }
  void Commit();

 private:
  Drafts drafts_;
  OutputFile file_;
};

void WriteWholeFile(const std::string& path, std::string_view text, const Inputs& inputs);

// The folder for a set of files, locked so that two processes never mix their sets. It is made if
// it is missing, and removed again if it then stays empty, so it must outlive its Drafts.
class LockedFolder {
 public:
  explicit LockedFolder(const std::string& path);
  LockedFolder(const LockedFolder&) = delete;
  LockedFolder& operator=(const LockedFolder&) = delete;
  ~LockedFolder();

  std::filesystem::path PathOf(const std::string& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
  std::vector<std::filesystem::path> made_;  // Innermost first.
  int lock_ = -1;
};

}  // namespace decant::files
