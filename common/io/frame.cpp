#include "common/io/frame.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace sprouts {
namespace {

constexpr std::size_t kHeadBytes = 16;
constexpr std::size_t kChecksumBytes = 8;

}  // namespace

std::string begin_frame(FrameKind kind, std::size_t content_bytes) {
  std::string frame;
  frame.reserve(kHeadBytes + content_bytes + kChecksumBytes);
  frame += kind.magic;
  append_little_endian(frame, kind.version, 4);
  append_little_endian(frame, content_bytes, 8);
  return frame;
}

void end_frame(std::string& frame) {
  append_little_endian(frame, XXH3_64bits(frame.data(), frame.size()), kChecksumBytes);
}

std::string seal(FrameKind kind, std::string_view content) {
  std::string frame = begin_frame(kind, content.size());
  frame += content;
  end_frame(frame);
  return frame;
}

std::uint32_t version_of(std::string_view frame) {
  frame.remove_prefix(4);
  return static_cast<std::uint32_t>(take_little_endian(frame, 4));
}

std::string_view content_of(std::string_view frame) {
  return frame.substr(kHeadBytes, frame.size() - kHeadBytes - kChecksumBytes);
}

std::string_view take_frame(std::string_view& frames) {
  std::string_view size = frames.substr(kHeadBytes - 8);
  const std::string_view frame =
      frames.substr(0, kHeadBytes + take_little_endian(size, 8) + kChecksumBytes);
  frames.remove_prefix(frame.size());
  return frame;
}

Unsealed unseal(FrameKind kind, std::string_view frame) {
  if (frame.size() < kHeadBytes + kChecksumBytes) return {{}, "is cut short"};
  if (!frame.starts_with(kind.magic)) return {{}, "does not begin as it should"};
  std::string_view rest = frame.substr(kind.magic.size());
  const std::uint64_t version = take_little_endian(rest, 4);
  const std::uint64_t size = take_little_endian(rest, 8);
  if (size > rest.size() - kChecksumBytes) return {{}, "is cut short"};
  if (size < rest.size() - kChecksumBytes) return {{}, "has the wrong length"};
  std::string_view checksum = rest.substr(size);
  if (take_little_endian(checksum, kChecksumBytes) !=
      XXH3_64bits(frame.data(), frame.size() - kChecksumBytes)) {
    return {{}, "fails its checksum"};
  }
  if (version < kind.least_version || version > kind.version)
    return {{}, "comes from another version of sprouts"};
  return {content_of(frame), {}};
}

}  // namespace sprouts
