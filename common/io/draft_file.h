// A file that gets its name only once it is whole.
//
// Where the file system allows, the draft has no name, so a kill leaves nothing. NFS and Lustre do
// not: there it is NAME.partial-PID, locked while its writer lives, and the next writer removes it.
#pragma once

#include "common/io/descriptor.h"

namespace sprouts {

// A call that fails leaves its cause in errno.
class DraftFile {
 public:
  // Check that it is open. `named` forgoes the draft without a name.
  explicit DraftFile(std::filesystem::path path, bool named = false);
  DraftFile(const DraftFile&) = delete;
  DraftFile& operator=(const DraftFile&) = delete;
  // Without commit, leaves an earlier file as it was.
  ~DraftFile();

  const Descriptor& descriptor() const { return file_; }
  bool commit();

 private:
  std::filesystem::path path_;
  std::filesystem::path draft_;
  bool named_;  // Whether draft_ exists.
  Descriptor file_;
};

}  // namespace sprouts
