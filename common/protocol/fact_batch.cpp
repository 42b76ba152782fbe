#include "common/protocol/fact_batch.h"

#include <algorithm>
#include <limits>

namespace sprouts {

std::optional<FactBatch> FactBatch::from_bytes(std::string bytes) {
  FactBatch batch;
  for (std::size_t at = 0; at < bytes.size(); ++batch.size_) {
    if (bytes.size() - at < kHeadBytes) return std::nullopt;
    const Iterator record(bytes.data() + at);
    at += kHeadBytes + record.key_size();
    if (at > bytes.size() || record.key_size() < 2 || !(*record).knowledge.well_formed()) {
      return std::nullopt;
    }
  }
  batch.bytes_ = std::move(bytes);
  return batch;
}

void FactBatch::add(const FactView& fact) {
  if (fact.land.size() > std::numeric_limits<std::uint16_t>::max()) {
    throw Failure(ExitCode::kInternal, "a land's key is too long to send");
  }
  const std::uint32_t word = fact.knowledge.bits() << kEffortBits |
                             std::min<std::uint32_t>(fact.effort, (1U << kEffortBits) - 1);
  const auto key_size = static_cast<std::uint16_t>(fact.land.size());
  char head[kHeadBytes];
  std::memcpy(head, &word, sizeof word);
  std::memcpy(head + sizeof word, &key_size, sizeof key_size);
  bytes_.append(head, kHeadBytes).append(fact.land);
  ++size_;
}

void FactBatch::append(const FactBatch& other) {
  bytes_ += other.bytes_;
  size_ += other.size_;
}

void FactBatch::clear() {
  bytes_.clear();
  size_ = 0;
}

}  // namespace sprouts
