#include "master/cli/driver/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>
#include <mutex>

#include "master/cli/driver/clock.h"

namespace sprouts {
namespace {

constexpr double kLiveSeconds = 0.25;
constexpr double kFirstPlainSeconds = 2;
constexpr double kLongestPlainSeconds = 300;

struct Console {
  Console() { logger.set_pattern("sprouts: %v"); }

  void erase_line() {
    if (line_shown) std::fputs("\r\033[K", stderr);
    line_shown = false;
  }

  std::mutex mutex;
  spdlog::logger logger{"sprouts", std::make_shared<spdlog::sinks::stderr_sink_st>()};
  const bool live = isatty(STDERR_FILENO) != 0;
  bool line_shown = false;
  double due_at = live ? 2 * kLiveSeconds : kFirstPlainSeconds;
};

Console& console() {
  static Console the_console;
  return the_console;
}

void write_log(spdlog::level::level_enum level, std::string_view tag, std::string_view message) {
  Console& out = console();
  const std::scoped_lock lock(out.mutex);
  if (!out.logger.should_log(level)) return;
  out.erase_line();
  const std::string line = std::string(tag).append(message);
  out.logger.log(level, spdlog::string_view_t(line));
}

std::size_t terminal_width() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 1 ? size.ws_col : 80;
}

}  // namespace

void set_log_level(LogLevel level) {
  constexpr std::array kLevels{spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                               spdlog::level::err};
  console().logger.set_level(kLevels.at(static_cast<std::size_t>(level)));
}

void log_debug(std::string_view message) { write_log(spdlog::level::debug, "", message); }
void log_info(std::string_view message) { write_log(spdlog::level::info, "", message); }
void log_warning(std::string_view message) { write_log(spdlog::level::warn, "warning: ", message); }
void log_error(std::string_view message) { write_log(spdlog::level::err, "error: ", message); }

bool progress_due() {
  Console& out = console();
  const std::scoped_lock lock(out.mutex);
  return out.logger.should_log(spdlog::level::info) && seconds_since_start() >= out.due_at;
}

void show_progress(std::string_view line) {
  Console& out = console();
  const std::scoped_lock lock(out.mutex);
  const double now = seconds_since_start();
  if (!out.live) {
    out.due_at = now + std::clamp(now / 2, kFirstPlainSeconds, kLongestPlainSeconds);
    out.logger.log(spdlog::level::info, spdlog::string_view_t(line.data(), line.size()));
    return;
  }
  out.due_at = now + kLiveSeconds;
  // A line that wrapped could not be erased.
  const std::string text = "\r" + std::string(line.substr(0, terminal_width() - 1)) + "\033[K";
  std::fputs(text.c_str(), stderr);
  out.line_shown = true;
}

void clear_progress() {
  Console& out = console();
  const std::scoped_lock lock(out.mutex);
  out.erase_line();
}

}  // namespace sprouts
