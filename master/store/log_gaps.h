// Makes a gap in RocksDB's logs count as damage. By itself it skips a block of zeros, or the lost
// end of a log that another follows, and replays the rest: the counts would not match the records.
#pragma once

#include <rocksdb/wal_filter.h>

#include <memory>

namespace sprouts {

std::unique_ptr<rocksdb::WalFilter> make_log_gap_filter();

}  // namespace sprouts
