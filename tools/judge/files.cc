#include <cstdlib>
#include <filesystem>

#include "absl/cleanup/cleanup.h"
#include "base/failure.h"
#include "base/line_reader.h"
#include "cli/console.h"
#include "files/whole_file.h"
#include "fmt/format.h"
#include "judge/process.h"

namespace decant::judge {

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
