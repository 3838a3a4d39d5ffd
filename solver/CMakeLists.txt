find_package(Threads REQUIRED)
find_package(absl REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(hwy REQUIRED)
find_package(Boost REQUIRED CONFIG)
find_path(GMP_INCLUDE_DIR gmp.h REQUIRED)
find_library(GMP_LIBRARY gmp REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
find_package(nlohmann_json 3.10 REQUIRED)

add_library(decant_solver STATIC ${sources})
decant_compile_together(decant_solver model runtime text rules model)
decant_compile_together(decant_solver api api)
decant_compile_together(decant_solver guides heuristics/guide.cc heuristics/receivers.cc heuristics/sums.cc state search/thin
                        search/proofs.cc)
decant_compile_together(decant_solver answers io/answer io/line_reader.cc verify)
decant_compile_together(decant_solver formats io/json.cc io/puzzle_json.cc io/result_json.cc
                        io/shards.cc draw export generate graph/survey.cc)
# The searches stay apart, so that one's size cannot change what is inlined in another.
target_precompile_headers(decant_solver PRIVATE <algorithm> <functional> <map> <mutex> <variant>
  <absl/container/flat_hash_map.h> <absl/container/flat_hash_set.h> <fmt/format.h>
  <boost/multiprecision/cpp_int.hpp>)
# Only the searches gain from -O3.
set(units ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/decant_solver.dir/Unity/unity)
set_source_files_properties(${units}_model_cxx.cxx ${units}_answers_cxx.cxx ${units}_guides_cxx.cxx
                            PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
set_source_files_properties(${units}_api_cxx.cxx ${units}_formats_cxx.cxx
                            PROPERTIES COMPILE_OPTIONS "${DECANT_COLD_FLAGS}")
# The search page's sources become string literals.
foreach(kind html js)
  file(READ draw/page/search.${kind} search_${kind})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS draw/page/search.${kind})
endforeach()
configure_file(draw/page/search_page_text.h.in generated/search_page_text.h @ONLY)
target_include_directories(decant_solver PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

add_library(decant::decant ALIAS decant_solver)
set_target_properties(decant_solver PROPERTIES OUTPUT_NAME decant EXPORT_NAME decant
                                               POSITION_INDEPENDENT_CODE ON)
target_compile_features(decant_solver PUBLIC cxx_std_20)
target_include_directories(decant_solver PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                                $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
# Only Highway's headers: see search/bitmap/kernels.cc.
target_include_directories(decant_solver SYSTEM PRIVATE $<TARGET_PROPERTY:hwy::hwy,INTERFACE_INCLUDE_DIRECTORIES>)
# Lets calls within the library be inlined, although it is position-independent.
target_compile_options(decant_solver PRIVATE -fno-semantic-interposition)

set(linked absl::flat_hash_map absl::flat_hash_set absl::strings absl::int128 fmt::fmt
           Threads::Threads)

# The private headers, and what they include, for the program, the tests and the benchmarks.
add_library(decant_internals INTERFACE)
target_include_directories(decant_internals INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(decant_internals INTERFACE ${linked} Boost::headers nlohmann_json::nlohmann_json)
target_link_libraries(decant_solver PRIVATE ${linked} $<BUILD_INTERFACE:decant_internals>
                                            $<BUILD_INTERFACE:${GMP_LIBRARY}> $<INSTALL_INTERFACE:gmp>)
target_include_directories(decant_solver SYSTEM PRIVATE ${GMP_INCLUDE_DIR})
