// Holds input that has been checked until all of it has, however long it is and even from a pipe.
// Items are added, then taken in the same order. Past a megabyte they wait in a temporary file.
#pragma once

#include <cstdint>
#include <cstdio>
#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace sprouts {

class Spool {
 public:
  void add(std::string_view item);
  // The next items, at most `limit` of them and about a megabyte. None at the end.
  std::vector<std::string> take(std::size_t limit);
  std::uint64_t size() const { return added_; }

 private:
  std::string read_item();

  std::deque<std::string> first_;
  std::size_t first_bytes_ = 0;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> rest_{nullptr, &std::fclose};
  std::uint64_t added_ = 0;
  std::uint64_t taken_ = 0;
};

}  // namespace sprouts
