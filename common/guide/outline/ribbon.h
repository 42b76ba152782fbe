// A table from lands to nimbers that holds no keys: a ribbon filter (Dillinger and Walzer,
// arXiv:2103.02515). Each land is one equation over 64 neighbouring cells of 20 bits, and the table
// is a solution of them all. It takes 23 bits a land.
//
// A land that was not put in reads as any one nimber with a chance of 2^-20.
//
// The bytes are blocks of 64 cells. Word j of a block, little-endian, has bit 19 - j of each cell.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "common/game/key.h"

namespace sprouts {

class Ribbon {
 public:
  struct Entry {
    Fingerprint land;
    Nimber nimber;
  };

  struct Solution {
    std::string bytes;
    std::size_t entries = 0;  // That it holds.
  };

  // An equation may contradict earlier ones, and is then left out. That is rare, and strikes last
  // entries.
  static Solution solve(std::span<const Entry> entries);
  // How many entries fit in so many bytes.
  static std::size_t capacity(std::size_t bytes);
  static bool is_well_formed(std::string_view bytes);

  // The bytes must be well formed, and outlive it.
  explicit Ribbon(std::string_view bytes);

  std::optional<Nimber> find(Fingerprint land) const;

 private:
  std::string_view bytes_;
  std::size_t blocks_;
};

}  // namespace sprouts
