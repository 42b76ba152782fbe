// The text in a plain or compressed file, a block at a time.
#pragma once

#include <fstream>
#include <string>

#include "common/checker/decoder.h"

namespace sprouts::checker {

struct FilePart {
  std::uint64_t offset = 0;
  std::uint64_t bytes = UINT64_MAX;
};

class TextFile {
 public:
  // Refuses a file once its decoder has filled more than `max_window_bytes`.
  TextFile(const std::string& path, std::uint64_t max_window_bytes, FilePart part = {});

  // Returns false at the end.
  bool append_to(std::string& text);
  // Damage garbles the text long before a checksum shows it. This throws if the rest has any.
  void look_for_damage();

  // The most memory that the decoder may come to fill, as far as is known yet.
  std::uint64_t window_bytes() const;
  double fraction_read() const;

 private:
  void read_block();

  std::uint64_t max_window_bytes_;
  std::uint64_t most_bytes_;
  std::ifstream file_;
  std::uint64_t file_bytes_ = 0;
  std::uint64_t bytes_read_ = 0;
  std::uint64_t bytes_decoded_ = 0;
  std::string block_;
  std::string_view input_;  // What is left of block_.
  std::unique_ptr<Decoder> decoder_;
  bool whole_ = true;
};

}  // namespace sprouts::checker
