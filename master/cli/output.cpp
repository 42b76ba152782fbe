#include "master/cli/output.h"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <utility>

#include "common/base/failure.h"
#include "common/host/signals.h"
#include "master/cli/console.h"

namespace sprouts {

void print_line(std::string_view text) {
  clear_progress();
  if ((!text.empty() && std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) ||
      std::fputc('\n', stdout) == EOF || std::fflush(stdout) != 0) {
    const int error = errno;
    // A terminal that has hung up gives EIO.
    const bool stopped = error == EPIPE || !process_stop_reason().empty();
    throw Failure(stopped ? ExitCode::kStopped : ExitCode::kStorage,
                  std::string("cannot write to standard output: ") + std::strerror(error));
  }
}

void print_error_object(ExitCode code, const std::string& message, Json object) {
  static bool printed = false;
  if (std::exchange(printed, true)) return;
  object.update({{"error", message}, {"exit_code", static_cast<int>(code)}});
  std::puts(json_text(object).c_str());
  std::fflush(stdout);
}

}  // namespace sprouts
