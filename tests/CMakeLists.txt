# Each folder unit/<area>, oracle and sim is one doctest program, test_<folder>.
# Each bench/<name>.cpp is one program, bench_<name>.
find_package(doctest REQUIRED)

add_library(test_main OBJECT support/doctest_main.cpp)
target_link_libraries(test_main PUBLIC doctest::doctest)
target_compile_options(test_main PRIVATE -O0)
target_compile_definitions(test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS
  "SPROUTS_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")

# What each suite links, so that one suite builds without the rest. Any other links everything.
get_property(all_libraries GLOBAL PROPERTY SPROUTS_LIBRARIES)
set(links_game sprouts_game)
set(links_oracle sprouts_study sprouts_worker sprouts_protocol sprouts_proof sprouts_game)
set(links_checker sprouts_checker sprouts_game)
set(links_misere sprouts_checker sprouts_worker)
set(links_proof sprouts_proof sprouts_game)
set(links_protocol sprouts_protocol sprouts_proof sprouts_game)
set(links_study sprouts_study sprouts_proof sprouts_game)
set(links_worker sprouts_worker sprouts_protocol sprouts_proof sprouts_game)
set(links_store sprouts_store sprouts_proof sprouts_game)
set(links_master sprouts_master sprouts_worker)
set(links_sim sprouts_master sprouts_worker)
set(links_driver sprouts_driver)

function(sprouts_link target libraries)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${target} PRIVATE Threads::Threads)
  foreach(library IN LISTS libraries)
    if(TARGET ${library})
      target_link_libraries(${target} PRIVATE ${library})
    endif()
  endforeach()
endfunction()

file(GLOB suites CONFIGURE_DEPENDS LIST_DIRECTORIES true unit/* oracle sim)
foreach(folder IN LISTS suites)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  if(NOT sources)
    continue()
  endif()
  get_filename_component(area "${folder}" NAME)
  if(NOT DEFINED links_${area})
    set(links_${area} ${all_libraries})
  endif()
  add_executable(test_${area} ${sources})
  target_compile_options(test_${area} PRIVATE -O1)
  if(folder MATCHES "/unit/[^/]*$")
    target_compile_options(test_${area} PRIVATE $<$<CONFIG:Sanitize>:-O0>)
  endif()
  target_link_libraries(test_${area} PRIVATE test_main)
  sprouts_link(test_${area} "${links_${area}}")
  add_test(NAME ${area} COMMAND test_${area})
  set_tests_properties(${area} PROPERTIES LABELS unit TIMEOUT 900)
endforeach()

add_dependencies(test_cli sprouts)  # It runs the program.

file(GLOB benchmarks CONFIGURE_DEPENDS bench/*.cpp)
foreach(source IN LISTS benchmarks)
  get_filename_component(name "${source}" NAME_WE)
  add_executable(bench_${name} "${source}")
  sprouts_link(bench_${name} "${all_libraries}")
endforeach()
target_sources(bench_scaling PRIVATE sim/virtual_cluster.cpp)
target_sources(bench_master_load PRIVATE sim/virtual_cluster.cpp)

# Each system/test_<name>.py tries the built programs from outside, as the test system_<name>.
find_package(Python3 COMPONENTS Interpreter)
find_package(MPI QUIET COMPONENTS C)
file(GLOB system_tests CONFIGURE_DEPENDS system/test_*.py)
foreach(script IN LISTS system_tests)
  get_filename_component(module "${script}" NAME_WE)
  string(REGEX REPLACE "^test_" "system_" name ${module})
  add_test(NAME ${name} COMMAND "${Python3_EXECUTABLE}" -B -m unittest -v ${module}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/system")
  set_tests_properties(${name} PROPERTIES LABELS system TIMEOUT 1200
    ENVIRONMENT "SPROUTS_BUILD=${PROJECT_BINARY_DIR};SPROUTS_MPIRUN=${MPIEXEC_EXECUTABLE}")
endforeach()
