#include "common/game/plane/shape_catalog.h"

#include <algorithm>

#include "common/game/plane/scramble.h"

namespace sprouts::plane {
namespace {

constexpr std::size_t kFirstSlots = 1024;
constexpr std::size_t kCodePadding = 16;

std::uint64_t hash_of(std::string_view code) {
  std::uint64_t hash = 1;
  for (const char byte : code) hash = scramble(hash + static_cast<std::uint8_t>(byte));
  return scramble(hash);
}

// A short code is its own tag, which no other code has: only its last byte can be zero.
constexpr std::size_t kShortCode = 7;
std::uint64_t tag_of_code(std::string_view code) {
  if (code.size() > kShortCode) return hash_of(code) | std::uint64_t{1} << 63;
  std::uint64_t tag = 0;
  for (const char byte : code) tag = tag << 8 | static_cast<std::uint8_t>(byte);
  return tag;
}

void measure(const Tracing& tracing, Shape& shape) {
  ShapeTraits& traits = shape.traits;
  const auto corners = static_cast<float>(tracing.corners().size());
  traits.boundaries = static_cast<std::uint16_t>(tracing.boundary_count());
  traits.two_life_spots = static_cast<std::uint16_t>(std::ranges::count(tracing.corners(), 1));
  for (const Corner corner : tracing.corners()) {
    if (corner >= kFirstLabel + shape.ports) ++traits.pairs;
  }
  traits.pairs /= 2;
  shape.lives =
      static_cast<std::uint16_t>(tracing.corners().size() + traits.two_life_spots - traits.pairs);

  const auto divisions = static_cast<float>(1U << std::min<int>(traits.boundaries, 20)) / 2;
  float merges = 0;
  float cuts = traits.two_life_spots - traits.pairs;
  for (std::size_t index = 0; index < tracing.boundary_count(); ++index) {
    const auto size = static_cast<float>(tracing.boundary(index).size());
    merges += size * (corners - size) / 2;
    cuts += size * (size - 1) / 2;
  }
  traits.moves = merges + cuts * divisions;
  traits.moves_per_zero = (cuts + 1) * divisions;
}

}  // namespace

void ShapeCatalog::clear() {
  arena_.clear();
  orientations_.clear();
  slots_ = std::vector<Slot>(kFirstSlots);
  count_ = 0;
  make_small_shapes();
}

// With at most three lives, any move leaves the other spot beside the new one, so the order of the
// spots and their boundaries do not matter. With fewer than two there is no move.
void ShapeCatalog::make_small_shapes() {
  for (Port lives = 2; lives <= 3; ++lives) {
    for (Port ports = 0; ports <= lives; ++ports) {
      edited_.clear();
      if (lives - ports >= 2) edited_.add(kTwoLives);
      if ((lives - ports) % 2 == 1) edited_.add(kOneLife);
      for (Port port = 0; port < ports; ++port) edited_.add(kFirstLabel + port);
      edited_.end_boundary();
      speller_.spell(edited_);
      Shape& shape = intern_spelled();
      shape.bare = small_shapes_[lives][ports] = &shape;
    }
  }
}

inline ShapeCatalog::Slot& ShapeCatalog::slot_of(std::string_view code, std::uint64_t tag) {
  for (std::size_t index = scramble(tag);; ++index) {
    Slot& slot = slots_[index & (slots_.size() - 1)];
    if (slot.tag == tag ? code.size() <= kShortCode || slot.shape->code_view() == code
                        : slot.shape == nullptr)
      return slot;
  }
}

Shape& ShapeCatalog::intern_spelled() {
  const std::string_view code = speller_.code();
  const std::uint64_t tag = tag_of_code(code);
  Slot& slot = slot_of(code, tag);
  if (slot.shape != nullptr) return *slot.shape;

  assert(static_cast<std::uint8_t>(code.back()) < 16);
  Shape& shape = *arena_.make<Shape>(1);
  slot = {tag, &shape};
  const std::uint64_t hash = shape.hash = hash_of(code);
  char* bytes = arena_.make<char>(std::max(code.size(), kCodePadding));
  std::ranges::copy(code, bytes);
  shape.code = bytes;
  shape.code_size = static_cast<std::uint32_t>(code.size());
  shape.ports = static_cast<Port>(speller_.sources().size());

  speller_.find_symmetries(symmetries_, orbits_);
  auto* colours = arena_.make<std::uint32_t>(padded(shape.ports));
  for (Port port = 0; port < shape.ports; ++port) {
    colours[port] = static_cast<std::uint32_t>(scramble(hash + orbits_[port]));
  }
  shape.port_colours = colours;
  shape.symmetries = arena_.copy(symmetries_).data();
  if (shape.ports > 0) {
    shape.symmetry_count = static_cast<std::uint16_t>(symmetries_.size() / shape.ports);
  }
  label(shape);
  if (shape.ports <= kPortStride) shape.orientations = orientations_for(shape.ports);
  shape.without_port = arena_.make<Reshape>(shape.ports);
  shape.sealed_port = arena_.make<Reshape>(shape.ports);
  spelled_.read(code);
  measure(spelled_, shape);
  shape.bare = shape.lives > 3 ? &shape : small_shapes_[shape.lives][shape.ports];

  if (++count_ * 2 > slots_.size()) {
    std::vector<Slot> old(slots_.size() * 2);
    old.swap(slots_);
    for (const Slot& moved : old) {
      if (moved.shape != nullptr) slot_of(moved.shape->code_view(), moved.tag) = moved;
    }
  }
  return shape;
}

void ShapeCatalog::label(Shape& shape) {
  shape.label = random_();
  auto* labels = arena_.make<std::uint64_t>(padded(shape.ports));
  std::generate_n(labels, shape.ports, std::ref(random_));
  for (std::size_t first = 0; first < symmetries_.size(); first += shape.ports) {
    std::size_t moved = 0;
    Port last = 0;
    for (Port port = 0; port < shape.ports; ++port) {
      if (symmetries_[first + port] == port) continue;
      ++moved;
      last = port;
    }
    if (moved != 2) continue;
    const std::uint64_t merged = labels[last];
    const std::uint64_t kept = labels[symmetries_[first + last]];
    std::replace(labels, labels + shape.ports, merged, kept);
  }
  shape.port_labels = labels;
}

// An index holds two bits for each port: how many of the four have a lower rank.
const Orientation* ShapeCatalog::orientations_for(Port ports) {
  const Orientation*& known = orientations_[symmetries_];
  if (known != nullptr) return known;
  auto* table = arena_.make<Orientation>(256);
  for (unsigned ranks = 0; ranks < 256; ++ranks) {
    unsigned least = ~0U;
    for (std::size_t first = 0; first == 0 || first < symmetries_.size();
         first += std::max<Port>(ports, 1)) {
      unsigned spelled = 0;
      unsigned order = 0;
      for (unsigned place = 0; place < kPortStride; ++place) {
        const unsigned port = place < ports ? symmetries_[first + place] : place;
        spelled = spelled << 2 | (ranks >> 2 * port & 3);
        order |= port << 2 * place;
      }
      if (spelled == least) table[ranks].tied = true;
      if (spelled < least) table[ranks] = {static_cast<std::uint8_t>(order), false};
      least = std::min(least, spelled);
    }
  }
  return known = table;
}

const Shape& ShapeCatalog::intern(const Tracing& tracing) {
  speller_.spell(tracing);
  return intern_spelled();
}

const std::int16_t* ShapeCatalog::keep_sources(const std::vector<Port>& sources) {
  const auto size = static_cast<std::size_t>(padded(static_cast<int>(sources.size())));
  auto* kept = arena_.make<std::int16_t>(size);
  std::fill(std::ranges::copy(sources, kept).out, kept + size, -1);
  return kept;
}

const Shape& ShapeCatalog::from_code(std::string_view code) {
  if (const Shape* known = slot_of(code, tag_of_code(code)).shape) return *known;
  edited_.read(code);
  const Shape& shape = intern(edited_);
  if (shape.code_view() != code) refuse_malformed_key();
  return shape;
}

Reshape ShapeCatalog::replace_port(const Shape& shape, Port port, bool keep_spot) {
  spelled_.read(shape.code_view());
  edited_.clear();
  for (std::size_t index = 0; index < spelled_.boundary_count(); ++index) {
    for (const Corner corner : spelled_.boundary(index)) {
      if (corner != kFirstLabel + port) {
        edited_.add(corner);
      } else if (keep_spot) {
        edited_.add(kOneLife);
      }
    }
    edited_.end_boundary();
  }
  const Shape* result = &intern(edited_);
  return {result, keep_sources(sources())};
}

}  // namespace sprouts::plane
