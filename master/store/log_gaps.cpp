#include "master/store/log_gaps.h"

#include <rocksdb/write_batch.h>

#include <optional>

#include "common/base/bytes.h"

namespace sprouts {
namespace {

class LogGaps final : public rocksdb::WalFilter {
 public:
  const char* Name() const override { return "(a gap in the log)"; }

  // Each replay begins with this call.
  void ColumnFamilyLogNumberMap(const std::map<std::uint32_t, std::uint64_t>& /*logs*/,
                                const std::map<std::string, std::uint32_t>& /*names*/) override {
    next_.reset();
  }

  WalProcessingOption LogRecordFound(unsigned long long /*log*/, const std::string& /*file*/,
                                     const rocksdb::WriteBatch& batch,
                                     rocksdb::WriteBatch* /*replacement*/,
                                     bool* /*replaced*/) override {
    // A batch begins with the number of its first change.
    std::string_view bytes = batch.Data();
    const std::uint64_t first = take_little_endian(bytes, 8);
    if (first > next_.value_or(first)) return WalProcessingOption::kCorruptedRecord;
    next_ = first + batch.Count();
    return WalProcessingOption::kContinueProcessing;
  }

 private:
  std::optional<std::uint64_t> next_;
};

}  // namespace

std::unique_ptr<rocksdb::WalFilter> make_log_gap_filter() { return std::make_unique<LogGaps>(); }

}  // namespace sprouts
