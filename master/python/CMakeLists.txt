# The Python module, if Python's headers and pybind11 are there. It is a package, so that type
# checkers find its stubs.
if(SPROUTS_PYTHON AND NOT SPROUTS_SANITIZE)
  find_package(Python3 3.9 QUIET COMPONENTS Interpreter Development.Module)
  if(Python3_FOUND)
    find_package(pybind11 2.9 CONFIG QUIET)
  endif()
  if(NOT pybind11_FOUND)
    message(STATUS "Without pybind11 and Python's headers, the Python module will not be built")
  endif()
endif()
if(NOT pybind11_FOUND)
  # So that scripts can name the target either way.
  add_custom_target(sprouts_python)
  return()
endif()

set(package "${PROJECT_BINARY_DIR}/python/sprouts")
Python3_add_library(sprouts_python MODULE WITH_SOABI forks.cpp module.cpp searching.cpp)
target_link_libraries(sprouts_python PRIVATE sprouts_family pybind11::headers)
# It only passes calls on, and takes three times as long to compile with optimisation.
target_compile_options(sprouts_python PRIVATE -O0)
target_link_options(sprouts_python PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(sprouts_python PROPERTIES OUTPUT_NAME __init__
  LIBRARY_OUTPUT_DIRECTORY "${package}" CXX_VISIBILITY_PRESET hidden)
configure_file(sprouts.pyi "${package}/__init__.pyi" COPYONLY)
file(TOUCH "${package}/py.typed")

# Python looks here in ~/.local and in an environment. Debian's looks in the other place.
set(site python${Python3_VERSION_MAJOR}.${Python3_VERSION_MINOR}/site-packages)
install(TARGETS sprouts_python LIBRARY DESTINATION lib/${site}/sprouts)
install(FILES "${package}/__init__.pyi" "${package}/py.typed" DESTINATION lib/${site}/sprouts)
file(CREATE_LINK ../../${site}/sprouts "${CMAKE_CURRENT_BINARY_DIR}/sprouts" SYMBOLIC)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/sprouts" DESTINATION lib/python3/dist-packages)
