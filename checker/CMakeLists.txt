# It shares nothing with decant, so it links nothing.
add_executable(decant-check decant_check.cc)
target_compile_features(decant-check PRIVATE cxx_std_20)
target_compile_options(decant-check PRIVATE $<$<CONFIG:Release>:-O2>)
target_compile_definitions(decant-check PRIVATE DECANT_VERSION="${PROJECT_VERSION}")
