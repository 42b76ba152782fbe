// Constants that turn guesses of difficulty into proof numbers. They only order the search.
#pragma once

namespace sprouts {

inline constexpr float kChanceInLose = 0.25F;
inline constexpr float kChanceInWin = 0.32F;
inline constexpr float kLosePower = 0.47F;
inline constexpr float kShare = 1.05F;
inline constexpr float kPatience = 1.38F;
inline constexpr float kWinPower = 1.08F;
inline constexpr float kWinScale = 0.53F;
inline constexpr float kStepScale = 2.7F;
inline constexpr float kRestWinPower = 0.52F;
inline constexpr float kRestLoseScale = 1.05F;
inline constexpr float kHeapMoveScale = 1.1F;
inline constexpr float kSpentInLose = 0.001F;
inline constexpr float kSpentInWin = 0.001F;
inline constexpr float kLoseGrowth = 1.0F;
inline constexpr float kWinGrowth = 1.0F;
inline constexpr float kSlack = 1.0F;
inline constexpr float kMargin = 1.0F;

}  // namespace sprouts
