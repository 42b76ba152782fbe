// What RocksDB's writer sees of the disk. Its background threads write too, so the lease is checked
// here, before each write to an open file.
#pragma once

#include <atomic>
#include <memory>

#include "master/store/writer_lease.h"

namespace rocksdb {
class Env;
}

namespace sprouts {

// While `skip_syncs` is set, syncs do nothing, and the caller owes them. Both arguments must
// outlive the result.
std::unique_ptr<rocksdb::Env> make_fenced_env(const WriterLease& lease,
                                              const std::atomic<bool>& skip_syncs);

}  // namespace sprouts
