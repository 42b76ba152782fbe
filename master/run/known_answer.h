// What facts say about a sum, with no search.
#pragma once

#include "common/facts/known_sum.h"
#include "master/run/question.h"

namespace sprouts {

inline Outcome outcome_of(const KnownSum& known) {
  const std::optional<bool> loses = known.loses();
  if (!loses) return Outcome::kUnknown;
  return *loses ? Outcome::kLoss : Outcome::kWin;
}

// The answer is complete if it has the outcome.
template <typename Find>
Answer known_answer(const Sum& sum, Play play, Find find) {
  const KnownSum known(sum, find);
  Answer answer;
  answer.outcome = outcome_of(known);
  answer.complete = answer.outcome != Outcome::kUnknown;
  if (play != Play::kNormal) return answer;
  answer.nimber = known.nimber();
  for (int nimber = 0; !answer.nimber && nimber <= UINT8_MAX; ++nimber) {
    if (known.is_not(nimber)) answer.not_nimbers.push_back(nimber);
  }
  return answer;
}

}  // namespace sprouts
