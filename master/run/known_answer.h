// What facts say about a sum, with no search.
#pragma once

#include "common/facts/fact.h"
#include "master/run/question.h"

namespace sprouts {

// `find` gives what is known of a land. The answer is complete if it has the outcome.
template <typename Find>
Answer known_answer(const Sum& sum, Play play, Find find) {
  int heap = sum.heap;
  std::vector<Knowledge> open;
  for (const Key& land : sum.lands) {
    const Knowledge known = find(land);
    if (known.exact()) heap ^= known.least();
    if (!known.exact()) open.push_back(known);
  }
  Answer answer;
  if (open.empty()) answer.outcome = heap == 0 ? Outcome::kLoss : Outcome::kWin;
  if (open.empty() && play == Play::kNormal) answer.nimber = heap;
  // "Not k" says nothing about a sum of several open lands.
  for (int nimber = 0; open.size() == 1 && nimber <= UINT8_MAX; ++nimber) {
    if (!open[0].is_not(static_cast<Nimber>(nimber ^ heap))) continue;
    if (nimber == 0) answer.outcome = Outcome::kWin;
    if (play == Play::kNormal) answer.not_nimbers.push_back(nimber);
  }
  answer.complete = answer.outcome != Outcome::kUnknown;
  return answer;
}

}  // namespace sprouts
