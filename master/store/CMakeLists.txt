# A release build of RocksDB exports no type information, so our subclasses of its classes must
# have none. These files throw nothing of ours, whose catchers would miss it.
set(subclasses fenced_file_system.cpp log_gaps.cpp own_threads.cpp rocksdb_options.cpp)
sprouts_library(COLD APART ${subclasses}
  USES sprouts_proof plain::rocksdb nlohmann_json::nlohmann_json)
set_property(SOURCE ${subclasses} APPEND PROPERTY COMPILE_OPTIONS -fno-rtti)
list(JOIN SPROUTS_UNSAFE_ROCKSDB " " unsafe)
target_compile_definitions(sprouts_store PRIVATE "SPROUTS_UNSAFE_ROCKSDB=\"${unsafe}\"")
