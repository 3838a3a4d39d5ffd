# The Python package, staged by `cmake --install --component python`. See packaging/backend.py.
pybind11_add_module(_core MODULE NO_EXTRAS)
decant_add_unit(_core binding *.cc)
target_link_libraries(_core PRIVATE decant_options)
target_compile_options(_core PRIVATE -O1)

add_executable(decant_packaged)
target_link_libraries(decant_packaged PRIVATE decant_main)
add_custom_target(decant_python DEPENDS _core decant_packaged decant-check)

set(in_package COMPONENT python EXCLUDE_FROM_ALL)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # The package carries its own copy of each library but the system's. The old kind of search path
  # also serves the libraries that those need.
  foreach(target _core decant_packaged)
    set_target_properties(${target} PROPERTIES INSTALL_RPATH $ORIGIN/lib)
    target_link_options(${target} PRIVATE LINKER:--as-needed LINKER:--disable-new-dtags)
  endforeach()
  install(TARGETS _core decant_packaged RUNTIME_DEPENDENCY_SET libraries DESTINATION decant ${in_package})
  install(RUNTIME_DEPENDENCY_SET libraries PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|rt|pthread|gcc_s|stdc..)[.]so"
          DESTINATION decant/lib ${in_package})
else()
  # It uses the libraries where they were found.
  set_target_properties(_core decant_packaged PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS _core decant_packaged DESTINATION decant ${in_package})
endif()
install(TARGETS decant-check DESTINATION decant ${in_package})
install(DIRECTORY decant DESTINATION . ${in_package} PATTERN __pycache__ EXCLUDE)
