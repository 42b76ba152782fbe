// Picks a proof's replies for the book: those that were dear to prove, or to find.
#pragma once

#include <unordered_map>

#include "common/facts/fact_table.h"
#include "common/guide/model/reply_book.h"

namespace sprouts {

class CostlyReplies {
 public:
  // Takes those of the starts from `first` to `last`. The table says what each land has cost.
  CostlyReplies(const FactTable& facts, int first, int last)
      : facts_(facts), first_(first), last_(last) {}

  // Starts come in rising order. A reply with a large proof counts even if it was found at once,
  // since another search may prefer a rival.
  void note(int start, Fingerprint parent, Fingerprint reply, Nimber nimber, Effort proof_size) {
    constexpr int kDoublingsForLine = 2;  // A line takes about four expansions.
    const auto effort = static_cast<Effort>(std::max<int>(
        {facts_.effort(parent), facts_.effort(reply), proof_size + kDoublingsForLine}));
    if (start < first_ || start > last_ || effort < least_effort_) return;
    Kept& kept =
        kept_.try_emplace(reply.high, ReplyBook::entry_of(reply, start, nimber)).first->second;
    kept.effort = std::max(kept.effort, effort);
    // The other half is for the earlier book.
    while (kept_.size() > ReplyBook::kMostEntries / 2) {
      ++least_effort_;
      std::erase_if(kept_, [&](const auto& other) { return other.second.effort < least_effort_; });
    }
  }

  // What `earlier` has for other starts stays, while there is room. Its proofs of larger starts
  // rest on its own proofs of these, whose replies therefore wait until these are solved.
  ReplyBook book(const ReplyBook& earlier) const {
    std::vector<ReplyBook::Entry> entries;
    entries.reserve(kept_.size());
    for (const auto& [land, kept] : kept_) entries.push_back(kept.entry);
    const bool goes_further = std::ranges::any_of(earlier.entries(), [&](ReplyBook::Entry entry) {
      return ReplyBook::start_of(entry) > last_;
    });
    for (const ReplyBook::Entry entry : earlier.entries()) {
      if (entries.size() == ReplyBook::kMostEntries) break;
      const int start = ReplyBook::start_of(entry);
      if (start < first_ || start > last_) {
        entries.push_back(entry);
      } else if (goes_further) {
        entries.push_back(ReplyBook::with_start(entry, last_ + 1));
      }
    }
    return ReplyBook(std::move(entries));
  }

 private:
  struct Kept {
    explicit Kept(ReplyBook::Entry first) : entry(first) {}

    ReplyBook::Entry entry;
    Effort effort = 0;
  };

  const FactTable& facts_;
  const int first_;
  const int last_;
  Effort least_effort_ = effort_of(64);  // The network finds cheaper ones well enough.
  std::unordered_map<std::uint64_t, Kept> kept_;
};

}  // namespace sprouts
