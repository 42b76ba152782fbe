add_subdirectory(driver)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

sprouts_library(sprouts_cli COLD WITH campaign certify report)
get_target_property(sources sprouts_cli SOURCES)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
set_target_properties(sprouts_cli PROPERTIES SOURCES "${sources}")
target_link_libraries(sprouts_cli
  PUBLIC sprouts_driver sprouts_store sprouts_study sprouts_game
  PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json ${ZSTD_LIBRARY})
target_include_directories(sprouts_cli SYSTEM PRIVATE ${ZSTD_INCLUDE_DIR})

add_executable(sprouts main.cpp)
set_source_files_properties(main.cpp campaign_command.cpp PROPERTIES
  COMPILE_DEFINITIONS "SPROUTS_VERSION=\"${PROJECT_VERSION}\"")
target_link_libraries(sprouts PRIVATE sprouts_cli)
