// Streams what the store held at the start to the workers, until their tables are as full as is
// useful. Of a large store the costliest facts go first, and what does not fit is left to look-ups.
#pragma once

#include <deque>
#include <set>

#include "master/run/effort_census.h"
#include "master/run/store_thread.h"
#include "master/schedule/master.h"

namespace sprouts {

class WarmStart {
 public:
  WarmStart(Store& store, StoreThread& thread, Master& master,
            Generation horizon = kLastGeneration);

  // Adds the variants that a search of these lands can meet.
  void cover(std::span<const Key> lands);
  // Asks for the next batch, unless it has done the work of sending `records`. Returns whether any
  // is still to come.
  bool advance(std::uint64_t records);

  Generation horizon() const { return horizon_; }
  // Whether the store may hold something that the workers were not sent.
  bool has_more() const { return !streams_.empty() || left_out_; }

 private:
  enum class Pass : std::uint8_t {
    kHints,
    kAll,
    kCensus,  // It counts the facts, and sends only the very costly ones.
    kCostliest,
  };
  struct Stream {
    Variant variant;
    Pass pass;
    Key after = {};
    EffortCensus census = {};
    // Whether there is room for a batch of facts that may not be the costliest.
    bool ample = false;
  };
  struct Batch {
    std::size_t read = 0;
    TableUpdate update = {};
  };

  Batch read(Stream& stream) const;
  void send(Stream stream, Batch batch);
  std::uint64_t room() const;

  Store& store_;
  StoreThread& thread_;
  Master& master_;
  const Generation horizon_;  // Later facts are left out.
  const StoreCounts counts_;
  std::set<Variant> covered_;
  std::deque<Stream> streams_;  // They take turns.
  std::uint64_t sent_ = 0;
  std::uint64_t read_ = 0;
  bool left_out_ = false;
  bool asked_ = false;
};

TableUpdate table_update_of(std::span<const Hint> hints);

}  // namespace sprouts
