#include "master/family/periods.h"

#include <algorithm>
#include <map>

namespace sprouts {
namespace {

// An exception needs its place and its value, and should be rare.
constexpr std::size_t kCostOfException = 3;

struct PlacedValue {
  std::size_t member;
  int place;  // The parameter's value.
  int value;
};

// The known members that differ only in one parameter, in its order.
using Line = std::vector<PlacedValue>;

std::vector<Line> lines_along(const Family& family, std::size_t parameter) {
  std::map<std::vector<int>, Line> by_others;
  for (std::size_t index = 0; index < family.members.size(); ++index) {
    const std::optional<int> value = family.value_of(family.members[index]);
    if (!value) continue;
    std::vector<int> others = family.members[index].parameters;
    const int place = std::exchange(others[parameter], 0);
    by_others[others].push_back({index, place, *value});
  }
  std::vector<Line> lines;
  for (auto& [others, line] : by_others) lines.push_back(std::move(line));
  return lines;
}

// Of equally common values the latest, since patterns settle as positions grow.
int usual_value(const Line& points) {
  std::map<int, int> counts;
  int usual = points.front().value;
  for (const PlacedValue& point : points) {
    const int count = ++counts[point.value];
    if (count >= counts[usual]) usual = point.value;
  }
  return usual;
}

// The values that one must list to give all of them by this period. Nothing if too few repeat.
std::optional<std::size_t> cost_of(Period& period, std::span<const Line> lines) {
  std::size_t early = 0;
  std::size_t classes = 0;
  std::size_t compared = 0;
  for (const Line& line : lines) {
    std::map<int, Line> by_remainder;
    for (const PlacedValue& point : line) {
      early += point.place < period.from ? 1 : 0;
      if (point.place >= period.from) by_remainder[point.place % period.length].push_back(point);
    }
    classes += by_remainder.size();
    for (const auto& [remainder, points] : by_remainder) {
      const int usual = usual_value(points);
      for (const PlacedValue& point : points) {
        if (point.value != usual) period.exceptions.push_back({point.member, usual});
      }
      compared += points.size() - 1;
    }
  }
  // A few members may be open, and one repeat of a single value is no pattern.
  if (4 * compared < 3 * classes || compared < 2 * lines.size()) return std::nullopt;
  return early + classes + kCostOfException * period.exceptions.size();
}

}  // namespace

Period period_along(const Family& family, std::size_t parameter) {
  const std::vector<Line> lines = lines_along(family, parameter);
  const std::vector<int>& places = family.parameters[parameter].values;
  std::size_t known = 0;
  for (const Line& line : lines) known += line.size();
  Period best;
  std::size_t least = known;
  std::size_t early = 0;
  // Longer periods and later beginnings are beyond what any search reaches.
  constexpr int kLongest = 64;
  for (const int from : std::span(places).first(std::min<std::size_t>(places.size(), kLongest))) {
    for (int length = 1; length <= std::min(kLongest, (places.back() - from + 1) / 2); ++length) {
      if (early + static_cast<std::size_t>(length) >= least) break;
      Period period{length, from};
      const std::optional<std::size_t> cost = cost_of(period, lines);
      if (!cost || *cost >= least) continue;
      least = *cost;
      best = std::move(period);
    }
    for (const Line& line : lines) early += std::ranges::count(line, from, &PlacedValue::place);
  }
  std::ranges::sort(best.exceptions, {}, &Period::Exception::member);
  return best;
}

}  // namespace sprouts
