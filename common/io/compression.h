// gzip, xz and zstd behind one interface, each by its own library, which also compares the
// checksums and objects to whatever follows the data. The checker has a decoder of its own.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

namespace sprouts {

enum class Compression : std::uint8_t { kGzip, kXz, kZstd };

// Of a file that begins with these bytes.
std::optional<Compression> compression_of(std::string_view start);

// Packs or unpacks one file, which may have several members. Faults throw Failure, with the cause
// alone as its message.
class Coder {
 public:
  struct Step {
    std::string_view output;  // It lasts until the next step.
    bool whole;               // Whether the packed file may end here.
  };

  // A packer takes a few megabytes, and writes a checksum.
  static std::unique_ptr<Coder> packer(Compression compression);
  static std::unique_ptr<Coder> unpacker(Compression compression);

  Coder() = default;
  Coder(const Coder&) = delete;
  Coder& operator=(const Coder&) = delete;
  virtual ~Coder() = default;

  // Takes what it uses off the front of the input, which is empty only once there is no more.
  virtual Step step(std::string_view& input, std::span<char> room) = 0;
};

}  // namespace sprouts
