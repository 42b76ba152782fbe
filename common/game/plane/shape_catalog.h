// Holds each shape once, with what it becomes when one of its ports goes.
#pragma once

#include <cassert>
#include <map>
#include <random>
#include <vector>

#include "common/game/plane/arena.h"
#include "common/game/plane/shape_speller.h"

namespace sprouts::plane {

class ShapeCatalog {
 public:
  ShapeCatalog() { clear(); }

  const Shape& intern(const Tracing& tracing);
  // For each port of the shape just interned, the source of its label in the tracing.
  const std::vector<Port>& sources() const { return speller_.sources(); }
  const std::int16_t* keep_sources(const std::vector<Port>& sources);
  // Throws Failure unless the code is a canonical one.
  const Shape& from_code(std::string_view code);

  // The port's spot was used up from its other side.
  const Reshape& without_port(const Shape& shape, Port port) {
    assert(port < shape.ports);
    Reshape& cached = shape.without_port[port];
    if (cached.shape == nullptr) cached = replace_port(shape, port, false);
    return cached;
  }
  // The region on the port's other side died, so its spot is a `2`.
  const Reshape& sealed_port(const Shape& shape, Port port) {
    assert(port < shape.ports);
    Reshape& cached = shape.sealed_port[port];
    if (cached.shape == nullptr) cached = replace_port(shape, port, true);
    return cached;
  }

  Arena& arena() { return arena_; }
  std::size_t bytes() const { return arena_.bytes() + slots_.size() * sizeof(Slot); }
  // Ends the life of every shape.
  void clear();

 private:
  struct Slot {
    std::uint64_t tag = 0;
    Shape* shape = nullptr;
  };

  Slot& slot_of(std::string_view code, std::uint64_t tag);
  Shape& intern_spelled();
  Reshape replace_port(const Shape& shape, Port port, bool keep_spot);
  void label(Shape& shape);
  void make_small_shapes();
  const Orientation* orientations_for(Port ports);

  Arena arena_;
  std::vector<Slot> slots_;
  std::size_t count_ = 0;
  std::array<std::array<const Shape*, 4>, 4> small_shapes_{};     // By lives and ports.
  std::map<std::vector<Port>, const Orientation*> orientations_;  // By list of symmetries.
  std::mt19937_64 random_;  // It runs on after clear(), so no later shape has an old label.
  ShapeSpeller speller_;
  Tracing spelled_, edited_;
  std::vector<Port> symmetries_, orbits_;
};

}  // namespace sprouts::plane
