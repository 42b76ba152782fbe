// Reading around damage, for `db repair`.
#include <rocksdb/db.h>
#include <rocksdb/sst_file_reader.h>

#include "common/host/memory_plan.h"
#include "common/io/files.h"
#include "master/store/database.h"
#include "master/store/rocksdb_options.h"
#include "master/store/rocksdb_status.h"
#include "master/store/storage_fault.h"

namespace sprouts {
namespace {

namespace fs = std::filesystem;

// False for damage. A file that the system refuses to read may be whole, and must not be skipped.
bool is_readable(const rocksdb::Status& status, const std::string& file) {
  if (const auto error = refusal_in(status))
    throw system_fault("read " + without_detour(file), *error);
  return status.ok();
}

class TableSalvage {
 public:
  TableSalvage(rocksdb::SstFileReader& table, std::string file)
      : table_(table), file_(std::move(file)) {}

  void run(const Database::Visitor& visit) {
    for (std::optional<std::string> from = ""; from;) {
      std::string last = *from;
      for (seek(*from); entry_->Valid(); entry_->Next()) {
        last = entry_->key().ToString();
        visit(last, entry_->value().ToStringView());
      }
      from = is_readable(entry_->status(), file_) ? std::nullopt : readable_key_after(last);
    }
  }

 private:
  bool seek(const std::string& key) {
    entry_.reset(table_.NewIterator({}));
    entry_->Seek(key);
    return is_readable(entry_->status(), file_);
  }

  // The least byte from `first` on that gives a readable place when it follows `stem`.
  std::optional<int> readable_byte(const std::string& stem, int first) {
    for (int byte = first; byte < 256; ++byte) {
      if (seek(stem + static_cast<char>(byte))) return byte;
    }
    return std::nullopt;
  }

  // A table offers no way to skip a block. So: take ever longer strides until a seek works, then
  // close in on the end of the damage byte by byte.
  std::optional<std::string> readable_key_after(std::string stem) {
    std::optional<int> byte = readable_byte(stem, 0);
    while (!byte && !stem.empty()) {
      const int last = static_cast<unsigned char>(stem.back());
      stem.pop_back();
      byte = readable_byte(stem, last + 1);
    }
    if (!byte) return std::nullopt;
    std::string best = stem + static_cast<char>(*byte);
    // `stem` and the byte before `byte` lie in the damage, or are the last key before it.
    for (int depth = 0; depth < 32 && byte != 0; ++depth) {
      stem += static_cast<char>(byte.value_or(256) - 1);
      byte = readable_byte(stem, 0);
      if (byte) best = stem + static_cast<char>(*byte);
    }
    return best;
  }

  rocksdb::SstFileReader& table_;
  std::string file_;
  std::unique_ptr<rocksdb::Iterator> entry_;
};

void salvage_table(const std::string& file, const rocksdb::Options& options,
                   const Database::Visitor& visit) {
  rocksdb::SstFileReader table(options);
  if (is_readable(table.Open(file), file)) TableSalvage(table, file).run(visit);
}

// RocksDB's own repair turns a log into a table and skips its damaged blocks. It also skips a whole
// log, without a word, if it cannot write the table. So it works in memory, on one log at a time.
void salvage_log(const fs::path& log, rocksdb::Options options, const Database::Visitor& visit) {
  const auto require = [&](const rocksdb::Status& status) {
    if (status.ok()) return;
    throw Failure(ExitCode::kStorage,
                  without_detour("cannot read the log " + log.string() + ": " + status.ToString()));
  };
  const std::unique_ptr<rocksdb::Env> memory(rocksdb::NewMemEnv(rocksdb::Env::Default()));
  options.env = memory.get();
  const fs::path scratch = "/salvage";
  require(memory->CreateDir(scratch));
  require(rocksdb::WriteStringToFile(options.env, read_file(log).value_or(""),
                                     scratch / log.filename()));
  require(rocksdb::RepairDB(scratch, options));
  std::vector<std::string> names;
  require(memory->GetChildren(scratch, &names));
  for (const std::string& name : names) {
    if (name.ends_with(".sst")) salvage_table(scratch / name, options, visit);
  }
}

}  // namespace

void salvage_database(const fs::path& folder, const Database::Visitor& visit) {
  const rocksdb::Options options = rocksdb_options(kLeastStoreBytes);
  const std::vector<std::string> names = names_in(folder);
  for (const std::string& name : names) {
    if (name.ends_with(".sst")) salvage_table(folder / name, options, visit);
  }
  for (const std::string& name : names) {
    if (name.ends_with(".log")) salvage_log(folder / name, options, visit);
  }
}

}  // namespace sprouts
