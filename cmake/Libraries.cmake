# Finds the libraries that the chosen parts need, and names all that are missing in one message.
find_package(Threads REQUIRED)

# decant_find_library(NAME LEAST_VERSION DEBIAN_PACKAGE CONDA_PACKAGE). The version is compared here,
# because some packages would refuse a request for an earlier major version than their own.
macro(decant_find_library name least debian conda)
  find_package(${name} QUIET CONFIG)
  if(NOT ${name}_FOUND)
    decant_lack("${name} was not found" ${debian} ${conda})
  elseif(${name}_VERSION AND ${name}_VERSION VERSION_LESS ${least})
    decant_lack("${name} is ${${name}_VERSION}, but must be ${least} or later" ${debian} ${conda})
    unset(${name}_DIR CACHE) # So that the next run looks again.
  endif()
endmacro()

set(lacking "")
macro(decant_lack problem debian conda)
  string(APPEND lacking "  ${problem} (Debian: ${debian}; conda-forge: ${conda})\n")
endmacro()

decant_find_library(absl 0 libabsl-dev libabseil)
decant_find_library(fmt 9 libfmt-dev fmt)
decant_find_library(hwy 1 libhwy-dev libhwy)
decant_find_library(nlohmann_json 3.10 nlohmann-json3-dev nlohmann_json)
include(cmake/decantGmp.cmake)
find_path(GMP_INCLUDE_DIR gmpxx.h)
if(NOT GMP_LIBRARY OR NOT GMP_INCLUDE_DIR)
  decant_lack("GMP was not found" libgmp-dev gmp)
endif()
if(needs_tools)
  decant_find_library(CLI11 2 libcli11-dev cli11)
  decant_find_library(pugixml 0 libpugixml-dev pugixml)
endif()
if(DECANT_BUILD_TESTS AND NOT DECANT_BUILD_FUZZERS)
  decant_find_library(GTest 0 "libgtest-dev libgmock-dev" "gtest gmock")
endif()
if(DECANT_BUILD_BENCHMARKS)
  decant_find_library(benchmark 0 libbenchmark-dev benchmark)
endif()
if(DECANT_BUILD_PYTHON)
  find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
  decant_find_library(pybind11 2.10 pybind11-dev pybind11)
endif()

if(lacking)
  message(FATAL_ERROR "decant lacks these libraries:\n${lacking}"
    "Install those packages. If your system's are too old, or you are not root, take them from "
    "conda-forge as docs/library.md shows, and name their folder in CMAKE_PREFIX_PATH.")
endif()
