#include "master/certify/segment_places.h"

#include <sstream>

#include "common/io/files.h"
#include "common/io/output_file.h"
#include "common/proof/manifest.h"
#include "master/store/store_files.h"

namespace sprouts {

namespace fs = std::filesystem;

// Each name in the list ends in a zero byte. Only its last part is ever removed, and that is ours.
SegmentPlaces::SegmentPlaces(fs::path list, fs::path unfinished)
    : list_(std::move(list)), unfinished_(std::move(unfinished)) {
  std::istringstream names(read_file(list_).value_or(""));
  for (std::string name; std::getline(names, name, '\0'); listed_ = true)
    earlier_.push_back(fs::path(name) / unfinished_.filename());
}

void SegmentPlaces::enter() {
  make_folders(unfinished_);
  std::erase_if(earlier_, [&](const fs::path& folder) {
    std::error_code ignored;
    return fs::equivalent(folder, unfinished_, ignored);
  });
  write_list();
}

bool SegmentPlaces::gather(const std::string& segment, const std::function<void()>& tick) const {
  const auto source_in = [&](const fs::path& unfinished) -> fs::path {
    for (const fs::path& folder : {unfinished, unfinished.parent_path()}) {
      if (read_segment(folder, segment)) return segment_file(folder, segment);
    }
    return {};
  };
  if (!source_in(unfinished_).empty()) return true;
  return std::ranges::any_of(earlier_, [&](const fs::path& folder) {
    const fs::path source = source_in(folder);
    if (source.empty()) return false;
    const fs::path copy = segment_file(unfinished_, segment);
    remove_path(copy);
    // Within one file system this takes no room.
    return link(source.c_str(), copy.c_str()) == 0 || copy_and_sync(source, copy, tick);
  });
}

void SegmentPlaces::leave_earlier() {
  if (earlier_.empty()) return;
  sync_path(unfinished_);
  sync_path(unfinished_.parent_path());
  for (const fs::path& folder : std::exchange(earlier_, {})) {
    std::error_code ignored;  // The old disk may be read-only by now.
    fs::remove_all(folder, ignored);
    rmdir(folder.parent_path().c_str());  // Unless it holds more.
  }
  write_list();
}

void SegmentPlaces::write_list() const {
  OutputFile file(list_, Replacement::of_private_file());
  for (const fs::path& folder : earlier_) file.write(folder.parent_path().string() + '\0');
  file.write(fs::canonical(unfinished_.parent_path()).string() + '\0');
  file.commit();
}

}  // namespace sprouts
