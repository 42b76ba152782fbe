// A long array of bytes, zero at first. Its beginning is in memory, and the rest in a temporary
// file that has no name, and so vanishes however the program ends. Threads may read at the same
// time.
#pragma once

#include <cstdint>
#include <string>

#include "common/checker/machine.h"

namespace sprouts::checker {

class SpillBuffer {
 public:
  SpillBuffer(std::size_t memory_bytes, std::string folder);
  SpillBuffer(const SpillBuffer&) = delete;
  SpillBuffer& operator=(const SpillBuffer&) = delete;
  ~SpillBuffer();

  void write(std::uint64_t offset, const void* data, std::size_t size);
  // The bytes are in this buffer or in `scratch`.
  const char* read(std::uint64_t offset, std::size_t size, std::string& scratch) const {
    return offset + size <= memory_bytes_ ? memory_ + offset : read_file(offset, size, scratch);
  }

 private:
  const char* read_file(std::uint64_t offset, std::size_t size, std::string& scratch) const;
  std::size_t part_in_memory(std::uint64_t offset, std::size_t size) const;

  std::size_t memory_bytes_;
  std::string folder_;
  char* memory_;
  TemporaryFile file_;
};

}  // namespace sprouts::checker
