# Nearly all of clang-tidy's time goes into system headers, once for each file that it is given. So
# in its build folder the solver's libraries are one file, and the test suites are another.
function(tidy_unit name)
  add_library(${name} OBJECT)
  foreach(target IN LISTS ARGN)
    get_target_property(sources ${target} SOURCES)
    target_sources(${name} PRIVATE ${sources})
    target_include_directories(${name} PRIVATE $<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>)
    target_compile_definitions(${name} PRIVATE $<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>)
    set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  endforeach()
endfunction()

get_property(libraries GLOBAL PROPERTY SPROUTS_LIBRARIES)
tidy_unit(tidy_solver ${libraries})
# Nothing is built here, so the assembler gets no file to copy.
target_compile_definitions(tidy_solver PRIVATE SPROUTS_EMBED_MODEL="" SPROUTS_EMBED_OUTLINES="")
file(WRITE "${PROJECT_BINARY_DIR}/master/bundle/checker.tar.gz.inc" "")
get_property(suites DIRECTORY tests PROPERTY BUILDSYSTEM_TARGETS)
list(FILTER suites INCLUDE REGEX "^test_")
list(REMOVE_ITEM suites test_main)
tidy_unit(tidy_tests ${suites})
