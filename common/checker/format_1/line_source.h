// A certificate's text in batches of whole lines.
#pragma once

#include <string>
#include <string_view>

#include "common/checker/digester.h"
#include "common/checker/kernel/refusal.h"
#include "common/checker/text_file.h"

namespace sprouts::checker {

class Batch {
 public:
  // Moves on to the next line that is neither blank nor a comment.
  bool next();
  std::string_view line() const { return line_; }
  LineNumber number() const { return number_; }

 private:
  friend class LineSource;

  std::string text_;
  std::size_t at_ = 0;
  std::string_view line_;
  LineNumber number_ = 0;
};

class LineSource {
 public:
  explicit LineSource(TextFile& file) : file_(file) {}

  // Takes at most this many lines. Returns false at the end.
  bool read(Batch& batch, std::size_t max_lines);
  // Of the very bytes that went into the batches. Once, after the last.
  std::string finish() { return digester_.finish(); }
  LineNumber lines_read() const { return lines_; }

 private:
  TextFile& file_;
  Digester digester_;
  std::string pending_;
  std::size_t at_ = 0;
  LineNumber lines_ = 0;
};

}  // namespace sprouts::checker
