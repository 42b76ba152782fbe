// The part of a search that is not facts: the shape of the master's graph and the proof numbers.
// It only steers. Losing it, or getting it wrong, costs time and never an answer.
//
// On disk it is a frame (magic SPRC, version 1) of little-endian fields, with no Boost archive:
//
//   expansions (8)
//   count (8), then for each estimate: couple (8), win and lose as IEEE floats (4 each), effort (1)
//   count (8), then for each expanded couple: couple (8)
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/facts/couple.h"

namespace sprouts {

struct Checkpoint {
  std::uint64_t expansions = 0;  // Spent on the goal, over all legs.
  std::vector<Estimate> estimates;
  std::vector<std::uint64_t> expanded;
};

std::string encode_checkpoint(const Checkpoint& checkpoint);
// Throws Failure, whose message follows "it", if the bytes are damaged or of another version.
Checkpoint decode_checkpoint(std::string_view frame);

}  // namespace sprouts
