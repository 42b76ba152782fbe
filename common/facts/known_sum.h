// What is known of a sum's nimber, from what is known of its lands.
#pragma once

#include <optional>

#include "common/facts/fact.h"

namespace sprouts {

class KnownSum {
 public:
  explicit KnownSum(Nimber heap) : heap_(heap) {}
  // `find` gives what is known of a land.
  template <typename Find>
  KnownSum(const Sum& sum, Find find) : heap_(sum.heap) {
    for (auto land = sum.lands.begin(); land != sum.lands.end() && !blank(); ++land)
      add(find(*land));
  }

  void add(Knowledge land) {
    if (land.exact()) {
      heap_ ^= land.least();
    } else {
      // "Not k" says nothing about a sum of several open lands.
      open_ = open_ ? Knowledge() : land;
    }
  }

  // Whether nothing is known, whatever lands are still to come.
  bool blank() const { return open_ && open_->empty(); }
  std::optional<int> nimber() const { return open_ ? std::nullopt : std::optional<int>(heap_); }
  bool is_not(int value) const {
    return open_ ? open_->is_not(static_cast<Nimber>(value ^ heap_)) : value != heap_;
  }
  std::optional<bool> loses() const {
    if (is_not(0)) return false;
    return open_ ? std::nullopt : std::optional(true);
  }

 private:
  Nimber heap_;  // With the nimbers of the lands that are known.
  std::optional<Knowledge> open_;
};

}  // namespace sprouts
