cmake_minimum_required(VERSION 3.20)
project(sprouts VERSION 1.2.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
add_compile_options(-Wall -Wextra -Wshadow)
# A product that is fused with a sum rounds otherwise, and the search would differ between machines.
add_compile_options(-ffp-contract=off)
find_package(Threads REQUIRED)

add_compile_definitions(SPROUTS_VERSION="${PROJECT_VERSION}")

# Each target is compiled as one file, since most of a build goes into system headers.
option(CMAKE_UNITY_BUILD "Compile each target as one file" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
option(SPROUTS_TESTS "Build the tests and benchmarks" ON)
option(SPROUTS_PYTHON "Build the Python module, if pybind11 is found" ON)
option(SPROUTS_WERROR "Treat warnings as errors" OFF)
set(SPROUTS_SANITIZE "" CACHE STRING "Sanitizers: address,undefined or thread")
if(SPROUTS_WERROR)
  add_compile_options(-Werror)
endif()
if(SPROUTS_SANITIZE)
  add_compile_options(-fsanitize=${SPROUTS_SANITIZE} -fno-sanitize-recover=all -g1 -O1 -UNDEBUG
    -fno-omit-frame-pointer)
  # These slow the build by half, and AddressSanitizer finds most of what they would.
  add_compile_options(-fno-sanitize=null,object-size,vptr,pointer-overflow)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${SPROUTS_SANITIZE})
endif()
# Installed programs find libraries that came from modules or conda without those being loaded.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

# The library sprouts_FOLDER, from the sources of a folder and of its subfolders.
#   USES   what its headers or sources need
#   APART  sources that are compiled by themselves, for the heavy headers that only they need
#   COLD   marks code outside the search's inner loop, where quick builds matter more
function(sprouts_library)
  cmake_parse_arguments(ARG "COLD" "" "USES;APART" ${ARGN})
  get_filename_component(folder "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
  set(name sprouts_${folder})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(${name} STATIC ${sources})
  set_property(GLOBAL APPEND PROPERTY SPROUTS_LIBRARIES ${name})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PUBLIC ${ARG_USES})
  # The same objects serve the programs and the shared library.
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON VISIBILITY_INLINES_HIDDEN ON)
  target_compile_options(${name} PRIVATE -fno-semantic-interposition)
  set_source_files_properties(${ARG_APART} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
    COMPILE_OPTIONS $<IF:$<CONFIG:Sanitize>,-O0,-O1>)
  if(ARG_COLD)
    target_compile_options(${name} PRIVATE $<$<CONFIG:Release>:-O1> $<$<CONFIG:Sanitize>:-O0>)
  endif()
endfunction()

# The target plain::NAME, for a library that may come without a CMake package.
function(plain_library name header)
  string(TOUPPER ${name} prefix)
  find_path(${prefix}_INCLUDE_DIR ${header} REQUIRED)
  find_library(${prefix}_LIBRARY ${name} REQUIRED)
  add_library(plain::${name} UNKNOWN IMPORTED)
  set_target_properties(plain::${name} PROPERTIES IMPORTED_LOCATION "${${prefix}_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${${prefix}_INCLUDE_DIR}")
endfunction()

set(MPI_CXX_SKIP_MPICXX ON)
include(scripts/package/library_versions.cmake)
find_package(Boost ${SPROUTS_LEAST_BOOST} CONFIG REQUIRED COMPONENTS serialization)
find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt ${SPROUTS_LEAST_FMT} CONFIG REQUIRED)
find_package(MPI REQUIRED COMPONENTS CXX)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(spdlog CONFIG REQUIRED)
# RocksDB's own CMake package needs the headers of every library that it was built with, and
# clusters' modules often lack it.
plain_library(rocksdb rocksdb/db.h)
require_usable_rocksdb("${ROCKSDB_INCLUDE_DIR}" "${ROCKSDB_LIBRARY}")
plain_library(lzma lzma.h)
plain_library(xxhash xxhash.h)
plain_library(z zlib.h)
plain_library(zstd zstd.h)

# The commit and the checker's hash, in one tiny file that each build brings up to date.
set(stamp "${PROJECT_BINARY_DIR}/stamp.cpp")
add_custom_target(update_stamp COMMAND bash "${PROJECT_SOURCE_DIR}/scripts/stamp" "${stamp}"
  BYPRODUCTS "${stamp}" COMMENT "Reading the commit" VERBATIM)
add_library(sprouts_stamp STATIC "${stamp}")
add_dependencies(sprouts_stamp update_stamp)
set_target_properties(sprouts_stamp PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF
  EXPORT_COMPILE_COMMANDS OFF)

enable_testing()
# From the bottom up. scripts/check_includes.py says which may include which.
foreach(folder common/base common/io common/host common/game common/facts common/guide common/search
               common/protocol common/proof common/paper common/study common/picture common/checker
               worker master/schedule master/store master/certify master/outline master/training master/run
               master/session master/play master/inspect master/query master/split master/family master/campaign master/bundle
               master/cli master/python master/tuning scripts/package)
  add_subdirectory(${folder})
endforeach()
if(SPROUTS_TESTS)
  add_subdirectory(tests)
endif()
if(SPROUTS_TIDY)
  include(scripts/tidy_units.cmake)
endif()
