set(linked absl::flat_hash_map absl::flat_hash_set absl::strings absl::int128 fmt::fmt
           Threads::Threads)

# What the tools may use beside the public headers: base/ and formats/.
add_library(decant_base_headers INTERFACE)
target_compile_features(decant_base_headers INTERFACE cxx_std_20)
target_include_directories(decant_base_headers INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}
                                                         ${CMAKE_CURRENT_SOURCE_DIR}/include)
target_link_libraries(decant_base_headers INTERFACE absl::strings fmt::fmt
                                                    nlohmann_json::nlohmann_json Threads::Threads)

# The private headers, and what they include. Outside this folder only the tests may use them.
add_library(decant_internals INTERFACE)
# Only Highway's headers: see runtime/simd.h.
get_target_property(highway_headers hwy::hwy INTERFACE_INCLUDE_DIRECTORIES)
target_include_directories(decant_internals SYSTEM INTERFACE ${GMP_INCLUDE_DIR} ${highway_headers})
target_link_libraries(decant_internals INTERFACE ${linked} decant_base_headers)
# A fused multiply-add rounds differently, and a seed must give the same estimate on every machine.
target_compile_options(decant_internals INTERFACE -ffp-contract=off)

# Cold code runs once for each call.
add_library(decant_cold OBJECT)
decant_add_unit(decant_cold api api schedule)
decant_add_unit(decant_cold pictures draw export generate)
target_compile_options(decant_cold PRIVATE ${DECANT_COLD_FLAGS})

# Warm code runs once for each state, or each word of an answer.
add_library(decant_warm OBJECT)
decant_add_unit(decant_warm base base formats)
decant_add_unit(decant_warm model runtime rules model state)
decant_add_unit(decant_warm guides heuristics/guide.cc heuristics/receivers.cc heuristics/sums.cc
                search/arithmetic search/proofs.cc search/incumbent.cc)
decant_add_unit(decant_warm answers answer verify)
decant_add_unit(decant_warm certificates certificate)
target_compile_options(decant_warm PRIVATE $<$<CONFIG:Release>:-O2>)

# Hot code is the rest: the searches' inner loops. Each file is compiled alone, so that the size of
# one cannot change what is inlined in another.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
foreach(part cold warm)
  get_target_property(taken decant_${part} SOURCES)
  list(REMOVE_ITEM sources ${taken})
endforeach()
add_library(decant_hot OBJECT ${sources})
if(DECANT_JOIN_HOT_CODE)
  # For builds that only check the code. File-local names must differ within each of these too.
  decant_add_unit(decant_hot counting paths/count)
  decant_add_unit(decant_hot listing paths/list)
  decant_add_unit(decant_hot graphs graph paths/pick paths/prefixes.cc)
  decant_add_unit(decant_hot potentials search/potentials)
  decant_add_unit(decant_hot searches search/best_first search/bidirectional search/bitmap search/plain)
  # g++ takes an included .cc file for a header, and warns of the file-local types in it.
  target_compile_options(decant_hot PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endif()

target_precompile_headers(decant_hot PRIVATE <algorithm> <functional> <map> <mutex> <variant>
  <absl/container/flat_hash_map.h> <absl/container/flat_hash_set.h> <fmt/format.h> <gmpxx.h>)

# Highway has a file of kernels include itself, once for each instruction set, so it cannot be joined
# with others. g++ 12 crashes if Arm's intrinsics follow a precompiled header.
set(kernels heuristics/shifted_or.cc paths/estimate/messages.cc search/bitmap/kernels.cc
            search/potentials/kernels.cc)
# Highway's assertions would need its library. Only x86 chooses an instruction set at run time.
set(kernel_definitions HWY_IS_DEBUG_BUILD=0)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  list(APPEND kernel_definitions HWY_COMPILE_ONLY_STATIC)
endif()
set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON
                                                  COMPILE_DEFINITIONS "${kernel_definitions}")

# The search page's sources become string literals.
foreach(file search.html search.js graph.js)
  string(REPLACE . _ variable ${file})
  file(READ draw/page/${file} ${variable})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS draw/page/${file})
endforeach()
configure_file(draw/page/search_page_text.h.in generated/search_page_text.h @ONLY)
target_include_directories(decant_cold PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

add_library(decant_solver STATIC)
foreach(part decant_cold decant_warm decant_hot)
  set_target_properties(${part} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  # Lets calls within the library be inlined, although it is position-independent.
  target_compile_options(${part} PRIVATE $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
  target_link_libraries(${part} PRIVATE decant_internals)
  target_sources(decant_solver PRIVATE $<TARGET_OBJECTS:${part}>)
endforeach()

add_library(decant::decant ALIAS decant_solver)
set_target_properties(decant_solver PROPERTIES OUTPUT_NAME decant EXPORT_NAME decant)
target_compile_features(decant_solver PUBLIC cxx_std_20)
target_include_directories(decant_solver PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                                $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(decant_solver PRIVATE ${linked} decant::gmp)
