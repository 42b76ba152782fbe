// How often each value of a sample occurred, and a picture of that in text.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace sprouts {

class Histogram {
 public:
  void add(int value) { ++counts_[value]; }

  const std::map<int, std::uint64_t>& counts() const { return counts_; }
  std::uint64_t total() const;
  // These three need at least one value.
  int least() const { return counts_.begin()->first; }
  int most() const { return counts_.rbegin()->first; }
  double mean() const;

  // A line for each value that occurred: the value, its count, its share and a bar.
  std::vector<std::string> lines() const;

 private:
  std::map<int, std::uint64_t> counts_;
};

}  // namespace sprouts
