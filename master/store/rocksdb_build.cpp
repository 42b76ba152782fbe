// Whether the RocksDB that was loaded will do. It need not be the one that the build saw.
#include <rocksdb/convenience.h>
#include <rocksdb/version.h>

#include <algorithm>

#include "common/base/failure.h"
#include "master/store/database.h"

namespace sprouts {

void require_usable_rocksdb() {
  const std::string version = rocksdb::GetRocksVersionAsString();
  // The list is that of scripts/package/library_versions.cmake.
  if (std::string(" " SPROUTS_UNSAFE_ROCKSDB " ").find(" " + version + " ") != std::string::npos) {
    throw Failure(ExitCode::kStorage, "RocksDB " + version +
                                          " is unsafe: a reader can delete a running solver's "
                                          "tables. Load or install a later patch release of it");
  }
  // Tables of either kind come from other clusters, so a RocksDB without both would fail later.
  for (const auto& [type, name] :
       {std::pair(rocksdb::kLZ4Compression, "LZ4"), {rocksdb::kZSTD, "zstd"}}) {
    if (std::ranges::count(rocksdb::GetSupportedCompressions(), type) > 0) continue;
    throw Failure(ExitCode::kStorage,
                  "RocksDB " + version + " was built without " + name +
                      ", which stores need; build it with WITH_LZ4 and WITH_ZSTD, or use another");
  }
}

}  // namespace sprouts
