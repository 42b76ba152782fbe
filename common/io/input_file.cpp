#include "common/io/input_file.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "common/base/failure.h"
#include "common/base/text.h"

namespace sprouts {

InputFile::InputFile(const std::string& path, std::function<bool()> ended)
    : name_(path == "-" ? "standard input" : printable(path)), live_ended_(std::move(ended)) {
  file_ = path == "-" ? Descriptor(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0))
                      : Descriptor(path, O_RDONLY);
  if (!file_.is_open()) refuse(std::strerror(errno));
  if (live_ended_) return;
  unread_ = read_stored();
  if (const auto compression = compression_of(unread_)) unpacker_ = Coder::unpacker(*compression);
}

InputFile::InputFile(const std::string& name, std::string_view stored)
    : name_(printable(name)), unread_(stored), ended_(true) {
  if (const auto compression = compression_of(unread_)) unpacker_ = Coder::unpacker(*compression);
}

std::string_view InputFile::read() {
  if (unpacker_) return unpack();
  return unread_.empty() ? read_stored() : std::exchange(unread_, {});
}

std::string_view InputFile::read_stored() {
  constexpr int kWaitMilliseconds = 100;
  const std::size_t wanted = live_ended_ ? 1 : stored_.size();
  std::size_t size = 0;
  while (size < wanted && !ended_ && !(live_ended_ && live_ended_())) {
    pollfd waiting{file_.id(), POLLIN, 0};
    if (poll(&waiting, 1, kWaitMilliseconds) <= 0) continue;
    const ssize_t count = ::read(file_.id(), stored_.data() + size, stored_.size() - size);
    if (count < 0 && errno != EINTR && errno != EAGAIN) refuse(std::strerror(errno));
    if (count > 0) size += static_cast<std::size_t>(count);
    ended_ = count == 0;
  }
  return {stored_.data(), size};
}

std::string_view InputFile::unpack() {
  std::size_t size = 0;
  while (size < unpacked_.size()) {
    if (unread_.empty()) unread_ = read_stored();
    const bool last = unread_.empty();
    if (last && whole_) break;
    Coder::Step step{};
    try {
      step = unpacker_->step(unread_, std::span(unpacked_).subspan(size));
    } catch (const Failure& failure) {
      refuse(failure.what());
    }
    if (last && step.output.empty() && !step.whole)
      refuse("its compressed data is cut short, or followed by other bytes");
    size += step.output.size();
    whole_ = step.whole;
  }
  return {unpacked_.data(), size};
}

void InputFile::refuse(const std::string& cause) const {
  throw Failure(ExitCode::kBadInput, "cannot read " + name_ + ": " + cause);
}

}  // namespace sprouts
