#include "common/io/line_reader.h"

#include <boost/nowide/utf/convert.hpp>
#include <cstdio>

#include "common/base/failure.h"

namespace sprouts {
namespace {

constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";

}  // namespace

int LineReader::next_byte() {
  if (unread_.empty()) unread_ = file_.read();
  if (unread_.empty()) return EOF;
  const auto byte = static_cast<unsigned char>(unread_.front());
  unread_.remove_prefix(1);
  return byte;
}

// Without a mark, UTF-16 shows by the zero half of its first character.
void LineReader::detect_encoding() {
  unread_ = file_.read();
  const std::string_view start = unread_.substr(0, 2);
  const bool whole = start.size() == 2;
  if (start == "\xFF\xFE" || (whole && start[0] != 0 && start[1] == 0)) {
    encoding_ = Encoding::kLittleEndian;
  } else if (start == "\xFE\xFF" || (whole && start[0] == 0 && start[1] != 0)) {
    encoding_ = Encoding::kBigEndian;
  } else {
    encoding_ = Encoding::kBytes;
  }
}

int LineReader::next_unit() {
  const int first = next_byte();
  if (first == EOF || encoding_ == Encoding::kBytes) return first;
  const int second = next_byte();
  if (second == EOF) {
    refuse_text({file_.name(), number_, units_.size() + 1},
                "the UTF-16 text ends in half a character");
  }
  return encoding_ == Encoding::kLittleEndian ? second * 256 + first : first * 256 + second;
}

bool LineReader::read_line() {
  line_.clear();
  units_.clear();
  ++number_;
  int unit = next_unit();
  if (after_return_ && unit == '\n') unit = next_unit();
  if (unit == EOF) return false;
  for (; unit != EOF && unit != '\n' && unit != '\r'; unit = next_unit()) {
    if (line_.size() + units_.size() >= kMaxTextBytes) {
      refuse_text({file_.name(), number_, kMaxTextBytes + 1},
                  "the line is too long; the limit is " + std::to_string(kMaxTextBytes) + " bytes");
    }
    if (encoding_ == Encoding::kBytes) {
      line_ += static_cast<char>(unit);
    } else {
      units_ += static_cast<char16_t>(unit);
    }
  }
  // A unit that is no character becomes U+FFFD, so it is refused in a position and harmless in a
  // comment.
  if (!units_.empty())
    line_ = boost::nowide::utf::convert_string<char>(units_.data(), units_.data() + units_.size());
  after_return_ = unit == '\r';
  return true;
}

bool LineReader::next() {
  if (encoding_ == Encoding::kUnknown) detect_encoding();
  while (read_line()) {
    text_ = line_;
    // Any line may have a mark, since files get concatenated.
    if (text_.starts_with(kUtf8Mark)) text_.remove_prefix(kUtf8Mark.size());
    if (comments_ == Comments::kDrop) text_ = text_.substr(0, text_.find('#'));
    const std::size_t first = text_.find_first_not_of(" \t");
    if (first == std::string_view::npos) continue;
    text_ = text_.substr(first, text_.find_last_not_of(" \t") - first + 1);
    column_ = first + 1;
    return true;
  }
  return false;
}

}  // namespace sprouts
