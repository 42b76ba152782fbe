// Memory for many small objects that all die together. Addresses are stable until clear().
#pragma once

#include <algorithm>
#include <bit>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "common/base/page_array.h"

namespace sprouts::plane {

class Arena {
 public:
  template <typename T>
  T* make(std::size_t count) {
    static_assert(std::is_trivially_destructible_v<T>);
    T* objects = static_cast<T*>(take(count * sizeof(T), alignof(T)));
    std::uninitialized_value_construct_n(objects, count);
    return objects;
  }

  template <typename Items, typename T = typename Items::value_type>
  std::span<T> copy(const Items& items) {
    T* objects = make<T>(items.size());
    std::ranges::copy(items, objects);
    return {objects, items.size()};
  }

  // In use. The rest of the latest block is no larger than that.
  std::size_t bytes() const { return bytes_; }
  void clear() {
    blocks_.clear();
    next_ = nullptr;
    room_ = bytes_ = 0;
  }

 private:
  static constexpr std::size_t kFirstBytes = std::size_t{64} << 10;

  // Never null, even for no bytes.
  void* take(std::size_t bytes, std::size_t alignment) {
    if (std::align(alignment, bytes, next_, room_) == nullptr) add_block(bytes);
    room_ -= bytes;
    bytes_ += bytes;
    return std::exchange(next_, static_cast<char*>(next_) + bytes);
  }

  // The objects are read at random, so all but the first few blocks are huge pages. Blocks keep
  // growing, since a process may have only some thousands of mappings.
  [[gnu::noinline]] void add_block(std::size_t least_bytes) {
    const std::size_t usual = std::max(std::min(bytes_, kHugePageBytes), bytes_ / 4);
    room_ = std::max({least_bytes, kFirstBytes, std::bit_floor(usual)});
    blocks_.emplace_back(room_).expect(room_);
    next_ = blocks_.back().data();
  }

  std::vector<PageArray<char>> blocks_;
  void* next_ = nullptr;
  std::size_t room_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace sprouts::plane
