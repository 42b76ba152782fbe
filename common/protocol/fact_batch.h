// Facts packed end to end, so that a batch is copied and sent without an allocation for each.
//
// A record is the knowledge and the effort in four bytes, the key's size in two, and the key.
#pragma once

#include <array>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "common/facts/fact_table.h"

namespace sprouts {

struct FactView {
  KeyView land;
  Knowledge knowledge;
  Effort effort = 0;

  Fact owned() const { return {Key(land), knowledge, effort}; }
};

class FactBatch {
 public:
  class Iterator {
   public:
    explicit Iterator(const char* record) : record_(record) {}
    FactView operator*() const {
      std::uint32_t word = 0;
      std::memcpy(&word, record_, sizeof word);
      return {KeyView(record_ + kHeadBytes, key_size()), Knowledge::from_bits(word >> kEffortBits),
              static_cast<Effort>(word & ((1U << kEffortBits) - 1))};
    }
    Iterator& operator++() {
      record_ += kHeadBytes + key_size();
      return *this;
    }
    bool operator==(const Iterator&) const = default;

   private:
    friend class FactBatch;
    std::size_t key_size() const {
      std::uint16_t size = 0;
      std::memcpy(&size, record_ + sizeof(std::uint32_t), sizeof size);
      return size;
    }

    const char* record_;
  };

  // Nothing, unless the bytes are whole, well-formed records.
  static std::optional<FactBatch> from_bytes(std::string bytes);

  void add(const FactView& fact);
  void add(const Fact& fact) { add(FactView{fact.land, fact.knowledge, fact.effort}); }
  void append(const FactBatch& other);
  void clear();

  bool empty() const { return size_ == 0; }
  std::size_t size() const { return size_; }
  const std::string& bytes() const { return bytes_; }
  Iterator begin() const { return Iterator(bytes_.data()); }
  Iterator end() const { return Iterator(bytes_.data() + bytes_.size()); }

  bool operator==(const FactBatch&) const = default;

 private:
  static constexpr std::size_t kHeadBytes = 6;
  static constexpr int kEffortBits = 5;

  std::string bytes_;
  std::size_t size_ = 0;
};

// Visits each fact with its land's fingerprint, on its way into that table. It takes a handful at a
// time, so that their waits for memory overlap.
template <class Visit>
void for_each_prefetched(const FactBatch& facts, const FactTable& table, const Visit& visit) {
  std::array<std::pair<FactView, Fingerprint>, 16> waiting;
  std::size_t count = 0;
  const auto take = [&] {
    for (const auto& [fact, land] : std::span(waiting).first(std::exchange(count, 0)))
      visit(fact, land);
  };
  for (const FactView fact : facts) {
    waiting[count] = {fact, fingerprint_of(fact.land)};
    table.prefetch(waiting[count++].second);
    if (count == waiting.size()) take();
  }
  take();
}

}  // namespace sprouts
