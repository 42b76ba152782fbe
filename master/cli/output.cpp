#include "master/cli/output.h"

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "common/game/failure.h"
#include "master/cli/driver/log.h"

namespace sprouts {

void print_line(std::string_view text) {
  clear_progress();
  if ((!text.empty() && std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) ||
      std::fputc('\n', stdout) == EOF || std::fflush(stdout) != 0) {
    throw Failure(ExitCode::kStorage,
                  std::string("cannot write to standard output: ") + std::strerror(errno));
  }
}

std::string printable(std::string_view text) {
  constexpr std::size_t kLongest = 300;
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string result;
  for (const char c : text.substr(0, kLongest)) {
    if (static_cast<unsigned char>(c) < 0x20 || c == 0x7f) {
      result += {'\\', 'x', kDigits[c >> 4], kDigits[c & 15]};
    } else {
      result += c;
    }
  }
  return text.size() > kLongest ? result + "..." : result;
}

std::string in_quotes(std::string_view text) { return "'" + printable(text) + "'"; }

}  // namespace sprouts
