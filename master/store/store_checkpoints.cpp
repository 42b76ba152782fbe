// A store's checkpoints. They are files beside the database: in its log, a large one would hold up
// the facts behind it.
#include <fmt/format.h>
#include <unistd.h>

#include <cassert>

#include "common/io/files.h"
#include "master/store/store_state.h"

namespace sprouts {
namespace {

namespace fs = std::filesystem;

fs::path checkpoint_file(const fs::path& store, std::string_view target,
                         const std::string& ending) {
  const Fingerprint name = fingerprint_of(target);
  return store / store_format::kCheckpointFolder /
         fmt::format("{:016x}{:016x}.{}", name.high, name.low, ending);
}

}  // namespace

void Store::save_checkpoint(std::string_view target, std::string_view content) {
  if (!state_->lease) throw Failure(ExitCode::kInternal, "a reader tried to write the store");
  // A checkpoint may rest on facts, so they go first.
  sync();
  const std::lock_guard lock(state_->checkpoint_mutex);
  const auto file = [&](const char* ending) {
    return checkpoint_file(state_->files(), target, ending);
  };
  try {
    const fs::path draft = file("new");
    make_folder(draft.parent_path());
    write_file(draft, content);
    sync_path(draft);
    move_path(file("0"), file("1"));
    move_path(draft, file("0"));
    sync_path(draft.parent_path());
  } catch (const Failure&) {
    state_->lease->require_held();
    throw;
  }
}

std::optional<std::string> Store::load_checkpoint(std::string_view target, int generation) const {
  assert(generation >= 0 && generation < kCheckpointGenerations);
  const std::lock_guard lock(state_->checkpoint_mutex);
  return read_file(checkpoint_file(state_->folder, target, std::to_string(generation)));
}

void Store::remove_checkpoints(std::string_view target) {
  if (!state_->lease) throw Failure(ExitCode::kInternal, "a reader tried to write the store");
  const std::lock_guard lock(state_->checkpoint_mutex);
  for (const char* ending : {"new", "1", "0"}) {
    const fs::path file = checkpoint_file(state_->files(), target, ending);
    if (!path_exists(file)) continue;
    // The facts that made it needless must not be lost after it is.
    sync();
    unlink(file.c_str());
  }
}

}  // namespace sprouts
