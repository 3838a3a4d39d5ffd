#include "runtime/machine.h"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <string>
#include <thread>

namespace decant {
namespace {

using std::filesystem::path;

// Nothing if the file is missing, or says "max" or -1.
std::optional<uint64_t> ReadNumber(const path& file, int field = 0) {
  std::ifstream stream(file);
  int64_t value = 0;
  for (int read = 0; read <= field; ++read) stream >> value;
  if (!stream || value <= 0) return std::nullopt;
  return value;
}

void Tighten(std::optional<uint64_t>& cap, std::optional<uint64_t> other) {
  if (other && (!cap || *other < *cap)) cap = other;
}

std::optional<uint64_t> Cores(std::optional<uint64_t> quota, std::optional<uint64_t> period) {
  if (!quota || !period) return std::nullopt;
  return (*quota + *period - 1) / *period;
}

bool Names(const std::string& controllers, const std::string& controller) {
  return ("," + controllers + ",").find("," + controller + ",") != std::string::npos;
}

const CgroupCaps& OwnCgroupCaps() {
  static const CgroupCaps kCaps = ReadCgroupCaps();
  return kCaps;
}

std::optional<uint64_t> AvailableMemory() {
  std::ifstream stream("/proc/meminfo");
  for (std::string word; stream >> word;) {
    if (uint64_t kilobytes = 0; word == "MemAvailable:" && stream >> kilobytes) {
      return kilobytes * 1024;
    }
  }
  return std::nullopt;
}

}  // namespace

CgroupCaps ReadCgroupCaps(const path& root) {
  CgroupCaps caps;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string id, controllers, name; std::getline(groups, id, ':') &&
                                          std::getline(groups, controllers, ':') &&
                                          std::getline(groups, name);) {
    for (path group = path(name).relative_path();; group = group.parent_path()) {
      const path folder = root / "sys/fs/cgroup" / controllers / group;
      if (controllers.empty()) {  // Version 2 has one hierarchy for all controllers.
        Tighten(caps.bytes, ReadNumber(folder / "memory.max"));
        Tighten(caps.cores,
                Cores(ReadNumber(folder / "cpu.max"), ReadNumber(folder / "cpu.max", 1)));
      }
      if (Names(controllers, "memory"))
        Tighten(caps.bytes, ReadNumber(folder / "memory.limit_in_bytes"));
      if (Names(controllers, "cpu")) {
        Tighten(caps.cores, Cores(ReadNumber(folder / "cpu.cfs_quota_us"),
                                  ReadNumber(folder / "cpu.cfs_period_us")));
      }
      if (group.empty()) break;
    }
  }
  return caps;
}

int UsableCores() {
  static const int kCores = [] {
    std::optional<uint64_t> cores = std::max(1U, std::thread::hardware_concurrency());
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof(allowed), &allowed) == 0) Tighten(cores, CPU_COUNT(&allowed));
#endif
    Tighten(cores, OwnCgroupCaps().cores);
    return static_cast<int>(cores.value_or(1));
  }();
  return kCores;
}

uint64_t UsableMemory() {
  static const uint64_t kBytes = [] {
    const auto page = static_cast<uint64_t>(sysconf(_SC_PAGESIZE));
    std::optional<uint64_t> bytes = page * sysconf(_SC_PHYS_PAGES);
    Tighten(bytes, AvailableMemory());
    Tighten(bytes, OwnCgroupCaps().bytes);
    const uint64_t mapped = page * ReadNumber("/proc/self/statm").value_or(0);
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
      if (rlimit cap{}; getrlimit(resource, &cap) == 0 && cap.rlim_cur != RLIM_INFINITY) {
        Tighten(bytes, cap.rlim_cur - std::min<uint64_t>(mapped, cap.rlim_cur / 2));
      }
    }
    return bytes.value_or(0);
  }();
  return kBytes;
}

}  // namespace decant
