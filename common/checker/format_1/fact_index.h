// Every fact of a file under a hash. First add all facts, then seal, then look up from any number
// of threads. It is not trusted: what it returns is only given, and so must be linked.
#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "common/checker/format_1/spill_buffer.h"
#include "common/checker/hint_finder/hash.h"
#include "common/checker/kernel/refusal.h"

namespace sprouts::checker {

class FactIndex {
 public:
  FactIndex(std::size_t memory_bytes, const std::string& folder);

  // Threads gather records on their own, and add them one thread at a time.
  static void append_record(Hash key, LineNumber line, std::string_view fact, std::string& records);
  void add(const std::string& records);
  void seal();

  // Of lines with the same text, it visits only the earliest.
  void for_each(Hash key, const std::function<void(LineNumber, std::string_view)>& visit) const;

 private:
  // A record is this, then the text.
  struct Head {
    Hash key;
    std::uint64_t line : 44;
    std::uint64_t size : 20;
  };

  template <typename Visit>
  std::uint64_t probe(Hash key, Visit visit) const;

  std::size_t memory_bytes_;
  std::string folder_;
  SpillBuffer records_;
  std::uint64_t records_end_ = 1;  // No record is at 0, so an empty slot is 0.
  std::uint64_t record_count_ = 0;
  std::unique_ptr<SpillBuffer> slots_;  // Each holds a record's offset and 16 bits of its key.
  std::uint64_t slot_count_ = 0;
};

}  // namespace sprouts::checker
