#include "common/game/plane/shape_speller.h"

#include <algorithm>
#include <compare>
#include <numeric>
#include <utility>

namespace sprouts::plane {
namespace {

using Marks = std::span<const std::uint16_t>;

constexpr std::size_t kMaxSymmetries = 128;

std::strong_ordering compare(Marks left, Marks right) {
  if (left.size() != right.size()) return left.size() <=> right.size();
  return std::lexicographical_compare_three_way(left.begin(), left.end(), right.begin(),
                                                right.end());
}

std::size_t wrap(std::size_t index, std::size_t size) {
  return index < size ? index : index - size;
}

std::strong_ordering compare_rotations(Marks marks, std::size_t left, std::size_t right) {
  for (std::size_t i = 0; i < marks.size(); ++i) {
    const auto order = marks[wrap(left + i, marks.size())] <=> marks[wrap(right + i, marks.size())];
    if (std::is_neq(order)) return order;
  }
  return std::strong_ordering::equal;
}

// The first, if several are equal.
std::size_t least_rotation(Marks marks) {
  // Nearly every boundary fits one word, at four bits a mark, and then rotations compare at once.
  constexpr std::size_t kMostInWord = 16 - kPort;
  std::size_t least = 0;
  if (marks.size() > kMostInWord) {
    for (std::size_t start = 1; start < marks.size(); ++start) {
      if (std::is_lt(compare_rotations(marks, start, least))) least = start;
    }
    return least;
  }
  std::uint64_t word = 0;
  for (const std::uint64_t mark : marks) word = word << 4 | mark;
  const std::uint64_t mask = (std::uint64_t{1} << 4 * marks.size()) - 1;
  std::uint64_t least_word = word << 4;  // With its start in the last four bits.
  for (std::size_t start = 1; start < marks.size(); ++start) {
    word = (word << 4 & mask) | marks[start - 1];
    least_word = std::min(least_word, word << 4 | start);
  }
  return least_word % 16;
}

std::size_t count_ports(Marks marks) {
  return static_cast<std::size_t>(std::ranges::count(marks, kPort));
}

void join_orbits(std::vector<Port>& orbits, std::size_t left, std::size_t right) {
  const Port kept = std::min(orbits[left], orbits[right]);
  const Port gone = std::max(orbits[left], orbits[right]);
  if (kept != gone) std::ranges::replace(orbits, gone, kept);
}

}  // namespace

void ShapeSpeller::Spelling::list_sources(std::vector<Port>& sources) const {
  sources.clear();
  for (const Run run : runs) {
    for (std::size_t i = run.begin; i < run.begin + run.size; ++i) {
      if (marks[i] == kPort) sources.push_back(corners[i] - kFirstLabel);
    }
  }
}

// Writes it simplified at `begin` in both spellings, and returns its size there.
std::size_t ShapeSpeller::mark_boundary(std::span<const Corner> boundary, std::size_t begin) {
  Corner* corners = &spellings_[0].corners[begin];
  corners[0] = boundary[0];
  std::size_t size = 1;
  for (const Corner corner : boundary.subspan(1)) {
    const bool closes = (corner >= kFirstLabel) & (corners[size - 1] == corner);
    size += closes ? 0 : 1;
    corners[size - 1] = closes ? Corner{kOneLife} : corner;
  }
  if (size > 1 && corners[0] == corners[size - 1] && corners[0] >= kFirstLabel) {
    --size;
    corners[0] = kOneLife;
  }
  if (size == 2 && corners[0] == kOneLife && corners[1] == kOneLife) {
    size = 1;
    corners[0] = kTwoLives;
  }

  std::uint16_t* marks = &spellings_[0].marks[begin];
  std::uint16_t* mirrored = &spellings_[1].marks[begin];
  std::uint64_t labels = 0;  // Those met so far, modulo 64.
  for (std::size_t i = 0; i < size; ++i) {
    const Corner corner = corners[i];
    spellings_[1].corners[begin + size - 1 - i] = corner;
    marks[i] = mirrored[size - 1 - i] = std::min<Corner>(corner, kPort);
    const std::uint64_t label = std::uint64_t{corner >= kFirstLabel} << corner % 64;
    if ((std::exchange(labels, labels | label) & label) == 0) continue;
    const auto other = static_cast<std::size_t>(std::find(corners, corners + i, corner) - corners);
    if (other == i) continue;
    marks[other] = mirrored[size - 1 - i] = static_cast<std::uint16_t>(kPort + i - other);
    marks[i] = mirrored[size - 1 - other] = static_cast<std::uint16_t>(kPort + size - (i - other));
  }
  return size;
}

void ShapeSpeller::Spelling::add_least_rotation(Run run) {
  const std::size_t least = least_rotation(marks_of(run));
  if (least != 0) {
    // What follows the run is free, and a copy there spares a rotation its branches.
    for (std::uint16_t* items : {&marks[run.begin], &corners[run.begin]}) {
      for (std::size_t i = 0; i < run.size; ++i) {
        items[run.size + i] = items[i];
        items[i] = items[least + i];
      }
    }
  }
  std::size_t place = runs.size();
  runs.push_back(run);
  for (; place > 0 && std::is_lt(compare(marks_of(run), marks_of(runs[place - 1]))); --place)
    runs[place] = runs[place - 1];
  runs[place] = run;
}

void ShapeSpeller::spell(const Tracing& tracing) {
  const std::size_t room = 2 * tracing.corners().size();
  for (Spelling& spelling : spellings_) {
    spelling.runs.clear();
    if (spelling.marks.size() >= room) continue;
    spelling.marks.resize(room);
    spelling.corners.resize(room);
  }
  std::size_t end = 0;
  for (std::size_t index = 0; index < tracing.boundary_count(); ++index) {
    const Spelling::Run run{end, mark_boundary(tracing.boundary(index), end)};
    for (Spelling& spelling : spellings_) spelling.add_least_rotation(run);
    end += run.size;
  }

  auto order = std::strong_ordering::equal;
  for (std::size_t i = 0; i < spellings_[0].runs.size() && std::is_eq(order); ++i) {
    order = compare(spellings_[0].marks_of(spellings_[0].runs[i]),
                    spellings_[1].marks_of(spellings_[1].runs[i]));
  }
  least_ = std::is_gt(order) ? 1 : 0;
  mirror_symmetric_ = std::is_eq(order);
  spellings_[least_].list_sources(sources_);
  write_code(end);
}

void ShapeSpeller::write_code(std::size_t corners) {
  const Spelling& spelling = spellings_[least_];
  code_size_ = corners / 2 + 1;
  if (code_.size() < code_size_) code_.resize(code_size_);
  char* code = code_.data();
  std::size_t written = 0;
  unsigned low_half = 0;
  for (const Spelling::Run run : spelling.runs) {
    const Marks marks = spelling.marks_of(run);
    for (std::size_t i = 0; i < run.size; ++i, ++written) {
      const unsigned pair = i + marks[i] - kPort < run.size ? kPairOpens : kPairCloses;
      const unsigned token =
          (marks[i] > kPort ? pair : marks[i]) | (i + 1 == run.size ? kEndsBoundary : 0);
      code[written / 2] = static_cast<char>(low_half | token << (written % 2 * 4));
      low_half = written % 2 == 0 ? token : 0;
    }
  }
  code[written / 2] = static_cast<char>(low_half);
}

void ShapeSpeller::find_symmetries(std::vector<Port>& symmetries, std::vector<Port>& orbits) const {
  const Spelling& spelling = spellings_[least_];
  const std::size_t ports = sources_.size();
  orbits.resize(ports);
  std::iota(orbits.begin(), orbits.end(), Port{0});
  symmetries = orbits;
  if (ports < 2) return;

  // Each boundary in turn may trade places with an equal later one, and turn by its period.
  std::size_t first = 0;
  for (std::size_t index = 0; index < spelling.runs.size(); ++index) {
    const Marks marks = spelling.marks_of(spelling.runs[index]);
    const std::size_t own = count_ports(marks);
    if (own == 0) continue;
    std::size_t period = 1;
    while (period < marks.size() && std::is_neq(compare_rotations(marks, 0, period))) ++period;
    const std::size_t step = count_ports(marks.first(period));
    std::size_t equals = 1;
    while (index + equals < spelling.runs.size() &&
           std::is_eq(compare(marks, spelling.marks_of(spelling.runs[index + equals])))) {
      ++equals;
    }
    for (std::size_t i = step; i < own * equals; ++i) {
      join_orbits(orbits, first + i, first + i % step);
    }

    const std::size_t listed = symmetries.size();
    const std::size_t choices = equals * own / step;
    for (std::size_t choice = 1; choice < choices && listed / ports * choices <= kMaxSymmetries;
         ++choice) {
      for (std::size_t from = 0; from < listed; from += ports) {
        symmetries.resize(symmetries.size() + ports);
        Port* order = &symmetries[symmetries.size() - ports];
        std::copy_n(&symmetries[from], ports, order);
        Port* block = order + first;
        if (choice % equals != 0)
          std::swap_ranges(block, block + own, block + choice % equals * own);
        std::rotate(block, block + choice / equals * step, block + own);
      }
    }
    first += own;
  }

  if (!mirror_symmetric_) return;
  std::vector<Port> mirror;
  spellings_[1].list_sources(mirror);
  for (std::size_t i = 0; i < ports; ++i) {
    mirror[i] = static_cast<Port>(std::ranges::find(sources_, mirror[i]) - sources_.begin());
    join_orbits(orbits, i, mirror[i]);
  }
  const std::size_t listed = symmetries.size();
  for (std::size_t from = 0; from < listed; from += ports) {
    if (std::equal(mirror.begin(), mirror.end(), &symmetries[from])) return;
  }
  for (std::size_t i = 0; i < listed; ++i) symmetries.push_back(mirror[symmetries[i]]);
}

}  // namespace sprouts::plane
