// The right to write a store. It needs no file locks, which some cluster file systems lack.
//
// A lease is a folder STORE/writer.TOKEN with the holder's identity in it. One who makes it and
// then sees no other holds it. The holder reaches every file by the detour STORE/writer.TOKEN/..,
// so once a successor has removed that folder, no create, rename or delete of the old holder can
// succeed, however long it was paused. The files that it still has open are ones that a successor
// retires.
#pragma once

#include <atomic>

#include "common/base/ticker.h"
#include "master/store/store.h"
#include "master/store/writer_identity.h"

namespace sprouts {

struct LeaseHolder {
  std::string token;
  WriterIdentity identity;
  double renewed_at = 0;  // Unix time, by the file system's clock.
  bool brief = false;
};

class WriterLease {
 public:
  // Replaces a holder that is dead or stays silent, and throws Failure if there is a live one.
  // It waits for a brief one.
  WriterLease(std::filesystem::path folder, const StoreOptions& options);
  ~WriterLease();
  WriterLease(const WriterLease&) = delete;
  WriterLease& operator=(const WriterLease&) = delete;

  const std::string& token() const { return token_; }
  // The store's folder, for as long as the lease is held.
  const std::filesystem::path& detour() const { return detour_; }
  // Zero if the lease is held, ENOENT if it is lost, and any other errno if that cannot be told. A
  // fault that may pass is waited out for as long as a lease lasts.
  int look() const noexcept;
  // Both throw Failure, with the system's cause, if that cannot be told.
  bool held() const;
  void require_held() const;

 private:
  bool claim(bool brief);
  void withdraw() noexcept;

  std::filesystem::path folder_;
  WriterIdentity self_;
  std::string token_;
  std::filesystem::path detour_;
  std::filesystem::path owner_file_;
  double patience_seconds_;
  // When the present fault began, or zero. All who meet it share one wait.
  mutable std::atomic<double> failing_since_ = 0;
  std::optional<Ticker> renewer_;
};

// The writer that is at work on a store, as far as can be told at once.
std::optional<LeaseHolder> live_writer(const std::filesystem::path& folder);

}  // namespace sprouts
