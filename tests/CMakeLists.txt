# Each folder unit/<area>, oracle and sim is one doctest program, test_<folder>.
# Each bench/<name>.cpp is one program, bench_<name>.
find_package(doctest REQUIRED)

add_library(test_main OBJECT support/doctest_main.cpp)
target_link_libraries(test_main PUBLIC doctest::doctest)
target_compile_options(test_main PRIVATE -O0)
target_compile_definitions(test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS
  "SPROUTS_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")

# What each suite links if not just the library of its own name.
set(links_campaign sprouts_campaign sprouts_split)
set(links_certify sprouts_certify sprouts_checker sprouts_worker)
set(links_checker sprouts_checker sprouts_game)
set(links_misere sprouts_checker sprouts_search)
set(links_oracle sprouts_search sprouts_study)
set(links_schedule sprouts_schedule sprouts_worker)
set(links_search sprouts_proof sprouts_study)
set(links_sim sprouts_schedule sprouts_worker)

file(GLOB suites CONFIGURE_DEPENDS LIST_DIRECTORIES true unit/* oracle sim)
foreach(folder IN LISTS suites)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  list(FILTER sources EXCLUDE REGEX "/virtual_cluster\\.cpp$")
  get_filename_component(area "${folder}" NAME)
  if(NOT DEFINED links_${area})
    set(links_${area} sprouts_${area})
  endif()
  add_executable(test_${area} ${sources})
  # Only these do heavy work of their own.
  if(area MATCHES "^(checker|oracle|sim)$")
    target_compile_options(test_${area} PRIVATE -O1)
  else()
    target_compile_options(test_${area} PRIVATE -O0)
  endif()
  target_link_libraries(test_${area} PRIVATE test_main ${links_${area}})
  add_test(NAME ${area} COMMAND test_${area} --test-suite-exclude=reference)
  set_tests_properties(${area} PROPERTIES LABELS unit TIMEOUT 900)
  foreach(source IN LISTS sources)
    file(STRINGS "${source}" cases REGEX "^REFERENCE_CASE")
    if(cases)
      add_test(NAME ${area}_reference COMMAND test_${area} --test-suite=reference)
      set_tests_properties(${area}_reference PROPERTIES LABELS unit TIMEOUT 900
        SKIP_REGULAR_EXPRESSION "test cases: +0 ")
      break()
    endif()
  endforeach()
endforeach()

add_dependencies(test_campaign sprouts)  # It runs the program.

file(GLOB benchmarks CONFIGURE_DEPENDS bench/*.cpp)
foreach(source IN LISTS benchmarks)
  get_filename_component(name "${source}" NAME_WE)
  add_executable(bench_${name} "${source}")
  target_link_libraries(bench_${name} PRIVATE sprouts_session)
  target_compile_options(bench_${name} PRIVATE -O1)
endforeach()
add_library(virtual_cluster STATIC sim/virtual_cluster.cpp)
target_link_libraries(virtual_cluster PUBLIC sprouts_schedule sprouts_worker)
target_compile_options(virtual_cluster PRIVATE -O1)
foreach(user test_sim bench_scaling)
  target_link_libraries(${user} PRIVATE virtual_cluster)
endforeach()

# Each system/test_<name>.py tries the built programs from outside, as the test system_<name>.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
file(GLOB system_tests CONFIGURE_DEPENDS system/test_*.py)
foreach(script IN LISTS system_tests)
  get_filename_component(module "${script}" NAME_WE)
  string(REGEX REPLACE "^test_" "system_" name ${module})
  add_test(NAME ${name} COMMAND "${Python3_EXECUTABLE}" -B -m unittest -v ${module}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/system")
  set_tests_properties(${name} PROPERTIES LABELS system TIMEOUT 1200
    ENVIRONMENT "SPROUTS_BUILD=${PROJECT_BINARY_DIR};SPROUTS_MPIRUN=${MPIEXEC_EXECUTABLE}")
endforeach()
