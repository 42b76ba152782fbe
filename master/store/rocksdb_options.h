// How the store sets RocksDB up. Several of its defaults lose data in silence or abort.
#pragma once

#include <rocksdb/options.h>

namespace sprouts {

rocksdb::Options rocksdb_options(std::size_t memory_bytes);

}  // namespace sprouts
