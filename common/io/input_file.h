// The bytes of a user's file, which may be compressed with gzip, xz or zstd.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "common/io/compression.h"
#include "common/io/descriptor.h"

namespace sprouts {

// Every fault throws Failure with kBadInput. Damage may show only at the end of the file, so a
// caller reads all of it before it changes anything.
class InputFile {
 public:
  // "-" is standard input.
  //
  // With `ended`, bytes are passed on as they arrive, and so cannot be compressed. It is asked
  // while none do, and may end the file.
  explicit InputFile(const std::string& path, std::function<bool()> ended = {});
  // For a file's bytes that are in memory, and outlive this.
  InputFile(const std::string& name, std::string_view stored);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;

  // The next bytes, which last until the next call. None at the end. Without `ended`, only the last
  // piece is short.
  std::string_view read();
  const std::string& name() const { return name_; }

 private:
  using Buffer = std::array<char, std::size_t{1} << 14>;

  std::string_view read_stored();
  std::string_view unpack();
  [[noreturn]] void refuse(const std::string& cause) const;

  std::string name_;
  Descriptor file_;
  std::function<bool()> live_ended_;
  std::unique_ptr<Coder> unpacker_;
  std::string_view unread_;  // What is left of stored_.
  bool ended_ = false;
  bool whole_ = false;
  Buffer stored_;
  Buffer unpacked_;
};

}  // namespace sprouts
