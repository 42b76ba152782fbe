// What a check is asked to do, and what it finds.
#pragma once

#include <functional>
#include <ostream>
#include <string>

#include "common/checker/digester.h"
#include "common/checker/kernel/line.h"

namespace sprouts::checker {

struct Settings {
  std::string path;
  int threads = 1;
  std::uint64_t memory_bytes = std::uint64_t{1} << 30;
  std::string temp_dir = "/tmp";
  // Verifies the lines, or the segments, whose number leaves this remainder when divided by
  // shard_count.
  LineNumber shard = 0;
  LineNumber shard_count = 1;
  // Only reads the certificate through, for its summary.
  bool summary_only = false;
  // Gets the hinted form. There must be one thread.
  std::ostream* hints = nullptr;
  // A folder. Segments that have a receipt there are only linked, and the others get one.
  std::string segment_receipts;
  // Called about once a second.
  std::function<void(const char* pass, LineNumber lines, double fraction)> progress =
      [](const char*, LineNumber, double) {};
  // Lets a test change the file at the worst moment.
  std::function<void()> between_passes = [] {};
};

struct LineCounts {
  std::uint64_t exact_facts = 0;  // In misère play, losses.
  std::uint64_t not_facts = 0;    // In misère play, wins.
  std::uint64_t lemmas = 0;

  void count(const Line& line) {
    if (line.given || line.kind == Line::kClaim) return;
    ++(line.kind == Line::kLemma ? lemmas : line.value.exact ? exact_facts : not_facts);
  }
  void add(const LineCounts& other) {
    exact_facts += other.exact_facts;
    not_facts += other.not_facts;
    lemmas += other.lemmas;
  }
  LineNumber lines() const { return exact_facts + not_facts + lemmas; }
};

// The counts are those of the whole certificate.
struct Summary : LineCounts {
  std::string claim;  // Without the word "claim".
  bool misere = false;
  std::string sha256;
};

}  // namespace sprouts::checker
