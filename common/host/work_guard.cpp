#include "common/host/work_guard.h"

#include <cassert>
#include <utility>

#include "common/base/quantities.h"
#include "common/host/host.h"

namespace sprouts {

WorkGuard::WorkGuard(Check check)
    : check_(std::move(check)), outer_(std::exchange(innermost_, this)) {
  // So work that takes less than one interval is never interrupted.
  if (outer_ == nullptr) steps_ = 0;
}

WorkGuard::~WorkGuard() {
  assert(innermost_ == this);
  innermost_ = outer_;
}

void WorkGuard::check_all(std::size_t items) {
  steps_ = 0;
  for (const WorkGuard* guard = innermost_; guard != nullptr; guard = guard->outer_) {
    if (const std::string reason = guard->check_(items); !reason.empty()) throw Interrupted(reason);
  }
}

std::string memory_cap_reason(std::size_t cap_bytes, std::size_t items) {
  constexpr std::size_t kLongList = 1024;
  // What may come before the next check: some fresh pages, and the list's move to a larger place.
  constexpr std::size_t kFreshBytes = std::size_t{5} << 20;
  constexpr std::size_t kItemBytes = 160;
  if (items < kLongList || resident_bytes() + kFreshBytes + items * kItemBytes < cap_bytes)
    return {};
  return "the moves of a position need more than the memory cap of " + bytes_text(cap_bytes) +
         "; raise --memory";
}

}  // namespace sprouts
