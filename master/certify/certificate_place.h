// Where a certificate goes, and in which form. It appears there whole or not at all.
#pragma once

#include <filesystem>
#include <functional>

#include "common/io/replacement.h"
#include "master/certify/proof_state.h"

namespace sprouts {

// For a proof of the outcome, or else the nimber, of the position with that label.
Replacement proof_replacement(const std::string& label, bool of_nimber);

struct Published {
  std::uint64_t bytes = 0;
  std::string sha256;  // Of the text, or in format 2 of the manifest.
};

class CertificatePlace {
 public:
  // A path that ends in / is a folder, and one that ends in .manifest a manifest in a folder that
  // it may share. Format 0 means 2 for a folder, and otherwise 1. Throws Failure, and changes
  // nothing, if no certificate can go there.
  CertificatePlace(const std::filesystem::path& path, int format, Replacement replacement);

  int format() const { return format_; }
  // The manifest, or the whole certificate.
  const std::filesystem::path& file() const { return file_; }
  // Empty if the certificate is one file.
  const std::filesystem::path& segment_folder() const { return segment_folder_; }

  // Moves or copies the segments from `drafts` to their place.
  // It may be repeated after a stop. `tick` may throw.
  Published publish(const std::string& claim_line, const std::vector<SegmentRecord>& segments,
                    const std::filesystem::path& drafts, const std::function<void()>& tick) const;

 private:
  int format_;
  Replacement replacement_;
  std::filesystem::path file_;
  std::filesystem::path segment_folder_;
};

}  // namespace sprouts
