// Reads what a certificate of either format says. It verifies nothing but the names of segments.
//
// Only a newline ends a line, as in the checker: any other reading could find facts that the
// checker has not seen. Every fault throws Failure with kBadInput.
#pragma once

#include "common/base/text.h"
#include "common/game/play.h"
#include "common/io/input_file.h"
#include "common/proof/manifest.h"
#include "common/protocol/need.h"

namespace sprouts {

// Whether this is a folder, or a regular file that begins as a certificate does.
bool is_certificate(const std::filesystem::path& path);

// "POSITION win", "POSITION misere loss", "POSITION nimber K" and so on.
struct ClaimText {
  // Takes the whole line.
  explicit ClaimText(std::string_view line);

  std::string position;
  Play play = Play::kNormal;
  std::optional<Nimber> nimber;  // 0 for a loss, and none for a win.
};

class CertificateReader {
 public:
  // A file, a manifest or a folder.
  explicit CertificateReader(const std::filesystem::path& certificate);

  const ClaimText& claim() const { return *claim_; }
  // Whether all its lines lie in segments that the manifest names by their hashes.
  bool is_manifest() const { return !manifest_.names.empty(); }
  const SegmentList& manifest() const { return manifest_; }

  // The next fact or lemma that is proved and not just given. It lasts until the next call.
  std::optional<Need> next();
  TextPlace place() const { return {name_, number_, 1}; }

 private:
  bool next_line();
  bool fill();

  std::filesystem::path path_;
  InputFile file_;
  std::string name_;
  std::optional<ClaimText> claim_;
  SegmentList manifest_;
  std::size_t segments_read_ = 0;
  std::string text_;
  std::size_t taken_ = 0;  // Of the text.
  std::string_view line_;
  std::size_t number_ = 0;
};

// Nothing unless the file is a manifest that stands beside its segments.
std::optional<SegmentList> read_manifest(const std::filesystem::path& file);

}  // namespace sprouts
