add_library(decant_fuzz_targets STATIC fuzz/targets.cc)
target_include_directories(decant_fuzz_targets PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(decant_fuzz_targets PUBLIC decant_tools decant_internals)
target_compile_options(decant_fuzz_targets PRIVATE -O0)

# Compiled in every build, so that it cannot rot; only clang can link it.
add_library(decant_fuzz_main OBJECT fuzz/libfuzzer_main.cc)
target_link_libraries(decant_fuzz_main PUBLIC decant_fuzz_targets)
if(DECANT_BUILD_FUZZERS)
  add_executable(decant_fuzz)
  target_link_libraries(decant_fuzz PRIVATE decant_fuzz_main)
  target_link_options(decant_fuzz PRIVATE -fsanitize=fuzzer)
  add_executable(decant_check_fuzz solver/certificate/checker_fuzzer.cc)
  target_include_directories(decant_check_fuzz PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_features(decant_check_fuzz PRIVATE cxx_std_20)
  target_link_options(decant_check_fuzz PRIVATE -fsanitize=fuzzer)
  return()
endif()

find_library(GMPXX_LIBRARY gmpxx REQUIRED) # For printing big numbers.
find_package(GTest REQUIRED CONFIG)
include(GoogleTest)

add_library(decant_test_support STATIC)
decant_add_unit(decant_test_support support support)
target_compile_options(decant_test_support PRIVATE $<$<CONFIG:Release>:-O1>)
target_include_directories(decant_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(decant_test_support PUBLIC decant_solver decant_internals)

file(GLOB_RECURSE tests CONFIGURE_DEPENDS solver/*_test.cc)
add_executable(decant_tests ${tests})
decant_add_unit(decant_tests searches solver/search solver/paths solver/state)
decant_add_unit(decant_tests others solver/api solver/generate solver/model solver/runtime
                solver/schedule solver/verify)
target_include_directories(decant_tests PRIVATE ${PROJECT_SOURCE_DIR}) # For the checker.
target_link_libraries(decant_tests PRIVATE decant_test_support GTest::gmock_main ${GMPXX_LIBRARY})
# Optimising the tests themselves only slows the build.
target_compile_options(decant_tests PRIVATE -O0)
gtest_discover_tests(decant_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_SOURCE_DIR}/labels.cmake)

# Apart from the library's tests, so that those can be built without the tools.
add_executable(decant_corpus_test fuzz/corpus_test.cc)
target_link_libraries(decant_corpus_test PRIVATE decant_fuzz_targets GTest::gmock_main)
target_compile_definitions(decant_corpus_test PRIVATE DECANT_FUZZ_CORPUS="${CMAKE_CURRENT_SOURCE_DIR}/fuzz/corpus")
target_compile_options(decant_corpus_test PRIVATE -O0)
add_test(NAME fuzz.corpus COMMAND decant_corpus_test)
set_tests_properties(fuzz.corpus PROPERTIES LABELS asan)

add_executable(decant_differential differential.cc)
target_link_libraries(decant_differential PRIVATE decant_test_support)
target_compile_options(decant_differential PRIVATE -O0)
# The seed picks the threads, the shortcuts and the heuristic, and 56 seeds give every combination.
foreach(family general equal inf planar prices)
  add_test(NAME differential.${family} COMMAND decant_differential 0 56 ${family})
  set_tests_properties(differential.${family} PROPERTIES LABELS "asan;tsan")
endforeach()
# Its searches are long, and use threads only as the other families' do.
set_tests_properties(differential.planar PROPERTIES LABELS asan)
add_custom_target(decant_library_tests DEPENDS decant_tests decant_differential)

# A program written against each release. It must build and pass, unedited, in every later one.
foreach(release 1 2 3 4)
  add_executable(decant_api_${release} compatibility/${release}/public_api.cc)
  target_link_libraries(decant_api_${release} PRIVATE decant::decant)
  target_compile_options(decant_api_${release} PRIVATE -O0)
  add_test(NAME compatibility.public_api_${release} COMMAND decant_api_${release})
  set_tests_properties(compatibility.public_api_${release} PROPERTIES LABELS asan)
endforeach()

# Debian's Python modules are for its own interpreter, which may not be first on the path.
find_program(DECANT_PYTHON python3 HINTS /usr/bin REQUIRED)
file(GLOB scripts CONFIGURE_DEPENDS tools/test_*.py)
if(DECANT_BUILD_BENCHMARKS)
  file(GLOB bench_scripts CONFIGURE_DEPENDS bench/test_*.py)
  list(APPEND scripts ${bench_scripts})
endif()
foreach(script ${scripts})
  get_filename_component(name ${script} NAME_WE)
  add_test(NAME program.${name} COMMAND ${DECANT_PYTHON} -B -m pytest -q -rfEs -p no:cacheprovider ${script})
  set_tests_properties(program.${name} PROPERTIES ENVIRONMENT "DECANT_BUILD=${PROJECT_BINARY_DIR}")
  # These two would show ASan nothing new: one repeats large searches, and one tests shell scripts.
  if(NOT name MATCHES "^test_(fairness|scripts)$")
    set_tests_properties(program.${name} PROPERTIES LABELS asan)
  endif()
endforeach()
