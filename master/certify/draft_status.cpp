#include "master/certify/draft_status.h"

#include "common/io/files.h"
#include "master/certify/proof_state.h"

namespace sprouts {

std::vector<DraftStatus> drafts_in(const std::filesystem::path& store) {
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
