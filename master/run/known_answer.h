// What facts say about a sum, with no search.
#pragma once

#include "common/facts/fact.h"
#include "master/run/question.h"

namespace sprouts {

// What is known of a sum's nimber: that of its open lands, beside the others' total.
class KnownSum {
 public:
  // `find` gives what is known of a land.
  template <typename Find>
  KnownSum(const Sum& sum, Find find) : heap_(sum.heap) {
    for (const Key& land : sum.lands) {
      const Knowledge known = find(land);
      if (known.exact()) heap_ ^= known.least();
      // "Not k" says nothing about a sum of several open lands.
      if (!known.exact()) open_ = open_ ? Knowledge() : known;
    }
  }

  std::optional<int> nimber() const { return open_ ? std::nullopt : std::optional<int>(heap_); }
  bool is_not(int value) const {
    return open_ ? open_->is_not(static_cast<Nimber>(value ^ heap_)) : value != heap_;
  }
  Outcome outcome() const {
    if (is_not(0)) return Outcome::kWin;
    return open_ ? Outcome::kUnknown : Outcome::kLoss;
  }

 private:
  Nimber heap_;
  std::optional<Knowledge> open_;
};

// The answer is complete if it has the outcome.
template <typename Find>
Answer known_answer(const Sum& sum, Play play, Find find) {
  const KnownSum known(sum, find);
  Answer answer;
  answer.outcome = known.outcome();
  answer.complete = answer.outcome != Outcome::kUnknown;
  if (play != Play::kNormal) return answer;
  answer.nimber = known.nimber();
  for (int nimber = 0; !answer.nimber && nimber <= UINT8_MAX; ++nimber) {
    if (known.is_not(nimber)) answer.not_nimbers.push_back(nimber);
  }
  return answer;
}

}  // namespace sprouts
