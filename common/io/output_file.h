// A user's output file. It appears whole or not at all, and is compressed if its name says so. "-"
// is standard output; a device or pipe is written as is.
#pragma once

#include <optional>
#include <string>

#include "common/io/compressor.h"
#include "common/io/draft_file.h"
#include "common/io/replacement.h"

namespace sprouts {

inline bool is_standard_output(const std::filesystem::path& path) {
  return path == "-" || path == "/dev/stdout";
}

class OutputFile {
 public:
  // A path that can never be a file, or a file that must be kept, is bad input. Any other fault is
  // one of storage.
  OutputFile(std::filesystem::path path, Replacement replacement);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  // Refuses what the constructor would, and leaves nothing: for a check before long work.
  static void require_writable(const std::filesystem::path& path, const Replacement& replacement);

  void write(std::string_view text);
  // Returns the file's size. Without it, an earlier file stays as it was.
  std::uint64_t commit();

 private:
  void flush();
  void put(std::string_view bytes);
  void require(bool done) const;
  const Descriptor& descriptor() const { return draft_ ? draft_->descriptor() : stream_; }

  std::filesystem::path path_;
  Replacement replacement_;
  std::filesystem::file_time_type earlier_;  // Of the file that may be replaced.
  Compressor compressor_;
  std::optional<DraftFile> draft_;
  Descriptor stream_;  // When writing in place.
  std::string pending_;
  std::uint64_t bytes_ = 0;
};

}  // namespace sprouts
