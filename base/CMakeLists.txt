find_package(Threads REQUIRED)
find_package(absl REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)

# What the library and the tools both need. Its code ships inside libdecant.
add_library(decant_base OBJECT)
decant_add_unit(decant_base base *.cc)
set_target_properties(decant_base PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(decant_base PRIVATE $<$<CONFIG:Release>:-O2> -fno-semantic-interposition)
target_link_libraries(decant_base PRIVATE decant_base_headers)

add_library(decant_base_headers INTERFACE)
target_compile_features(decant_base_headers INTERFACE cxx_std_20)
target_include_directories(decant_base_headers INTERFACE ${PROJECT_SOURCE_DIR}
                                                         ${PROJECT_SOURCE_DIR}/solver/include)
target_link_libraries(decant_base_headers INTERFACE absl::strings fmt::fmt
                                                    nlohmann_json::nlohmann_json Threads::Threads)
