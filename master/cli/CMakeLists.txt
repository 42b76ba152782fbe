# spdlog may bring a copy of fmt, which cannot share a file with ours.
sprouts_library(COLD APART command_line.cpp console.cpp
  USES sprouts_bundle sprouts_family sprouts_outline sprouts_play sprouts_split sprouts_study CLI11::CLI11 spdlog::spdlog)
# It only reads arguments and prints, and takes twice as long to compile with optimisation.
target_compile_options(sprouts_cli PRIVATE -O0)
set_source_files_properties(command_line.cpp console.cpp PROPERTIES COMPILE_OPTIONS -O0)

add_executable(sprouts main.cpp)
# The linker keeps the first copy of each inline function, so the optimised ones must come first.
target_link_libraries(sprouts PRIVATE $<TARGET_OBJECTS:sprouts_game> $<TARGET_OBJECTS:sprouts_facts>
  $<TARGET_OBJECTS:sprouts_guide> $<TARGET_OBJECTS:sprouts_search> $<TARGET_OBJECTS:sprouts_proof>
  $<TARGET_OBJECTS:sprouts_worker> sprouts_cli sprouts_stamp)
