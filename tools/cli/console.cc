#include "cli/console.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <mutex>
#include <system_error>
#include <utility>

#include "base/failure.h"
#include "cli/command.h"
#include "fmt/format.h"

namespace decant::cli {
namespace {

constexpr size_t kBufferBytes = size_t{1} << 16;
constexpr unsigned kSecondsToWindDown = 3;
constexpr int kMillisecondsBetweenChecks = 50;

std::atomic<bool> interrupted = false;
std::atomic<bool> got_sigint = false;
std::optional<double> time_limit;
std::chrono::steady_clock::time_point clock_started;
std::string unwritten;
std::mutex progress_mutex;
bool progress_is_shown = false;

std::string LastError() { return std::generic_category().message(errno); }

std::string SpellDuration(double seconds) {
  constexpr double kDay = 86'400;
  if (seconds < 99) return fmt::format("{:.0f} s", seconds);
  if (seconds < 99 * 60) return fmt::format("{:.0f} min", seconds / 60);
  if (seconds < 2 * kDay) return fmt::format("{:.0f} hours", seconds / 3600);
  if (seconds < 730 * kDay) return fmt::format("{:.0f} days", seconds / kDay);
  return fmt::format("{:.2g} years", seconds / (365 * kDay));
}

// On failure, errno says why.
bool WriteAll(int file, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(file, text.data(), text.size());
    if (written >= 0) {
      text.remove_prefix(written);
    } else if (pollfd ready{file, POLLOUT, 0}; errno == EAGAIN) {
      poll(&ready, 1, -1);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

void WriteOutput(std::string_view text) {
  static const bool kSharesTerminal = isatty(STDOUT_FILENO) != 0;
  if (kSharesTerminal) EndProgress();
  if (WriteAll(STDOUT_FILENO, text)) return;
  if (errno == EPIPE) throw ReaderGone();
  throw Failure(Status::kError, "output", "cannot write the output: " + LastError());
}

// Unlike std::filebuf, it does not go back to waiting after a signal.
class InputFile final : private std::streambuf, public std::istream {
 public:
  explicit InputFile(const std::string& path)
      : std::istream(this),
        name_(path == "-" ? "standard input" : Quote(path)),
        file_(path == "-" ? STDIN_FILENO : open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (file_ < 0) throw CannotRead();
  }
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile() override {
    if (file_ != STDIN_FILENO) close(file_);
  }

 private:
  Failure CannotRead() const {
    return {Status::kError, "input", fmt::format("cannot read {}: {}", name_, LastError())};
  }

  int underflow() override {
    // Whoever is writing to us may be waiting for our answers.
    Flush();
    pollfd ready{file_, POLLIN, 0};
    do {
      ThrowIfStopped();
    } while (poll(&ready, 1, kMillisecondsBetweenChecks) <= 0);
    const ssize_t size = ::read(file_, buffer_.data(), buffer_.size());
    if (size < 0) throw CannotRead();
    setg(buffer_.data(), buffer_.data(), buffer_.data() + size);
    return size == 0 ? EOF : static_cast<unsigned char>(buffer_[0]);
  }

  std::string name_;
  int file_;
  std::array<char, kBufferBytes> buffer_{};
};

}  // namespace

void HandleSignals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    const auto previous = std::signal(signal, [](int received) {
      if (received == SIGINT) got_sigint = true;
      if (!interrupted.exchange(true)) alarm(kSecondsToWindDown);
    });
    // nohup asks for that.
    if (signal == SIGHUP && previous == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  // Only a write that nobody reads can keep the program this long after a signal or its time limit.
  std::signal(SIGALRM, [](int) {
    DieIfSigintCame();
    _exit(kStopped);
  });
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

void DieIfSigintCame() {
  std::signal(SIGINT, SIG_DFL);
  if (got_sigint) std::raise(SIGINT);
}

const std::atomic<bool>& Interrupted() { return interrupted; }

void StartClock(std::optional<double> seconds) {
  constexpr double kLongestAlarm = 1e9;
  const bool was_running = std::exchange(time_limit, seconds).has_value();
  if (seconds) clock_started = std::chrono::steady_clock::now();
  if (interrupted || (!seconds && !was_running)) return;
  alarm(seconds ? static_cast<unsigned>(std::min(*seconds, kLongestAlarm)) + 1 + kSecondsToWindDown
                : 0);
}

std::optional<Failure> WhyStopped() {
  if (interrupted) return Failure(Status::kLimit, "interrupted", "interrupted");
  if (time_limit && std::chrono::steady_clock::now() - clock_started >=
                        std::chrono::duration<double>(*time_limit))
    return Failure(Status::kLimit, "time",
                   fmt::format("reached the time limit of {:g} s", *time_limit));
  return std::nullopt;
}

void ThrowIfStopped() {
  if (const std::optional<Failure> stop = WhyStopped()) throw Failure(*stop);
}

void Print(std::string_view text) {
  if (unwritten.size() + text.size() < kBufferBytes) {
    unwritten += text;
    return;
  }
  Flush();
  WriteOutput(text);
}

void Flush() {
  if (!unwritten.empty()) WriteOutput(std::exchange(unwritten, {}));
}

void WidenPipe() {
#ifdef F_SETPIPE_SZ
  fcntl(STDOUT_FILENO, F_SETPIPE_SZ, 1 << 20);
#endif
}

bool IsOutputStored() {
  struct stat output {};
  return isatty(STDOUT_FILENO) != 0 ||
         (fstat(STDOUT_FILENO, &output) == 0 && S_ISREG(output.st_mode));
}

void Tell(std::string_view line) {
  Flush();
  EndProgress();
  WriteAll(STDERR_FILENO, fmt::format("{}\n", line));
}

void Warn(std::string_view warning) { Tell(fmt::format("decant: warning: {}", warning)); }

bool CanShowProgress() { return isatty(STDERR_FILENO) != 0; }

void ShowProgress(const Stats& stats) {
  if (stats.seconds < 1) return;
  std::string line = fmt::format("{:.0f} s, {} states expanded, {} MiB", stats.seconds,
                                 stats.expanded, stats.peak_bytes >> 20);
  if (stats.share_done) {
    const double share = *stats.share_done;
    line += fmt::format(", {:.2g}% done, about {} left", std::min(99.0, 100 * share),
                        SpellDuration(stats.seconds * (1 - share) / share));
  } else if (stats.upper_bound) {
    line += fmt::format(", optimal cost between {} and {}", stats.lower_bound, *stats.upper_bound);
  } else if (stats.lower_bound > 0) {
    line += fmt::format(", cost at least {}", stats.lower_bound);
  }
  ShowProgressLine(line);
}

void ShowProgressLine(std::string_view line) {
  const std::lock_guard lock(progress_mutex);
  progress_is_shown = true;
  WriteAll(STDERR_FILENO, fmt::format("\r\x1b[K{}\r", line));
}

void EndProgress() {
  const std::lock_guard lock(progress_mutex);
  if (std::exchange(progress_is_shown, false)) WriteAll(STDERR_FILENO, "\r\x1b[K");
}

std::unique_ptr<std::istream> OpenInput(const std::string& path) {
  return std::make_unique<InputFile>(path);
}

}  // namespace decant::cli
