// The unfinished certificates of a store, as any process may read them beside their writer.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "common/io/files.h"
#include "master/certify/proof_state.h"

namespace sprouts {

inline constexpr const char* kDraftsFolder = "certifying";  // In a store.
// In the folder of one draft.
inline constexpr const char* kDraftClaim = "claim";
inline constexpr const char* kDraftCheckpoint = "checkpoint";
inline constexpr const char* kDraftPlaces = "places";

// As of its last checkpoint.
struct DraftStatus {
  std::string claim;
  std::uint64_t lines = 0;
};

inline std::vector<DraftStatus> drafts_in(const std::filesystem::path& store) {
  std::vector<DraftStatus> drafts;
  for (const std::string& name : names_in(store / kDraftsFolder)) {
    const std::filesystem::path folder = store / kDraftsFolder / name;
    if (!std::filesystem::is_directory(folder)) continue;
    const std::optional<std::string> claim = read_file(folder / kDraftClaim);
    if (!claim) continue;
    const auto state = decode_proof_state(read_file(folder / kDraftCheckpoint).value_or(""));
    drafts.push_back({*claim, state ? state->own_lines() : 0});
  }
  return drafts;
}

}  // namespace sprouts
