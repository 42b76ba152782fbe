#include "master/certify/certificate_place.h"

#include "common/base/failure.h"
#include "common/base/text.h"
#include "common/io/files.h"
#include "common/io/output_file.h"
#include "common/io/sha256.h"
#include "common/proof/manifest.h"

namespace sprouts {

Replacement proof_replacement(const std::string& label, bool of_nimber) {
  const auto is_own = [start = "claim " + label + ' ', of_nimber](const EarlierFile& file) {
    if (!file.head.starts_with("sprouts-certificate ") || !file.line(1).starts_with(start))
      return false;
    const std::string_view value = file.line(1).substr(start.size());
    return of_nimber ? value.starts_with("nimber ") : value == "win" || value == "loss";
  };
  return {
      (of_nimber ? "a proof of the nimber of " : "a proof of the outcome of ") + printable(label),
      is_own};
}

CertificatePlace::CertificatePlace(const std::filesystem::path& path, int format,
                                   Replacement replacement)
    : format_(format), replacement_(std::move(replacement)), file_(path) {
  namespace fs = std::filesystem;
  std::error_code error;
  const bool folder =
      (!path.empty() && !path.has_filename()) || (format == 2 && fs::is_directory(path, error));
  if (format == 0) format_ = folder ? 2 : 1;
  if (folder && format_ != 2) {
    throw Failure(ExitCode::kBadInput, "a certificate of format 1 is one file, and " +
                                           in_quotes(path.string()) + " is a folder");
  }
  if (folder) file_ = path / "manifest";
  if (folder || (format_ == 2 && path.extension() == ".manifest")) {
    segment_folder_ = file_.parent_path() / kSegmentFolder;
  }
  if (!folder || fs::is_directory(file_.parent_path(), error)) {
    OutputFile::require_writable(file_, replacement_);
  } else if (fs::exists(file_.parent_path(), error)) {
    throw Failure(ExitCode::kBadInput,
                  in_quotes(file_.parent_path().string()) + " is a file, not a folder");
  } else {
    // A new folder can be made wherever a file can.
    OutputFile::require_writable(file_.parent_path().string() + ".new",
                                 Replacement::of_private_file());
  }
}

Published CertificatePlace::publish(const std::string& claim_line,
                                    const std::vector<SegmentRecord>& segments,
                                    const std::filesystem::path& drafts,
                                    const std::function<void()>& tick) const {
  SegmentList list{claim_line, {}};
  for (const SegmentRecord& segment : segments) list.names.push_back(segment.name);
  OutputFile output(file_, replacement_);
  const std::string head =
      format_ == 2 ? list.manifest_text() : "sprouts-certificate 1\n" + claim_line + '\n';
  output.write(head);
  Sha256 hash;
  hash.add(head);
  std::uint64_t bytes = 0;
  for (const SegmentRecord& segment : segments) {
    tick();
    if (!segment_folder_.empty()) {
      // One that is shared, or was moved before a stop, is there already.
      move_path(segment_file(drafts, segment.name), segment_file(segment_folder_, segment.name));
      bytes += segment.bytes;
      continue;
    }
    const std::optional<std::string> text = read_segment(drafts, segment.name);
    if (!text) {
      throw Failure(ExitCode::kStorage, segment_file(drafts, segment.name).string() +
                                            " is damaged; run the same command again");
    }
    if (format_ == 2) output.write("begin\n");
    if (format_ == 1) hash.add(*text);
    output.write(*text);
  }
  if (!segment_folder_.empty()) sync_path(segment_folder_);
  return {bytes + output.commit(), hash.finish()};
}

}  // namespace sprouts
