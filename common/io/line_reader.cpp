#include "common/io/line_reader.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>

#include "common/base/failure.h"

namespace sprouts {
namespace {

constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";
constexpr std::string_view kReplacementCharacter = "\xEF\xBF\xBD";

// Without a mark, UTF-16 shows by the zero half of its first character.
const char* utf16_encoding(std::string_view start) {
  if (start.size() < 2) return nullptr;
  if (start.starts_with("\xFF\xFE") || (start[0] != 0 && start[1] == 0)) return "UTF-16LE";
  if (start.starts_with("\xFE\xFF") || (start[0] == 0 && start[1] != 0)) return "UTF-16BE";
  return nullptr;
}

iconv_t open_converter(const char* encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) != -1) return converter;
  throw Failure(ExitCode::kBadInput, "this system cannot read UTF-16; save the file as UTF-8");
}

}  // namespace

// None only at the end.
std::string_view LineReader::read_utf8() {
  for (;;) {
    const std::string_view bytes = file_.read();
    if (const char* encoding = std::exchange(begun_, true) ? nullptr : utf16_encoding(bytes))
      from_utf16_.reset(open_converter(encoding));
    if (!from_utf16_) return bytes;
    utf16_ += bytes;
    utf8_.resize(2 * utf16_.size());
    char* from = utf16_.data();
    char* to = utf8_.data();
    std::size_t left = utf16_.size();
    std::size_t room = utf8_.size();
    // Half of a surrogate pair is replaced, so it is refused in a position and harmless in a
    // comment. Any other stop is at the end of the bytes, and the rest may yet come.
    while (iconv(from_utf16_.get(), &from, &left, &to, &room) == SIZE_MAX &&
           left >= sizeof(char16_t) && (errno == EILSEQ || bytes.empty())) {
      from += sizeof(char16_t);
      left -= sizeof(char16_t);
      to = std::ranges::copy(kReplacementCharacter, to).out;
      room -= kReplacementCharacter.size();
    }
    utf16_.erase(0, utf16_.size() - left);
    if (to != utf8_.data()) return {utf8_.data(), to};
    if (bytes.empty() && left > 0)
      refuse_text({file_.name(), number_, line_.size() + 1},
                  "the UTF-16 text ends in half a character");
    if (bytes.empty()) return {};
  }
}

int LineReader::next_byte() {
  if (unread_.empty()) unread_ = read_utf8();
  if (unread_.empty()) return EOF;
  const auto byte = static_cast<unsigned char>(unread_.front());
  unread_.remove_prefix(1);
  return byte;
}

bool LineReader::read_line() {
  line_.clear();
  ++number_;
  int byte = next_byte();
  if (after_return_ && byte == '\n') byte = next_byte();
  if (byte == EOF) return false;
  for (; byte != EOF && byte != '\n' && byte != '\r'; byte = next_byte()) {
    if (line_.size() >= kMaxTextBytes) {
      refuse_text({file_.name(), number_, kMaxTextBytes + 1},
                  "the line is too long; the limit is " + std::to_string(kMaxTextBytes) + " bytes");
    }
    line_ += static_cast<char>(byte);
  }
  after_return_ = byte == '\r';
  return true;
}

bool LineReader::next() {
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
