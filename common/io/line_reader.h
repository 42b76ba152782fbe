// The lines of a user's text file, as if it had been saved cleanly. It takes LF, CRLF and CR, UTF-8
// and UTF-16 with or without a byte-order mark, a missing last newline, and compression. It drops
// blank lines, `#` comments and the spaces around a line. It never holds more than one line of
// bounded length.
#pragma once

#include <iconv.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "common/base/text.h"
#include "common/io/input_file.h"

namespace sprouts {

// while (reader.next()) use(read_position(reader.text(), reader.place()));
class LineReader {
 public:
  enum class Comments : std::uint8_t { kDrop, kKeep };

  // "-" is standard input. A file that cannot be opened throws Failure with kBadInput.
  // With `ended`, each line is given as soon as it has arrived: see InputFile.
  explicit LineReader(const std::string& path, Comments comments = Comments::kDrop,
                      std::function<bool()> ended = {})
      : file_(path, std::move(ended)), comments_(comments) {}

  // False at the end. A line past kMaxTextBytes, or a failed read, throws Failure with kBadInput.
  bool next();

  // Both last until the next call of next(). The text is never empty.
  std::string_view text() const { return text_; }
  TextPlace place() const { return {file_.name(), number_, column_}; }

 private:
  struct CloseConverter {
    void operator()(void* converter) const { iconv_close(converter); }
  };

  std::string_view read_utf8();
  int next_byte();
  bool read_line();

  InputFile file_;
  Comments comments_;
  bool begun_ = false;
  std::unique_ptr<void, CloseConverter> from_utf16_;
  std::string utf16_;  // What is read and not yet converted.
  std::string utf8_;
  std::string_view unread_;
  std::string line_;
  std::string_view text_;
  std::size_t number_ = 0;
  std::size_t column_ = 1;
  bool after_return_ = false;
};

}  // namespace sprouts
