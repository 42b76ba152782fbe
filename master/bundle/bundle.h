// A bundle: a folder with checked proofs, and all that a stranger needs to check them again.
#pragma once

#include "common/proof/manifest.h"
#include "master/campaign/series.h"
#include "master/store/ledger.h"
#include "master/store/stored_steering.h"

namespace sprouts {

inline constexpr std::size_t kMostBundleFiles = 100;

struct BundledResult {
  LedgerEntry entry;
  std::string claim;                    // As the checker prints it.
  std::string file;                     // Its name in the bundle.
  std::optional<SegmentList> manifest;  // Nothing for a certificate in one file.
  std::vector<SteeredReply> steering;
};

struct BundleContent {
  Series series;
  std::vector<BundledResult> results;
  std::string release;  // Of the program that makes the bundle.
  std::vector<std::string> authors;
};

// Throws Failure with kBadInput unless the store's ledger has each start as checked.
std::vector<BundledResult> results_to_bundle(const Store& store, const Series& series,
                                             std::span<const int> starts);

// Returns its bytes. It is made in FOLDER.unfinished, where a later call goes on, and then renamed.
// The folder must be missing, empty or this very bundle. `tick` is told the bytes so far, and may
// throw.
std::uint64_t write_bundle(const BundleContent& content, const std::filesystem::path& folder,
                           const std::function<void(std::uint64_t)>& tick);

// The texts beside the proofs.
std::string bundle_readme(const BundleContent& content);
std::string bundle_provenance(const BundleContent& content);
std::string bundle_citation(const BundleContent& content);

}  // namespace sprouts
