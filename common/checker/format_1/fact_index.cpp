#include "common/checker/format_1/fact_index.h"

#include <cstring>

namespace sprouts::checker {
namespace {

template <typename T>
T load(const SpillBuffer& buffer, std::uint64_t offset) {
  thread_local std::string scratch;
  T value;
  std::memcpy(&value, buffer.read(offset, sizeof value, scratch), sizeof value);
  return value;
}

std::uint64_t tag_of(Hash key) { return scatter(key) >> 48; }

}  // namespace

FactIndex::FactIndex(std::size_t memory_bytes, const std::string& folder)
    : memory_bytes_(memory_bytes), folder_(folder), records_(memory_bytes / 3 * 2, folder) {}

void FactIndex::append_record(Hash key, LineNumber line, std::string_view fact,
                              std::string& records) {
  const Head head{key, line, fact.size()};
  records.append(reinterpret_cast<const char*>(&head), sizeof head).append(fact);
}

void FactIndex::add(const std::string& records) {
  Head head{};
  for (std::size_t at = 0; at < records.size(); at += sizeof head + head.size, ++record_count_)
    std::memcpy(&head, &records[at], sizeof head);
  records_.write(records_end_, records.data(), records.size());
  records_end_ += records.size();
}

// Visits the records of this key until `visit` returns false, and returns the slot where it
// stopped.
template <typename Visit>
std::uint64_t FactIndex::probe(Hash key, Visit visit) const {
  thread_local std::string scratch;
  for (std::uint64_t slot = scatter(key) % slot_count_;;
       slot = slot + 1 < slot_count_ ? slot + 1 : 0) {
    const auto entry = load<std::uint64_t>(*slots_, slot * 8);
    if (entry == 0) return slot;
    if ((entry & 0xffff) != tag_of(key)) continue;
    const auto head = load<Head>(records_, entry >> 16);
    if (head.key != key) continue;
    const char* text = records_.read((entry >> 16) + sizeof head, head.size, scratch);
    if (!visit(head.line, std::string_view(text, head.size))) return slot;
  }
}

void FactIndex::seal() {
  slot_count_ = record_count_ * 2 + 1;
  const std::size_t left = memory_bytes_ - std::min(records_end_, memory_bytes_ / 3 * 2);
  slots_ = std::make_unique<SpillBuffer>(std::min(left, slot_count_ * 8), folder_);
  std::string scratch;
  for (std::uint64_t at = 1; at < records_end_;) {
    const auto head = load<Head>(records_, at);
    const std::string_view text(records_.read(at + sizeof head, head.size, scratch), head.size);
    bool earliest = true;
    const std::uint64_t slot = probe(head.key, [&](LineNumber line, std::string_view other) {
      if (other == text) earliest = head.line < line;
      return other != text;
    });
    const std::uint64_t entry = at << 16 | tag_of(head.key);
    if (earliest) slots_->write(slot * 8, &entry, 8);
    at += sizeof head + head.size;
  }
}

void FactIndex::for_each(Hash key,
                         const std::function<void(LineNumber, std::string_view)>& visit) const {
  probe(key, [&](LineNumber line, std::string_view text) {
    visit(line, text);
    return true;
  });
}

}  // namespace sprouts::checker
