// Simplifies a tracing and finds its one canonical spelling: the least over the rotations of each
// boundary, the order of the boundaries, and the mirror image of the whole region.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "common/game/plane/tracing.h"

namespace sprouts::plane {

class ShapeSpeller {
 public:
  void spell(const Tracing& tracing);

  // These describe the tracing last spelled.
  std::string_view code() const { return {code_.data(), code_size_}; }
  const std::vector<Port>& sources() const { return sources_; }
  // Lists orders of the ports as Shape::symmetries does, and gives each port the least port of its
  // orbit.
  void find_symmetries(std::vector<Port>& symmetries, std::vector<Port>& orbits) const;

 private:
  // A mark does not change under rotation: it is a Token up to kPort or, for a pair, kPort plus the
  // distance forward to its other corner.
  struct Spelling {
    struct Run {
      std::size_t begin;
      std::size_t size;
    };
    // Both have room for twice the tracing.
    std::vector<std::uint16_t> marks;
    std::vector<Corner> corners;
    std::vector<Run> runs;  // The boundaries, sorted.

    std::span<const std::uint16_t> marks_of(Run run) const { return {&marks[run.begin], run.size}; }
    void add_least_rotation(Run run);
    void list_sources(std::vector<Port>& sources) const;
  };

  std::size_t mark_boundary(std::span<const Corner> boundary, std::size_t begin);
  void write_code(std::size_t corners);

  std::array<Spelling, 2> spellings_;  // As given, and mirrored.
  std::size_t least_ = 0;
  bool mirror_symmetric_ = false;
  std::string code_;
  std::size_t code_size_ = 0;
  std::vector<Port> sources_;
};

}  // namespace sprouts::plane
