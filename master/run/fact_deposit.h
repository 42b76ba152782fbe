// How a session that shares its store saves facts. It collects them, and now and then becomes the
// writer for as long as it takes to put them. Runs that own the store wait for that, and are never
// refused. Facts that cannot be saved are dropped: the answers do not rest on them.
#pragma once

#include "common/base/clock.h"
#include "master/run/session_options.h"
#include "master/run/store_thread.h"

namespace sprouts {

class FactDeposit {
 public:
  // Creates the store if it is missing.
  FactDeposit(const SessionOptions& session, StoreOptions options, std::size_t most_bytes);

  // Both write in that thread, whose tasks must end before this object does.
  void add(const FactBatch& facts, StoreThread& thread);
  void save(StoreThread& thread);

  bool has_dropped_facts() const { return dropped_; }

 private:
  // Returns why they were dropped, if they were.
  std::string put(const FactBatch& facts) const;

  const SessionOptions& session_;
  StoreOptions options_;
  const std::size_t most_bytes_;
  FactBatch facts_;
  double saved_at_ = seconds_since_start();
  bool dropped_ = false;
};

}  // namespace sprouts
