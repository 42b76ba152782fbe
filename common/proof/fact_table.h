// A bounded table of what is known about lands. When it is full, cheap facts give way.
//
// find and add may run in any number of threads at once. grow must run alone.
#pragma once

#include <cstddef>

#include "common/proof/fact.h"

namespace sprouts {

class FactTable {
 public:
  // Starts small, and never takes more than max_bytes, even while it grows.
  explicit FactTable(std::size_t max_bytes);

  Knowledge find(Fingerprint land) const;
  // Returns whether it was news. A contradiction throws Failure with exit code 70.
  bool add(Fingerprint land, Knowledge knowledge, Effort effort);

  // The owner asks this between batches of a few thousand additions at most.
  bool wants_to_grow() const;
  void grow();

  std::size_t size() const;
  std::size_t capacity() const;  // In lands, once fully grown.
};

}  // namespace sprouts
