#include "common/checker/format_1/spill_buffer.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

namespace sprouts::checker {

// Pages of the mapping take up memory only once they are written.
SpillBuffer::SpillBuffer(std::size_t memory_bytes, std::string folder)
    : memory_bytes_(memory_bytes),
      folder_(std::move(folder)),
      memory_(static_cast<char*>(mmap(nullptr, memory_bytes + 1, PROT_READ | PROT_WRITE,
                                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0))) {
  if (memory_ == MAP_FAILED) {
    throw Refusal(Refusal::kUnreadable, "cannot reserve that much memory; lower --memory");
  }
}

SpillBuffer::~SpillBuffer() { munmap(memory_, memory_bytes_ + 1); }

void SpillBuffer::write(std::uint64_t offset, const void* data, std::size_t size) {
  std::size_t done = part_in_memory(offset, size);
  if (done > 0) std::memcpy(memory_ + offset, data, done);
  if (done < size && !file_) file_ = temporary_file_in(folder_);
  while (done < size) {
    const ssize_t count = pwrite(fileno(file_.get()), static_cast<const char*>(data) + done,
                                 size - done, static_cast<off_t>(offset + done - memory_bytes_));
    if (count <= 0) throw temporary_file_fault(folder_);
    done += count;
  }
}

const char* SpillBuffer::read_file(std::uint64_t offset, std::size_t size,
                                   std::string& scratch) const {
  scratch.assign(size, '\0');
  std::size_t done = part_in_memory(offset, size);
  if (done > 0) std::memcpy(scratch.data(), memory_ + offset, done);
  while (done < size && file_) {
    const ssize_t count = pread(fileno(file_.get()), scratch.data() + done, size - done,
                                static_cast<off_t>(offset + done - memory_bytes_));
    if (count < 0) throw temporary_file_fault(folder_);
    if (count == 0) break;
    done += count;
  }
  return scratch.data();
}

std::size_t SpillBuffer::part_in_memory(std::uint64_t offset, std::size_t size) const {
  return offset < memory_bytes_ ? std::min<std::uint64_t>(size, memory_bytes_ - offset) : 0;
}

}  // namespace sprouts::checker
