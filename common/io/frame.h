// A checked wrapper for bytes that travel or rest:
//
//   magic (4)   version (4)   size of the content (8)   content   XXH3-64 of all before it (8)
//
// Numbers are little-endian. Checkpoints on disk use it, so the layout never changes.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "common/base/bytes.h"
#include "common/base/failure.h"
#include "common/io/input_file.h"

namespace sprouts {

struct FrameKind {
  std::string_view magic;  // Four bytes.
  std::uint32_t version;
  std::uint32_t least_version = version;  // That `unseal` accepts.
};

std::string seal(FrameKind kind, std::string_view content);
// The same without a copy: append exactly that many bytes between the two.
std::string begin_frame(FrameKind kind, std::size_t content_bytes);
void end_frame(std::string& frame);

struct Unsealed {
  std::string_view content;
  std::string_view fault;  // Empty if the frame is sound; otherwise it follows "it".
};
Unsealed unseal(FrameKind kind, std::string_view frame);
// Of a frame that is known to be sound.
std::uint32_t version_of(std::string_view frame);
std::string_view content_of(std::string_view frame);
// Takes one such frame off the front.
std::string_view take_frame(std::string_view& frames);

// What `decode` makes of a user's file. A Failure from it, whose message follows "it", is passed on
// as a refusal of the file as `what`: "a model".
template <typename Decode>
auto read_framed_file(const std::string& path, std::string_view magic, std::size_t most_bytes,
                      const std::string& what, Decode decode) {
  InputFile file(path);
  std::string bytes;
  for (std::string_view part; bytes.size() <= most_bytes && !(part = file.read()).empty();) {
    bytes += part;
    if (!bytes.starts_with(magic)) break;
  }
  try {
    return decode(std::move(bytes));
  } catch (const Failure& failure) {
    throw Failure(failure.code(),
                  file.name() + " is not " + what + " that can be used: it " + failure.what());
  }
}

}  // namespace sprouts
