# RocksDB's own CMake package needs the headers of every library that it was built with, and
# clusters' modules often lack it.
find_path(ROCKSDB_INCLUDE_DIR rocksdb/db.h REQUIRED)
find_library(ROCKSDB_LIBRARY rocksdb REQUIRED)
find_package(nlohmann_json REQUIRED)

sprouts_library(sprouts_store COLD)
target_include_directories(sprouts_store SYSTEM PRIVATE ${ROCKSDB_INCLUDE_DIR})
target_link_libraries(sprouts_store
  PUBLIC sprouts_game
  PRIVATE ${ROCKSDB_LIBRARY} nlohmann_json::nlohmann_json Threads::Threads)
