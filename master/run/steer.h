// Turns a question's `first` and `avoid`, and those of earlier legs, into the search's steering.
#pragma once

#include "master/run/engine.h"
#include "master/store/stored_steering.h"

namespace sprouts {

// The question's own, in canonical text. Throws Failure with kBadInput.
std::vector<SteeredReply> steering_in(const Question& question);
// Adds them to those that the store keeps for the target, and tells the master and the workers.
void steer(Engine& engine, const std::string& target, const Question& question);
// The marks for a stepping stone: those that the store keeps for it, and then the target's own.
std::vector<std::uint64_t> stone_marks(Engine& engine, const std::string& stone,
                                       std::span<const std::uint64_t> target_marks);

// Of each steered position that no play from the target can lead to.
void warn_of_unreachable(const Position& target, const Question& question, const Log& log);

}  // namespace sprouts
