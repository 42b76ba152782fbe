#include "common/io/draft_file.h"

#include <sys/file.h>

#include <string>

namespace sprouts {
namespace {

constexpr const char* kDraftMark = ".partial-";

void remove_dead_drafts(const std::filesystem::path& folder, const std::string& prefix) {
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    const std::string name = entry->path().filename();
    if (!name.starts_with(prefix) || name.size() == prefix.size() ||
        name.find_first_not_of("0123456789", prefix.size()) != std::string::npos)
      continue;
    const Descriptor draft(entry->path(), O_WRONLY | O_NONBLOCK | O_NOFOLLOW);
    if (draft.is_open() && flock(draft.id(), LOCK_EX | LOCK_NB) == 0) unlink(entry->path().c_str());
  }
}

}  // namespace

DraftFile::DraftFile(std::filesystem::path path, bool named)
    : path_(std::move(path)),
      draft_(path_.string() + kDraftMark + std::to_string(getpid())),
      named_(named) {
  const std::filesystem::path folder = path_.has_parent_path() ? path_.parent_path() : ".";
  remove_dead_drafts(folder, path_.filename().string() + kDraftMark);
  if (!named_) file_ = Descriptor(folder, O_WRONLY | O_TMPFILE);
  if (!file_.is_open()) {
    file_ = Descriptor(draft_, O_WRONLY | O_CREAT | O_TRUNC);
    named_ = file_.is_open();
  }
  if (file_.is_open()) flock(file_.id(), LOCK_EX | LOCK_NB);
}

DraftFile::~DraftFile() {
  if (named_) unlink(draft_.c_str());
}

bool DraftFile::commit() {
  if (!file_.sync()) return false;
  if (!named_) {
    // A link cannot replace a file, so the draft takes its own name for a moment.
    const std::string self = "/proc/self/fd/" + std::to_string(file_.id());
    named_ = linkat(AT_FDCWD, self.c_str(), AT_FDCWD, draft_.c_str(), AT_SYMLINK_FOLLOW) == 0;
    if (!named_) return false;
  }
  if (std::rename(draft_.c_str(), path_.c_str()) != 0) return false;
  named_ = false;
  return true;
}

}  // namespace sprouts
