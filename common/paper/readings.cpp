#include "common/paper/readings.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "common/base/failure.h"
#include "common/paper/fitting_lines.h"
#include "common/paper/respelling.h"

namespace sprouts::paper {
namespace {

// The neighbours on the left and on the right of one who arrives at this corner.
std::pair<int, int> neighbours_at(const Face& face, Site site) {
  const Walk& walk = face[site.walk];
  const std::size_t at = site.index;
  return {walk[(at + 1) % walk.size()].vertex, walk[(at + walk.size() - 1) % walk.size()].vertex};
}

// Whether a `!` beside the spot is true of this corner.
bool is_marked_side(const Face& face, Site site) {
  const auto [left, right] = neighbours_at(face, site);
  return left > right;
}

// Whether it takes a `!` to tell this corner from another in the same face.
bool needs_mark(const Face& face, Site site) {
  return is_marked_side(face, site) &&
         sites_of(face, face[site.walk][site.index].vertex).size() == 2;
}

// Chooses among the lines that fit a move, by its list and its marks.
class MoveReader {
 public:
  MoveReader(const Board& board, const WrittenMove& written)
      : board_(board), written_(written), lines_(fitting_lines(board, written)) {}

  std::vector<Reading> read() const {
    const Lines tight = tightest(all());
    const Lines by_ends = chosen_by_ends(tight);
    const Lines obeying = written_.turn_marked
                              ? where(by_ends, [&](Line line) { return is_turned(line, by_ends); })
                              : by_ends;
    std::vector<std::pair<Line, Reading>> found;
    for (const Line line : obeying) {
      found.emplace_back(line, reading_of(line));
      found.back().second.lacks_reach = lacks_reach(line, by_ends);
      found.back().second.lacks_mark = lacks_mark(line, obeying);
    }
    std::ranges::stable_sort(found, {}, [](const auto& one) { return one.second.omissions(); });
    if (found.empty() || found[0].second.omissions() > 0) {
      refuse_record("the '!' after " + spot_name(written_.to) +
                    " has nothing to decide, since the rest leaves no choice of side");
    }
    for (const Line line : tight) {
      if (std::ranges::count(obeying, line) > 0) continue;
      found.emplace_back(line, reading_of(line));
      found.back().second.lacks_reach = lacks_reach(line, tight);
      found.back().second.defies_mark = true;
    }
    std::vector<Reading> readings;
    for (auto& [line, reading] : found) {
      const auto signature = [](const auto& one) -> const auto& { return one.first->signature; };
      if (std::ranges::find(found, line->signature, signature)->first == line)
        readings.push_back(std::move(reading));
    }
    return readings;
  }

 private:
  using Line = const FittingLine*;
  using Lines = std::vector<Line>;

  static Reading reading_of(Line line) { return {line->move, line->board, line->strays}; }

  template <typename Test>
  static Lines where(Lines lines, const Test& test) {
    std::erase_if(lines, [&](Line line) { return !test(line); });
    return lines;
  }

  // A list cuts its spots off from all that they can be cut off from.
  static Lines tightest(const Lines& lines) {
    return where(lines, [&](Line line) {
      return std::ranges::none_of(lines, [&](Line one) { return fits_list_better(*one, *line); });
    });
  }

  Lines all() const {
    Lines lines;
    for (const FittingLine& line : lines_) lines.push_back(&line);
    return lines;
  }

  const Face& face_of(Line line) const { return board_.map().faces[line->move.face]; }

  bool obeys_end_marks(Line line) const {
    return (!written_.from_marked || is_marked_side(face_of(line), line->start)) &&
           (!written_.to_marked || is_marked_side(face_of(line), line->end));
  }

  // For each end, whether the line needs a `!` there that is not written.
  std::pair<bool, bool> missing_marks(Line line) const {
    return {!written_.from_marked && needs_mark(face_of(line), line->start),
            !written_.to_marked && needs_mark(face_of(line), line->end)};
  }
  bool is_literal(Line line) const { return missing_marks(line) == std::pair(false, false); }

  // A mark at an end always holds. The list comes before the silence of the other end, unless the
  // mark would then be for nothing: the writer may have meant either.
  Lines chosen_by_ends(const Lines& tight) const {
    if (!written_.from_marked && !written_.to_marked) return tight;
    const Lines obeying = where(all(), [&](Line line) { return obeys_end_marks(line); });
    if (obeying.empty()) refuse_end_marks();
    const Lines literal = tightest(where(obeying, [&](Line line) { return is_literal(line); }));
    return where(obeying, [&](Line line) {
      if (std::ranges::count(tight, line) > 0) return true;
      const Lines rivals =
          where(tight, [&](Line one) { return one->move.face == line->move.face; });
      return std::ranges::count(literal, line) > 0 && !settled_by_marks(rivals);
    });
  }

  bool settled_by_marks(const Lines& lines) const {
    return std::ranges::any_of(lines, [&](Line line) {
      const auto same_without_marks = [&](Line other) {
        return !obeys_end_marks(other) &&
               same_position(other->board.position(), line->board.position());
      };
      return obeys_end_marks(line) &&
             (is_literal(line) || std::ranges::none_of(lines, same_without_marks));
    });
  }

  [[noreturn]] void refuse_end_marks() const {
    const Line line = &lines_.front();
    for (const auto& [marked, site] :
         {std::pair(written_.from_marked, line->start), std::pair(written_.to_marked, line->end)}) {
      const auto [left, right] = neighbours_at(face_of(line), site);
      if (!marked || left != right) continue;
      refuse_record(
          "the '!' beside " + spot_name(board_.spot_at(line->move.face, site)) +
          " has no side to pick, since that spot does not lie between two different neighbours");
    }
    refuse_record("no such line arrives on the side that its '!' picks");
  }

  // Whether the line is the other of a choice that its ends and its list leave. Lines that part the
  // same spots in two faces may turn the same way, and their signatures then give an order.
  bool is_turned(Line line, const Lines& lines) const {
    return std::ranges::any_of(lines, [&](Line other) {
      if (other->region != line->region || other->signature == line->signature ||
          missing_marks(other) != missing_marks(line))
        return false;
      if (other->backwards != line->backwards) return line->backwards;
      return other->move.face != line->move.face && other->inside == line->inside &&
             other->signature < line->signature;
    });
  }

  bool lacks_reach(Line line, const Lines& lines) const {
    const auto is_smaller = [&](Line other) { return is_smaller_set(other->region, line->region); };
    return !written_.reaches && std::ranges::any_of(lines, is_smaller);
  }

  // The absence of a mark chooses only among lines that part the same spots in the same way.
  bool lacks_mark(Line line, const Lines& lines) const {
    const Lines rivals = where(lines, [&](Line other) {
      return other->region == line->region && other->inside == line->inside;
    });
    const Line preferred = std::ranges::min(rivals, {}, [&](Line rival) {
      return std::tuple(missing_marks(rival), rival->backwards, rival->signature);
    });
    return preferred->signature != line->signature;
  }

  const Board& board_;
  const WrittenMove& written_;
  const std::vector<FittingLine> lines_;
};

// Every text that may stand for the move, the plainest first.
std::vector<WrittenMove> texts_for(const Board& board, const Move& move, const Board& after) {
  WrittenMove written;
  std::tie(written.from, written.to) =
      std::minmax({board.spot_at(move.face, move.from), board.spot_at(move.face, move.to)});
  written.made = board.spots();

  std::vector<Spots> lists(1);
  std::vector<std::optional<int>> reaches(1);
  if (move.splits()) {
    const Spots inside = bystanders(after, static_cast<int>(board.map().faces.size()), written);
    const Spots outside = bystanders(after, move.face, written);
    lists = {without(inside, outside), without(outside, inside)};
    if (std::pair(lists[1].size(), lists[1]) < std::pair(lists[0].size(), lists[0]))
      std::swap(lists[0], lists[1]);
    Spots witnesses = bystanders(board, move.face, written);
    for (int face = 0; face < std::ssize(board.map().faces); ++face) {
      const Spots others = board.live_spots(face);
      if (face != move.face && holds(others, written.from) && holds(others, written.to))
        witnesses = without(witnesses, others);
    }
    if (!witnesses.empty()) reaches.emplace_back(witnesses.front());
  }

  const Face& face = board.map().faces[move.face];
  std::pair marks{needs_mark(face, move.from), needs_mark(face, move.to)};
  if (written.from != board.spot_at(move.face, move.from)) std::swap(marks.first, marks.second);
  std::vector<WrittenMove> texts;
  for (const bool turn_marked : {false, true}) {
    written.turn_marked = turn_marked;
    for (const auto& ends : std::set{std::pair(false, false), marks}) {
      std::tie(written.from_marked, written.to_marked) = ends;
      for (const Spots& list : lists) {
        written.listed = list;
        for (const std::optional<int> reach : reaches) {
          written.reaches = reach;
          texts.push_back(written);
        }
      }
    }
  }
  return texts;
}

}  // namespace

std::vector<Reading> readings_of(const Board& board, const WrittenMove& written) {
  return MoveReader(board, written).read();
}

std::vector<Reading> strict_readings_of(const Board& board, const WrittenMove& written) {
  std::vector<Reading> readings = readings_of(board, written);
  std::erase_if(readings, [](const Reading& reading) { return reading.omissions() > 0; });
  return readings;
}

Spelling spell(const Board& board, const Move& move, bool exactly) {
  const Board after = board.after(move);
  const std::vector<int> signature = after.signature();
  for (const WrittenMove& written : texts_for(board, move, after)) {
    std::vector<Reading> readings;
    try {
      readings = strict_readings_of(board, written);
    } catch (const Failure& failure) {
      if (failure.code() != ExitCode::kBadInput) throw;
      continue;  // A mark of this text has nothing to decide.
    }
    if (readings.size() > 1) continue;
    const Board& result = readings[0].board;
    if (result.signature() == signature ||
        (!exactly && position_text(result) == position_text(after)))
      return {written, std::move(readings[0])};
  }
  throw Failure(ExitCode::kInternal, "a move has no spelling");
}

}  // namespace sprouts::paper
