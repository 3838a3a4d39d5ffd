#include "runtime/machine.h"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <fstream>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace decant {
namespace {

// Version 1 of cgroups gives a cap of nearly 2^63 where there is none.
constexpr uint64_t kNoCap = uint64_t{1} << 62;

// Empty if the file is missing.
std::string ReadText(const std::string& name) {
  std::string text;
  std::getline(std::ifstream(name), text, '\0');
  return text;
}

// The number that follows the first `label`. Nothing if there is none, or it is "max", -1 or 0.
std::optional<uint64_t> NumberIn(std::string_view text, std::string_view label = "") {
  const size_t place = text.find(label);
  if (place == std::string_view::npos) return std::nullopt;
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(' ', place + label.size())));
  uint64_t value = 0;
  std::from_chars(text.data(), text.data() + text.size(), value);
  if (value == 0 || value >= kNoCap) return std::nullopt;
  return value;
}

std::optional<uint64_t> ReadNumber(const std::string& name) { return NumberIn(ReadText(name)); }

void Tighten(std::optional<uint64_t>& cap, std::optional<uint64_t> other) {
  if (other && (!cap || *other < *cap)) cap = other;
}

std::optional<uint64_t> Cores(std::optional<uint64_t> quota, std::optional<uint64_t> period) {
  if (!quota || !period) return std::nullopt;
  return (*quota + *period - 1) / *period;
}

// What a group has left under its cap. Its page cache, active or not, is not counted as used,
// because the kernel reclaims that before it kills a process.
std::optional<uint64_t> Headroom(const std::string& folder, const char* cap_file,
                                 const char* usage_file, const char* prefix) {
  const std::optional<uint64_t> cap = ReadNumber(folder + cap_file);
  if (!cap) return std::nullopt;
  uint64_t used = ReadNumber(folder + usage_file).value_or(0);
  const std::string statistics = "\n" + ReadText(folder + "/memory.stat");
  for (const char* cache : {"active_file ", "inactive_file "})
    used -= std::min(used, NumberIn(statistics, absl::StrCat("\n", prefix, cache)).value_or(0));
  // Even in a full group the kernel can usually reclaim enough for a small run.
  return std::max(*cap / 16, *cap - std::min(*cap, used));
}

// Version 1 has a tree of groups for each controller. Version 2 has one, and names no controller.
void ReadGroup(const std::string& folder, std::string_view controller, CgroupCaps& caps) {
  if (controller == "memory") {
    Tighten(caps.bytes,
            Headroom(folder, "/memory.limit_in_bytes", "/memory.usage_in_bytes", "total_"));
  } else if (controller == "cpu") {
    if (const auto quota = ReadNumber(folder + "/cpu.cfs_quota_us"))
      Tighten(caps.cores, Cores(quota, ReadNumber(folder + "/cpu.cfs_period_us")));
  } else {
    for (const char* cap : {"/memory.max", "/memory.high"})
      Tighten(caps.bytes, Headroom(folder, cap, "/memory.current", ""));
    const std::string quota_and_period = ReadText(folder + "/cpu.max");
    Tighten(caps.cores, Cores(NumberIn(quota_and_period), NumberIn(quota_and_period, " ")));
  }
}

bool Names(const std::string& controllers, const char* controller) {
  return absl::StrCat(",", controllers, ",").find(absl::StrCat(",", controller, ",")) !=
         std::string::npos;
}

struct Mount {
  std::string group;  // The one that it shows at its top, without a final slash.
  std::string folder;
  std::string controllers;  // Among its options; empty for version 2.
};

std::vector<Mount> CgroupMounts(const std::string& root) {
  std::vector<Mount> mounts;
  for (const auto line : absl::StrSplit(ReadText(root + "/proc/self/mountinfo"), '\n')) {
    if (line.find(" - cgroup") == line.npos) continue;
    const std::vector<std::string> fields = absl::StrSplit(line, ' ');
    if (fields.size() < 10) continue;
    mounts.push_back({fields[3] == "/" ? "" : fields[3], root + fields[4],
                      fields[fields.size() - 3] == "cgroup2" ? "" : fields.back()});
  }
  return mounts;
}

// Reads a group and those of its ancestors that the mount shows.
void ReadLineage(const Mount& mount, const std::string& name, const char* controller,
                 CgroupCaps& caps) {
  const bool is_shown =
      (name + "/").starts_with(mount.group + "/") && !(name + "/").starts_with("/../");
  for (std::string group = is_shown ? name.substr(mount.group.size()) : ""; group.size() > 1;
       group.resize(group.rfind('/')))
    ReadGroup(mount.folder + group, controller, caps);
  ReadGroup(mount.folder, controller, caps);
}

const CgroupCaps& OwnCgroupCaps() {
  static const CgroupCaps kCaps = ReadCgroupCaps();
  return kCaps;
}

}  // namespace

CgroupCaps ReadCgroupCaps(const std::filesystem::path& root) {
  CgroupCaps caps;
  const std::vector<Mount> mounts = CgroupMounts(root);
  for (const auto line : absl::StrSplit(ReadText(root / "proc/self/cgroup"), '\n')) {
    // Its fields are a number, the controllers and the group's name.
    const std::vector<std::string> fields = absl::StrSplit(line, absl::MaxSplits(':', 2));
    if (fields.size() < 3) continue;
    for (const char* controller : {"", "memory", "cpu"}) {
      if (!Names(fields[1], controller)) continue;
      for (const Mount& mount : mounts) {
        if (Names(mount.controllers, controller)) ReadLineage(mount, fields[2], controller, caps);
      }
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
    if (const auto kilobytes = NumberIn(ReadText("/proc/meminfo"), "MemAvailable:"))
      Tighten(bytes, *kilobytes * 1024);
    Tighten(bytes, OwnCgroupCaps().bytes);
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
      if (rlimit cap{}; getrlimit(resource, &cap) == 0 && cap.rlim_cur != RLIM_INFINITY) {
        const uint64_t mapped = page * ReadNumber("/proc/self/statm").value_or(0);
        Tighten(bytes, cap.rlim_cur - std::min<uint64_t>(mapped, cap.rlim_cur / 2));
      }
    }
    return bytes.value_or(0);
  }();
  return kBytes;
}

}  // namespace decant
