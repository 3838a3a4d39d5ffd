# GMP has no CMake package, so decant's build and its installed package both find it here.
find_library(GMP_LIBRARY gmp)
if(GMP_LIBRARY AND NOT TARGET decant::gmp)
  add_library(decant::gmp UNKNOWN IMPORTED)
  set_target_properties(decant::gmp PROPERTIES IMPORTED_LOCATION ${GMP_LIBRARY})
endif()
