// A family: the positions that one pattern gives, such as 0*{a}.AB|0*{b}.AB, and their values.
#pragma once

#include "master/session/session.h"

namespace sprouts {

struct Parameter {
  std::string name;
  std::vector<int> values;  // Rising.
};

// From "a=1..12,15". Throws Failure with kBadInput.
Parameter read_parameter(std::string_view text);

struct FamilyMember {
  std::vector<int> parameters;
  std::string position;
  int lives = 0;
  Answer answer = {};
};

struct Family {
  static constexpr std::size_t kMostParameters = 3;
  static constexpr std::uint64_t kMostMembers = 100'000;

  // Throws Failure with kBadInput, and names the member if one is no position.
  Family(std::string text, std::vector<Parameter> ranges, Play asked);

  // "a=2, b=5".
  std::string name_of(const FamilyMember& member) const;
  // Its nimber, or in misère play 0 for a loss and 1 for a win.
  std::optional<int> value_of(const FamilyMember& member) const;
  // The members' indices, with the fewest lives first, since those are parts of the others.
  std::vector<std::size_t> solving_order() const;
  // Gives each member its answer, and returns whether all are complete.
  bool solve(Session& session, std::optional<double> seconds_each);

  std::string pattern;
  std::vector<Parameter> parameters;
  Play play;
  std::vector<FamilyMember> members;  // The last parameter changes fastest.
};

}  // namespace sprouts
