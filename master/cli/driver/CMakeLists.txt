sprouts_library(sprouts_driver COLD)
find_package(spdlog CONFIG REQUIRED)
target_link_libraries(sprouts_driver
  PUBLIC sprouts_master sprouts_worker sprouts_store Threads::Threads
  PRIVATE spdlog::spdlog)
