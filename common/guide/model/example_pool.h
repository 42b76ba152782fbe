// The examples of one kind, within a bound on memory. When it is full, the oldest go.
#pragma once

#include <deque>
#include <unordered_map>

#include "common/guide/model/example.h"

namespace sprouts {

class ExamplePool {
 public:
  explicit ExamplePool(std::size_t max_bytes) : max_bytes_(max_bytes) {}

  void add(Example example) {
    bytes_ += bytes_of(examples_.emplace_back(std::move(example)));
    while (bytes_ > max_bytes_) drop_oldest();
  }
  // It takes the place of an earlier one of its couple.
  void replace(Example example) {
    const auto [entry, fresh] = places_.try_emplace(name_of(example), dropped_ + examples_.size());
    if (fresh) return add(std::move(example));
    examples_[entry->second - dropped_] = std::move(example);
  }
  // Withdraws what `replace` was given for the same couple.
  void withdraw(const Example& example) {
    if (const auto entry = places_.find(name_of(example)); entry != places_.end())
      examples_[entry->second - dropped_].target = kWithdrawn;
  }

  template <typename Visit>
  void for_each(Visit visit) const {
    for (const Example& example : examples_) {
      if (example.target != kWithdrawn) visit(example);
    }
  }

 private:
  static constexpr float kWithdrawn = -1;

  static std::uint64_t name_of(const Example& example) {
    return fingerprint_of(example.land).high + example.heap;
  }
  // With the allocator's part, its entry in places_, and a pointer to it during a fit.
  static std::size_t bytes_of(const Example& example) {
    return sizeof(Example) + example.land.size() + (example.kind == Example::Kind::kOpen ? 80 : 32);
  }
  void drop_oldest() {
    if (!places_.empty()) places_.erase(name_of(examples_.front()));
    bytes_ -= bytes_of(examples_.front());
    examples_.pop_front();
    ++dropped_;
  }

  std::size_t max_bytes_;
  std::size_t bytes_ = 0;
  std::uint64_t dropped_ = 0;
  std::deque<Example> examples_;
  std::unordered_map<std::uint64_t, std::uint64_t> places_;  // They count the dropped ones too.
};

}  // namespace sprouts
