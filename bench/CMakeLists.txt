find_package(absl REQUIRED)
find_package(benchmark REQUIRED)

decant_find_sources(sources *.cc)
add_executable(decant_bench ${sources})
target_link_libraries(decant_bench PRIVATE decant_tools absl::flat_hash_map absl::flat_hash_set
                                           benchmark::benchmark)
set_source_files_properties(main.cc PROPERTIES COMPILE_DEFINITIONS
  "DECANT_SUITES=\"${CMAKE_CURRENT_SOURCE_DIR}/suites\";DECANT_BUILD=\"${PROJECT_VERSION}, ${CMAKE_BUILD_TYPE}, ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\"")
# The harness also times the program.
add_dependencies(decant_bench decant)
