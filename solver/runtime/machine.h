// What this process may use, after affinity, cgroup and ulimit caps. Each is read once.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace decant {

int UsableCores();
uint64_t UsableMemory();

struct CgroupCaps {
  std::optional<uint64_t> bytes;
  std::optional<uint64_t> cores;
};

// The tightest caps, of cgroup v1 or v2, on the process's groups and their ancestors. The bytes are
// what is still free.
CgroupCaps ReadCgroupCaps(const std::filesystem::path& root = "/");

}  // namespace decant
