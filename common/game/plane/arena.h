// Memory for many small objects that all die together. Addresses are stable until clear().
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

namespace sprouts::plane {

class Arena {
 public:
  template <typename T>
  T* make(std::size_t count) {
    static_assert(std::is_trivially_destructible_v<T>);
    const std::size_t size = count * sizeof(T);
    if (size + alignof(T) > room_) {
      room_ = std::max(size + alignof(T), kChunkBytes);
      chunks_.push_back(std::make_unique_for_overwrite<std::byte[]>(room_));
      next_ = chunks_.back().get();
      bytes_ += room_;
    }
    T* objects = static_cast<T*>(std::align(alignof(T), size, next_, room_));
    std::uninitialized_value_construct_n(objects, count);
    next_ = objects + count;
    room_ -= size;
    return objects;
  }

  template <typename T>
  std::span<T> copy(const std::vector<T>& items) {
    T* objects = make<T>(items.size());
    std::copy(items.begin(), items.end(), objects);
    return {objects, items.size()};
  }

  std::size_t bytes() const { return bytes_; }
  void clear() { *this = Arena(); }

 private:
  static constexpr std::size_t kChunkBytes = std::size_t{1} << 16;

  std::vector<std::unique_ptr<std::byte[]>> chunks_;
  void* next_ = nullptr;
  std::size_t room_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace sprouts::plane
