# The maintainers' tools, built on request: cmake --build build --target find_rules
foreach(tool find_rules tune_constants)
  add_executable(${tool} EXCLUDE_FROM_ALL ${tool}.cpp)
  target_link_libraries(${tool} PRIVATE sprouts_training sprouts_study)
endforeach()
