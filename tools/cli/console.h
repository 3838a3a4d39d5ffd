// The program's standard streams, files and signals.
#pragma once

#include <atomic>
#include <exception>
#include <istream>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/failure.h"
#include "decant/run.h"

namespace decant::cli {

// Standard output's reader has gone, as with `| head`. The program ends without a word.
struct ReaderGone : std::exception {};

// Makes SIGINT, SIGTERM and SIGHUP set the flag below, and failed writes return errors.
void HandleSignals();
const std::atomic<bool>& Interrupted();
// Call it last. A shell stops its loop or script after Ctrl-C only if the program died of SIGINT.
void DieIfSigintCame();

// Extends a time limit from the search to reading and printing. With no limit, stops the clock.
void StartClock(std::optional<double> seconds);
// A signal, or the clock.
std::optional<Failure> WhyStopped();
void ThrowIfStopped();

// Standard output. These throw ReaderGone, or a Failure with the reason "output".
void Print(std::string_view text);
void Flush();
// For bulk output: where that is a pipe, lets it hold more, so that both ends wait less often.
void WidenPipe();
// Whether it is a terminal or a regular file, and so has no reader that could end it.
bool IsOutputStored();

// A line on standard error, after all that was printed.
void Tell(std::string_view line);
void Warn(std::string_view warning);

// A line on standard error that later output erases. Only for a terminal.
bool CanShowProgress();
void ShowProgress(const Stats& stats);
void ShowProgressLine(std::string_view line);
void EndProgress();

// "-" is standard input. Reading throws a Failure on an error, a signal or the time limit.
std::unique_ptr<std::istream> OpenInput(const std::string& path);

}  // namespace decant::cli
