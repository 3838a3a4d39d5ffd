#include "runtime/machine.h"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <string>
#include <thread>

#include "absl/strings/str_split.h"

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

// The value that follows a word, as in /proc/meminfo and memory.stat.
std::optional<uint64_t> ReadNamedNumber(const path& file, std::string_view name) {
  std::ifstream stream(file);
  for (std::string word; stream >> word;) {
    if (uint64_t value = 0; word == name && stream >> value) return value;
  }
  return std::nullopt;
}

// What a group has left under its cap. Its page cache, active or not, is not counted as used,
// because the kernel reclaims that before it kills a process.
std::optional<uint64_t> Headroom(std::optional<uint64_t> cap, const path& usage,
                                 const std::string& prefix) {
  if (!cap) return std::nullopt;
  uint64_t used = ReadNumber(usage).value_or(0);
  for (const char* cache : {"active_file", "inactive_file"}) {
    const auto bytes = ReadNamedNumber(usage.parent_path() / "memory.stat", prefix + cache);
    used -= std::min(used, bytes.value_or(0));
  }
  // Even in a full group the kernel can usually reclaim enough for a small run.
  return std::max(*cap / 16, *cap - std::min(*cap, used));
}

void ReadGroup(const path& folder, CgroupCaps& caps) {
  for (const char* cap : {"memory.max", "memory.high"})
    Tighten(caps.bytes, Headroom(ReadNumber(folder / cap), folder / "memory.current", ""));
  Tighten(caps.cores, Cores(ReadNumber(folder / "cpu.max"), ReadNumber(folder / "cpu.max", 1)));
  // Version 1 has other names.
  Tighten(caps.bytes, Headroom(ReadNumber(folder / "memory.limit_in_bytes"),
                               folder / "memory.usage_in_bytes", "total_"));
  Tighten(caps.cores,
          Cores(ReadNumber(folder / "cpu.cfs_quota_us"), ReadNumber(folder / "cpu.cfs_period_us")));
}

struct Mount {
  path group;  // The one that it shows at its top.
  path folder;
  std::string controllers;  // Among its options; empty for version 2.
};

std::vector<Mount> CgroupMounts(const path& root) {
  std::vector<Mount> mounts;
  std::ifstream table(root / "proc/self/mountinfo");
  for (std::string line; std::getline(table, line);) {
    const std::vector<std::string> fields = absl::StrSplit(line, ' ');
    if (fields.size() < 10 || !fields[fields.size() - 3].starts_with("cgroup")) continue;
    mounts.push_back({fields[3], root / path(fields[4]).relative_path(),
                      fields[fields.size() - 3] == "cgroup2" ? "" : fields.back()});
  }
  return mounts;
}

const CgroupCaps& OwnCgroupCaps() {
  static const CgroupCaps kCaps = ReadCgroupCaps();
  return kCaps;
}

}  // namespace

CgroupCaps ReadCgroupCaps(const path& root) {
  CgroupCaps caps;
  const std::vector<Mount> mounts = CgroupMounts(root);
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string id, controllers, name; std::getline(groups, id, ':') &&
                                          std::getline(groups, controllers, ':') &&
                                          std::getline(groups, name);) {
    for (const Mount& mount : mounts) {
      const bool is_ours =
          controllers.empty()
              ? mount.controllers.empty()
              : std::ranges::any_of(std::array{"memory", "cpu"}, [&](const char* controller) {
                  return Names(controllers, controller) && Names(mount.controllers, controller);
                });
      if (!is_ours) continue;
      path group = path(name).lexically_relative(mount.group);
      for (; !group.empty() && *group.begin() != ".."; group = group.parent_path())
        ReadGroup(mount.folder / group, caps);
      ReadGroup(mount.folder, caps);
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
    if (const auto kilobytes = ReadNamedNumber("/proc/meminfo", "MemAvailable:"))
      Tighten(bytes, *kilobytes * 1024);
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
