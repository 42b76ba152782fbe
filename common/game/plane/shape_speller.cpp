#include "common/game/plane/shape_speller.h"

#include <algorithm>
#include <compare>
#include <numeric>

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

void ShapeSpeller::mark_boundary(std::span<const Corner> boundary) {
  corners_.clear();
  for (const Corner corner : boundary) {
    if (corner >= kFirstLabel && !corners_.empty() && corners_.back() == corner) {
      corners_.back() = kOneLife;
    } else {
      corners_.push_back(corner);
    }
  }
  if (corners_.size() > 1 && corners_.front() >= kFirstLabel &&
      corners_.front() == corners_.back()) {
    corners_.pop_back();
    corners_.front() = kOneLife;
  }
  if (corners_.size() == 2 && corners_[0] == kOneLife && corners_[1] == kOneLife) {
    corners_.assign(1, kTwoLives);
  }

  const std::size_t size = corners_.size();
  marks_.resize(size);
  for (std::size_t i = 0; i < size; ++i) {
    marks_[i] = std::min<Corner>(corners_[i], kPort);
    if (corners_[i] < kFirstLabel) continue;
    for (std::size_t other = 0; other < i; ++other) {
      if (corners_[other] != corners_[i]) continue;
      marks_[other] = static_cast<std::uint16_t>(kPort + i - other);
      marks_[i] = static_cast<std::uint16_t>(kPort + size - (i - other));
    }
  }
}

void ShapeSpeller::add_least_rotation(Spelling& spelling) const {
  const std::size_t size = marks_.size();
  std::size_t least = 0;
  for (std::size_t start = 1; start < size; ++start) {
    if (std::is_lt(compare_rotations(marks_, start, least))) least = start;
  }
  const Spelling::Run run{spelling.marks.size(), size};
  for (std::size_t i = 0; i < size; ++i) {
    spelling.marks.push_back(marks_[wrap(least + i, size)]);
    spelling.corners.push_back(corners_[wrap(least + i, size)]);
  }
  auto place = spelling.runs.end();
  while (place != spelling.runs.begin() &&
         std::is_lt(compare(spelling.marks_of(run), spelling.marks_of(place[-1])))) {
    --place;
  }
  spelling.runs.insert(place, run);
}

void ShapeSpeller::spell(const Outline& outline) {
  for (Spelling& spelling : spellings_) {
    spelling.marks.clear();
    spelling.corners.clear();
    spelling.runs.clear();
  }
  for (std::size_t index = 0; index < outline.boundary_count(); ++index) {
    mark_boundary(outline.boundary(index));
    add_least_rotation(spellings_[0]);
    std::ranges::reverse(corners_);
    std::ranges::reverse(marks_);
    for (std::uint16_t& mark : marks_) {
      if (mark > kPort) mark = static_cast<std::uint16_t>(kPort + marks_.size() - (mark - kPort));
    }
    add_least_rotation(spellings_[1]);
  }

  auto order = std::strong_ordering::equal;
  for (std::size_t i = 0; i < spellings_[0].runs.size() && std::is_eq(order); ++i) {
    order = compare(spellings_[0].marks_of(spellings_[0].runs[i]),
                    spellings_[1].marks_of(spellings_[1].runs[i]));
  }
  least_ = std::is_gt(order) ? 1 : 0;
  mirror_symmetric_ = std::is_eq(order);
  spellings_[least_].list_sources(sources_);
  write_code();
}

void ShapeSpeller::write_code() {
  const Spelling& spelling = spellings_[least_];
  code_.assign(spelling.marks.size() / 2 + 1, '\0');
  std::size_t written = 0;
  for (const Spelling::Run run : spelling.runs) {
    for (std::size_t i = 0; i < run.size; ++i, ++written) {
      unsigned token = spelling.marks[run.begin + i];
      if (token > kPort) token = i + (token - kPort) < run.size ? kPairOpens : kPairCloses;
      if (i + 1 == run.size) token |= kEndsBoundary;
      code_[written / 2] = static_cast<char>(code_[written / 2] | token << (written % 2 * 4));
    }
  }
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
