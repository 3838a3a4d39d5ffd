#include "judge/process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <system_error>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "base/failure.h"
#include "base/line_reader.h"
#include "base/text.h"
#include "cli/console.h"
#include "files/whole_file.h"
#include "fmt/format.h"

// POSIX leaves this declaration to the program.
extern char** environ;  // NOLINT(readability-redundant-declaration)

namespace decant::judge {
namespace {

constexpr size_t kErrorsKept = 2000;

class Pipe {
 public:
  Pipe() {
    if (pipe(ends_.data()) != 0)
      throw BadInput("cannot make a pipe: " + std::generic_category().message(errno));
    // macOS cannot do both in one call. Only one thread starts programs, so none starts in between.
    for (const int end : ends_) fcntl(end, F_SETFD, FD_CLOEXEC);
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() {
    CloseReader();
    CloseWriter();
  }

  int reader() const { return ends_[0]; }
  int writer() const { return ends_[1]; }
  void CloseReader() { Close(ends_[0]); }
  void CloseWriter() { Close(ends_[1]); }

  // Appends what is waiting, up to `most` in all. Returns how much there was.
  size_t Drain(std::string& text, size_t most) {
    std::array<char, 1 << 16> buffer;  // NOLINT(*-member-init): filled by read.
    const ssize_t size = reader() < 0 ? -1 : read(reader(), buffer.data(), buffer.size());
    if (size == 0) CloseReader();
    if (size <= 0) return 0;
    text.append(buffer.data(), std::min<size_t>(size, most - text.size()));
    return size;
  }

 private:
  static void Close(int& end) {
    if (end >= 0) close(std::exchange(end, -1));
  }

  std::array<int, 2> ends_{};
};

// The program's process group, and on Linux whatever has escaped from it.
class Family {
 public:
  Family(const std::vector<std::string>& command, const std::string& folder, Pipe& input,
         Pipe& output, Pipe& errors) {
#ifdef __linux__
    prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
    // If it is ignored, as a parent may leave it, the system discards each child's exit status.
    std::signal(SIGCHLD, SIG_DFL);
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input.reader(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, output.writer(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, errors.writer(), STDERR_FILENO);
    posix_spawn_file_actions_addchdir_np(&files, folder.c_str());
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t all_signals;
    sigfillset(&all_signals);
    posix_spawnattr_setsigdefault(&attributes, &all_signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
    std::vector<std::string> words = command;
    std::vector<char*> arguments(words.size() + 1);
    for (size_t index = 0; index < words.size(); ++index) arguments[index] = words[index].data();
    const int error =
        posix_spawnp(&leader_, command[0].c_str(), &files, &attributes, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&files);
    posix_spawnattr_destroy(&attributes);
    if (error != 0)
      throw BadInput(fmt::format("cannot start {}: {}", Quote(command[0]),
                                 std::generic_category().message(error)));
    input.CloseReader();
    output.CloseWriter();
    errors.CloseWriter();
  }
  Family(const Family&) = delete;
  Family& operator=(const Family&) = delete;

  ~Family() {
    kill(-leader_, SIGKILL);
    if (!has_ended_) {
      kill(leader_, SIGKILL);
      waitpid(leader_, nullptr, 0);
    }
    // Each one killed may hand its own children on to us.
    for (std::vector<pid_t> left = Adopted(); !left.empty(); left = Adopted()) {
      for (const pid_t child : left) kill(child, SIGKILL);
      for (const pid_t child : left) waitpid(child, nullptr, 0);
    }
  }

  bool HasEnded() {
    return has_ended_ = has_ended_ || waitpid(leader_, &status_, WNOHANG) == leader_;
  }

  // Once it has ended.
  std::string Fault() const {
    if (WIFSIGNALED(status_))
      return fmt::format("it was killed by signal {} ({})", WTERMSIG(status_),
                         strsignal(WTERMSIG(status_)));
    if (WEXITSTATUS(status_) != 0)
      return fmt::format("it exited with code {}", WEXITSTATUS(status_));
    // A helper may need a moment to notice that the program has gone.
    for (int waited = 0; waited < kMillisecondsForHelpers; ++waited, poll(nullptr, 0, 1)) {
      std::vector<pid_t> left = Adopted();
      std::erase_if(left, [](pid_t child) { return waitpid(child, nullptr, WNOHANG) == child; });
      if (left.empty() && kill(-leader_, 0) != 0) return "";
    }
    return "it left a child process running";
  }

 private:
  static constexpr int kMillisecondsForHelpers = 100;

  std::vector<pid_t> Adopted() const {
    std::vector<pid_t> children = Children();
    std::erase_if(children,
                  [&](pid_t child) { return std::ranges::count(earlier_children_, child) > 0; });
    return children;
  }

  static std::vector<pid_t> Children() {
    std::ifstream list(fmt::format("/proc/self/task/{}/children", getpid()));
    std::vector<pid_t> children;
    for (pid_t child = 0; list >> child;) children.push_back(child);
    return children;
  }

  // Inherited from a shell, as in `decant judge ... > >(tee log)`. They are not ours to kill.
  const std::vector<pid_t> earlier_children_ = Children();
  pid_t leader_ = 0;
  int status_ = 0;
  bool has_ended_ = false;
};

}  // namespace

Execution Execute(const std::vector<std::string>& command, std::string_view input, double timeout,
                  const std::string& folder) {
  Pipe in;
  Pipe out;
  Pipe errors;
  Family family(command, folder, in, out, errors);
  for (const int end : {in.writer(), out.reader(), errors.reader()})
    fcntl(end, F_SETFL, O_NONBLOCK);
  const auto began = std::chrono::steady_clock::now();
  Execution run;
  for (size_t bytes = 0; run.failure.empty(); cli::ThrowIfStopped()) {
    const bool has_ended = family.HasEnded();
    if (in.writer() >= 0) {
      const ssize_t written = write(in.writer(), input.data(), input.size());
      if (written > 0) input.remove_prefix(written);
      if (input.empty() || (written < 0 && errno == EPIPE)) in.CloseWriter();
    }
    const size_t fresh =
        out.Drain(run.output, kLongestOutput) + errors.Drain(run.errors, kErrorsKept);
    bytes += fresh;
    run.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
    if (bytes > kLongestOutput) {
      run.failure = fmt::format("it printed more than {} MiB", kLongestOutput >> 20);
    } else if (has_ended && fresh == 0) {
      run.failure = family.Fault();
      break;
    } else if (run.seconds > timeout) {
      run.timed_out = true;
      run.failure = fmt::format("it did not end within {:g} s", timeout);
    } else if (fresh == 0) {
      std::array<pollfd, 3> ends{
          {{in.writer(), POLLOUT, 0}, {out.reader(), POLLIN, 0}, {errors.reader(), POLLIN, 0}}};
      poll(ends.data(), ends.size(), 1);
    }
  }
  return run;
}

Execution ExecuteWithFiles(std::vector<std::string> command, std::string_view input, double timeout,
                           std::string_view stem) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  std::string folder = fs::temp_directory_path(ignored) / "decant-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr)
    throw BadInput("cannot make a folder for the program's files");
  const absl::Cleanup remove = [&] { fs::remove_all(folder, ignored); };
  // The program will not be where its paths were typed.
  for (std::string& word : command) {
    const bool is_on_the_path = &word == command.data() && word.find('/') == std::string::npos;
    if (!is_on_the_path && fs::exists(word, ignored)) word = fs::absolute(word, ignored);
  }
  files::WriteWholeFile(fmt::format("{}/{}.in", folder, stem), input, {});
  Execution run = Execute(command, input, timeout, folder);
  if (!run.failure.empty()) return run;
  const std::string output = fmt::format("{}/{}.out", folder, stem);
  try {
    if (!fs::is_regular_file(output, ignored)) throw BadInput("there is no such file");
    run.output = ReadAll(*cli::OpenInput(output), kLongestOutput);
  } catch (const Failure& failure) {
    if (!failure.IsBadInput()) throw;
    run.failure = fmt::format("{}.out: {}", stem, failure.what());
  }
  return run;
}

}  // namespace decant::judge
