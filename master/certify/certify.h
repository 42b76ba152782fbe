// Writes a result's certificate, from the claim down. The needs of the heaviest level go to the
// workers as jobs, whose lines fill segments and whose own needs join the lighter levels.
#pragma once

#include "common/base/log.h"
#include "common/game/position.h"
#include "master/certify/certificate_place.h"
#include "master/certify/proof_workers.h"
#include "master/store/generation.h"

namespace sprouts {

class Store;

struct CertifyProgress {
  std::uint64_t lines = 0;    // Written, in this run and earlier ones.
  std::uint64_t waiting = 0;  // Needs, with repeats.
  int lives = 0;              // Of the lines in hand. It falls to zero.
  std::uint64_t expansions = 0;
};

struct CertifyOptions {
  std::string claim;  // As sprouts-check prints it.

  // Manifests beside the new one, which the checker has accepted. Their lines are not written
  // again.
  std::vector<std::filesystem::path> shared = {};
  std::filesystem::path work;  // For checkpoints, and the needs that do not fit in memory.
  std::size_t memory_bytes = 0;
  double checkpoint_seconds = 60;
  Store* store = nullptr;
  Generation horizon = kLastGeneration;  // The store's later facts are not used.
  Log log = {};
  // Called every few milliseconds. It may throw to stop the work, which is then saved.
  std::function<void(const CertifyProgress&)> progress = {};
};

struct CertificateSummary {
  std::uint64_t nimbers = 0;  // Exact facts.
  std::uint64_t lines = 0;    // Facts and lemmas, and two for the heading.
  Published file;
  std::uint64_t resumed_lines = 0;
  std::uint64_t shared_lines = 0;
  std::uint64_t expansions = 0;  // In this run.
  std::uint64_t workers = 0;     // That finished a job.
};

// Throws Failure with kBadInput if certificates do not cover the position.
void require_certifiable(const Position& position);

CertificateSummary write_certificate(const CertificatePlace& place, const CertifyOptions& options,
                                     ProofWorkers& workers);

}  // namespace sprouts
