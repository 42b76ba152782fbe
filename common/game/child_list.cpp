#include "common/game/child_list.h"

#include <algorithm>
#include <cassert>

#include "common/base/failure.h"

namespace sprouts {
namespace {

// A dropped child would turn a win into a loss, so a full list is an error.
constexpr std::size_t kMaxKeyBytes = (std::size_t{1} << 32) - (std::size_t{1} << 16);
constexpr std::size_t kSpareBytes = 4096;

}  // namespace

ChildList& ChildList::operator=(const ChildList& other) {
  if (this == &other) return *this;
  used_bytes_ = 0;
  std::copy_n(other.bytes_.data(), other.used_bytes_, room(other.used_bytes_));
  used_bytes_ = other.used_bytes_;
  lands_ = other.lands_;
  children_ = other.children_;
  finished_lands_ = other.finished_lands_;
  return *this;
}

ChildList& ChildList::operator=(ChildList&& other) noexcept {
  bytes_ = std::move(other.bytes_);
  used_bytes_ = std::exchange(other.used_bytes_, 0);
  lands_ = std::move(other.lands_);
  children_ = std::move(other.children_);
  finished_lands_ = std::exchange(other.finished_lands_, 0);
  return *this;
}

void ChildList::clear() {
  used_bytes_ = 0;
  lands_.clear();
  children_.clear();
  finished_lands_ = 0;
}

void ChildList::make_room(std::size_t size) {
  if (used_bytes_ > kMaxKeyBytes) {
    throw Failure(ExitCode::kBadInput, "the position is too large: its children exceed 4 GB");
  }
  bytes_.resize(used_bytes_ + size + std::min<std::size_t>(used_bytes_, kSpareBytes));
}

void ChildList::add_land(KeyView key) {
  std::ranges::copy(key, room(key.size()));
  add_land_in_room(key.size());
}

void ChildList::add_land_in_room(std::size_t size) {
  assert(size >= 2 && used_bytes_ + size <= bytes_.size());
  lands_.push_back({fingerprint_of({&bytes_[used_bytes_], size}), used_bytes_,
                    static_cast<std::uint32_t>(size)});
  used_bytes_ += static_cast<std::uint32_t>(size);
}

void ChildList::finish_child(Nimber heap) {
  const auto end = static_cast<std::uint32_t>(lands_.size());
  children_.push_back({finished_lands_, static_cast<std::uint16_t>(end - finished_lands_), heap});
  finished_lands_ = end;
}

Sum ChildList::sum(const Child& child) const {
  Sum result{{}, child.heap};
  for (const Land& land : lands(child)) result.lands.emplace_back(key(land));
  return result;
}

std::size_t ChildList::memory_bytes() const {
  return bytes_.capacity() + lands_.capacity() * sizeof(Land) +
         children_.capacity() * sizeof(Child);
}

}  // namespace sprouts
