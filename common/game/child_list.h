// The children of one land, in flat buffers that are reused from one expansion to the next.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "common/game/key.h"

namespace sprouts {

class ChildList {
 public:
  struct Land {
    Fingerprint fingerprint;
    std::uint32_t key_offset;
    std::uint32_t key_size;
  };
  struct Child {
    std::uint32_t first_land;
    std::uint16_t land_count;
    Nimber heap;
  };

  ChildList() = default;
  ChildList(const ChildList& other) { *this = other; }
  ChildList(ChildList&& other) noexcept { *this = std::move(other); }
  ChildList& operator=(const ChildList& other);
  ChildList& operator=(ChildList&& other) noexcept;
  ~ChildList() = default;

  void clear();
  // A child is the lands added since the previous child, beside a Nim heap.
  void add_land(KeyView key);
  // The same without a copy: write keys into the room, one after another, and then add each.
  char* room(std::size_t size) {
    if (used_bytes_ + size > bytes_.size()) make_room(size);
    return bytes_.data() + used_bytes_;
  }
  void add_land_in_room(std::size_t size);
  void finish_child(Nimber heap);
  void add_child(const Sum& child) {
    for (const Key& land : child.lands) add_land(land);
    finish_child(child.heap);
  }

  std::span<const Child> children() const { return children_; }
  std::span<const Land> lands() const { return lands_; }
  std::span<const Land> lands(const Child& child) const {
    return {lands_.data() + child.first_land, child.land_count};
  }
  KeyView key(std::size_t land) const { return key(lands_[land]); }
  KeyView key(const Land& land) const { return {bytes_.data() + land.key_offset, land.key_size}; }
  Sum sum(const Child& child) const;
  std::size_t memory_bytes() const;

 private:
  void make_room(std::size_t size);

  std::vector<char> bytes_;
  std::uint32_t used_bytes_ = 0;
  std::vector<Land> lands_;
  std::vector<Child> children_;
  std::uint32_t finished_lands_ = 0;
};

}  // namespace sprouts
