// The period that a family's known values show along each parameter. It is an observation, and
// proves nothing about any other member.
#pragma once

#include "master/family/family.h"

namespace sprouts {

struct Period {
  struct Exception {
    std::size_t member;
    int expected;  // As Family::value_of.
  };

  int length = 0;  // 0 if none shows.
  int from = 0;    // The parameter's first value at which it holds.
  std::vector<Exception> exceptions = {};
};

// Of all periods and beginnings, the one that lists the known values most briefly. A period counts
// only if the range holds it twice.
Period period_along(const Family& family, std::size_t parameter);

}  // namespace sprouts
