// Takes a certificate's lines into a store as facts, once sprouts-check has accepted it.
#pragma once

#include "common/game/games.h"
#include "common/io/spool.h"
#include "common/proof/manifest.h"
#include "master/store/store.h"

namespace sprouts {

// Whether this is a folder, or a regular file that begins as a certificate does.
bool is_certificate(const std::filesystem::path& path);

struct ImportTally {
  std::uint64_t lines = 0;     // That state a fact.
  std::uint64_t learned = 0;   // That were news to the store.
  std::uint64_t unusable = 0;  // About a sum of lands, or a position that the solver cannot hold.
};

class CheckedCertificate {
 public:
  // Told now and then how many lines are done. It may throw.
  using Tick = std::function<void(std::uint64_t lines)>;

  // Runs the checker's command on it. Throws Failure unless that accepts the very text that is
  // read.
  CheckedCertificate(const std::filesystem::path& path, std::vector<std::string> checker,
                     const Tick& tick);

  const std::string& claim() const { return claim_; }
  // Once.
  ImportTally store_facts(Store& store, Games& games, const Tick& tick);

 private:
  void spool_lines(const Tick& tick);

  std::filesystem::path file_;
  std::string claim_;
  std::optional<SegmentList> segments_;
  Spool text_;  // Of a certificate in one file, in pieces of whole lines.
};

}  // namespace sprouts
