// Takes a certificate's lines into a store as facts, once sprouts-check has accepted it.
#pragma once

#include "common/game/games.h"
#include "common/io/spool.h"
#include "common/proof/certificate_reader.h"
#include "master/store/store.h"

namespace sprouts {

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
  std::string claim_;
  std::optional<CertificateReader> reader_;
  Spool lines_;  // Of a certificate in one file, which might change while its facts are stored.
};

}  // namespace sprouts
