#include "common/io/line_reader.h"

#include <doctest/doctest.h>

#include <fstream>

#include "common/base/failure.h"
#include "tests/support/test_paths.h"

namespace sprouts {
namespace {

// Each line as "line:column:text;", and then the end of the refusal, if any.
std::string lines_of(const std::string& bytes) {
  const test::TempFolder folder;
  const std::string path = folder.path() / "list.txt";
  std::ofstream(path, std::ios::binary) << bytes;
  std::string result;
  try {
    for (LineReader reader(path); reader.next();) {
      const TextPlace place = reader.place();
      CHECK(place.source == path);
      result += std::to_string(place.line) + ':' + std::to_string(place.column) + ':';
      result.append(reader.text()) += ';';
    }
  } catch (const Failure& failure) {
    CHECK(failure.code() == ExitCode::kBadInput);
    result += std::string(failure.what()).substr(path.size());
  }
  return result;
}

std::string utf16(std::u16string_view text, bool little_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(little_endian ? unit & 0xFF : unit >> 8);
    bytes += static_cast<char>(little_endian ? unit >> 8 : unit & 0xFF);
  }
  return bytes;
}

TEST_CASE("line reader: every way to save a list reads alike") {
  const std::string clean = "1:1:0*3;4:3:1A|1A;5:1:2;";
  CHECK(lines_of("0*3\n\n# note\n  1A|1A \t# why\n2\n") == clean);
  CHECK(lines_of("0*3\r\n\r\n# note\r\n  1A|1A\r\n2") == clean);
  CHECK(lines_of("0*3\r\r# note\r  1A|1A\r2\r") == clean);
  CHECK(lines_of("\xEF\xBB\xBF"
                 "0*3\n \n#\n  1A|1A\n\xEF\xBB\xBF"
                 "2") == clean);
  // U+010A holds the byte of a line feed.
  const std::u16string text = u"0*3\r\n\r\n# \u010A\U0001F331\r\n  1A|1A\r\n2";
  for (const bool little_endian : {true, false}) {
    CHECK(lines_of(utf16(text, little_endian)) == clean);
    CHECK(lines_of(utf16(u'\uFEFF' + text, little_endian)) == clean);
  }
}

TEST_CASE("line reader: tiny files") {
  CHECK(lines_of("").empty());
  CHECK(lines_of("\xFF\xFE").empty());
  CHECK(lines_of("0") == "1:1:0;");
  CHECK(lines_of("\n0") == "2:1:0;");
}

TEST_CASE("line reader: a wide character is never cut down to a spot") {
  CHECK(lines_of(utf16(u"\uFEFF\u0130", true)) == "1:1:\xC4\xB0;");
  CHECK(lines_of(utf16(u"\uFEFF\U0001F331", true)) == "1:1:\xF0\x9F\x8C\xB1;");
  CHECK(lines_of(utf16(u"\uFEFF0\xD83C.1", true)) == "1:1:0\xEF\xBF\xBD.1;");
}

TEST_CASE("line reader: half of a surrogate pair is harmless in a comment") {
  for (const bool little_endian : {true, false}) {
    CHECK(lines_of(utf16(u"0 # \xD83C\n1 # \xDF31\xDF31\n2 # \xD83C", little_endian)) ==
          "1:1:0;2:1:1;3:1:2;");
  }
}

TEST_CASE("line reader: a surrogate pair may span two reads") {
  const std::size_t before = (1 << 13) - 1;
  CHECK(lines_of(utf16(std::u16string(before, u'0') + u"\U0001F331", true)) ==
        "1:1:" + std::string(before, '0') + "\xF0\x9F\x8C\xB1;");
}

TEST_CASE("line reader: refusals") {
  CHECK(lines_of("0\n" + std::string(std::size_t{10} << 20, '1'))
            .starts_with("1:1:0;: line 2, column 65537: the line is too long"));
  CHECK(lines_of(utf16(u"\uFEFF0\n1", true) + '2').ends_with("half a character"));
  const test::TempFolder folder;
  CHECK_THROWS_AS(LineReader(folder.path() / "missing"), Failure);
  CHECK_THROWS_AS(LineReader(folder.path()).next(), Failure);
}

}  // namespace
}  // namespace sprouts
