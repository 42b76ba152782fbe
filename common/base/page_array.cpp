#include "common/base/page_array.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <string>

#include "common/base/failure.h"

namespace sprouts {
namespace {

std::size_t rounded_up(std::size_t bytes, std::size_t unit) {
  return (bytes + unit - 1) / unit * unit;
}

}  // namespace

void Unmap::operator()(void* pages) const { munmap(pages, bytes); }

void* map_pages(std::size_t bytes) {
  // A huge page can only begin at a multiple of its size.
  const std::size_t spare = bytes >= kHugePageBytes ? kHugePageBytes : 0;
  void* const mapped = mmap(nullptr, bytes + spare, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (mapped == MAP_FAILED) {
    throw Failure(ExitCode::kBadInput, "cannot reserve " + std::to_string(bytes >> 20) +
                                           " MB for a table; give a smaller --memory");
  }
  if (spare == 0) return mapped;
  const std::size_t before = -reinterpret_cast<std::uintptr_t>(mapped) % kHugePageBytes;
  char* const pages = static_cast<char*>(mapped) + before;
  if (before > 0) munmap(mapped, before);
  munmap(pages + rounded_up(bytes, static_cast<std::size_t>(getpagesize())), spare - before);
  return pages;
}

void prefer_huge_pages(void* pages, std::size_t used_bytes, std::size_t bytes) {
  // To clear a huge page takes as long as the faults of an eighth as much in small ones.
  if (used_bytes < kHugePageBytes / 8 || bytes < kHugePageBytes) return;
  madvise(pages, std::min(rounded_up(used_bytes, kHugePageBytes), bytes), MADV_HUGEPAGE);
}

}  // namespace sprouts
