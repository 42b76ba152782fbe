// Takes a certificate's lines into a store as facts, once sprouts-check has accepted it.
#pragma once

#include "common/game/games.h"
#include "common/io/spool.h"
#include "common/proof/certificate_reader.h"
#include "master/store/store.h"

namespace sprouts {

struct ImportTally {
  std::uint64_t lines = 0;     // That state a fact.
  std::uint64_t nimbers = 0;   // Of those, the exact ones.
  std::uint64_t learned = 0;   // That were news to the store.
  std::uint64_t unusable = 0;  // About a sum of lands, or a position that the solver cannot hold.
};

class CheckedCertificate {
 public:
  // Told now and then how many lines are done. It may throw.
  using Tick = std::function<void(std::uint64_t lines)>;

  // The claim, if the file with this SHA-256 has been checked before.
  using Known = std::function<std::optional<std::string>(const std::string& sha256)>;

  // Runs the checker's command on it, unless it is known. Throws Failure unless that accepts the
  // very text that is read.
  CheckedCertificate(const std::filesystem::path& path, std::vector<std::string> checker,
                     const Tick& tick, const Known& known);

  const std::string& claim() const { return claim_; }
  // With its segments.
  std::uint64_t bytes() const { return bytes_; }
  // Of the lines that have been read.
  std::uint64_t lemmas() const { return lemmas_; }
  // Once.
  ImportTally store_facts(Store& store, Games& games, const Tick& tick);

 private:
  std::string next_lines();

  std::string claim_;
  std::uint64_t bytes_ = 0;
  std::uint64_t lemmas_ = 0;
  std::optional<CertificateReader> reader_;
  Spool lines_;  // Of a certificate in one file, which might change while its facts are stored.
};

}  // namespace sprouts
