// A large array that starts as zeros, and takes memory only where it is touched.
#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>

namespace sprouts {

inline constexpr std::size_t kHugePageBytes = std::size_t{2} << 20;

struct Unmap {
  std::size_t bytes = 0;
  void operator()(void* pages) const;
};
// Throws Failure if there is not that much address space.
void* map_pages(std::size_t bytes);
// Huge pages spare a table that is read at random most of its misses in the address cache.
void prefer_huge_pages(void* pages, std::size_t used_bytes, std::size_t bytes);

template <typename Item>
class PageArray {
  static_assert(std::is_trivially_copyable_v<Item>);

 public:
  explicit PageArray(std::size_t size)
      : items_(static_cast<Item*>(map_pages(size * sizeof(Item))), Unmap{size * sizeof(Item)}) {}

  // Says that so many items at its start will be in use.
  void expect(std::size_t count) {
    prefer_huge_pages(items_.get(), count * sizeof(Item), size() * sizeof(Item));
  }
  std::size_t size() const { return items_.get_deleter().bytes / sizeof(Item); }
  Item* data() const { return items_.get(); }
  Item& operator[](std::size_t index) const { return items_.get()[index]; }

 private:
  std::unique_ptr<Item, Unmap> items_;
};

}  // namespace sprouts
