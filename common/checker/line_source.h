// A certificate's text in batches of whole lines, from a plain or zstd file.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "common/checker/refusal.h"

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
  explicit LineSource(const std::string& path);
  LineSource(const LineSource&) = delete;
  LineSource& operator=(const LineSource&) = delete;
  ~LineSource();

  // Takes at most this many lines. Returns false at the end.
  bool read(Batch& batch, std::size_t max_lines);
  // Of the text read so far. It tells one file from another, and plays no part in the proof.
  std::string digest() const;
  LineNumber lines_read() const { return lines_; }
  double fraction_read() const;

 private:
  struct Stream;

  std::unique_ptr<Stream> stream_;
  std::string pending_;
  std::size_t at_ = 0;
  LineNumber lines_ = 0;
};

}  // namespace sprouts::checker
