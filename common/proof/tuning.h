// Constants that turn guesses of difficulty into proof numbers. They only order the search.
#pragma once

namespace sprouts {

inline constexpr float kChanceInLose = 0.25F;
inline constexpr float kChanceInWin = 0.6F;
inline constexpr float kLosePower = 0.57F;
inline constexpr float kShare = 1.0F;
inline constexpr float kPatience = 1.57F;
inline constexpr float kWinPower = 0.95F;
inline constexpr float kWinScale = 1.2F;
inline constexpr float kStepScale = 3.0F;
inline constexpr float kRestWinPower = 0.45F;
inline constexpr float kRestLoseScale = 0.9F;
inline constexpr float kHeapMoveScale = 1.0F;
inline constexpr float kSpentInLose = 0.001F;
inline constexpr float kSpentInWin = 0.001F;
inline constexpr float kLoseGrowth = 1.2F;
inline constexpr float kWinGrowth = 1.0F;
inline constexpr float kSlack = 1.0F;
inline constexpr float kMargin = 1.0F;

}  // namespace sprouts
