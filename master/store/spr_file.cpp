#include "master/store/spr_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "common/base/quantities.h"
#include "common/base/text.h"
#include "common/game/position_list.h"
#include "common/io/line_reader.h"
#include "master/store/store_pages.h"

namespace sprouts {
namespace {

constexpr std::string_view kNormalHeader = "[Positions+Nimber]";
constexpr std::string_view kMisereHeader = "[WinLoss_Misere:Losing_Position]";
constexpr std::string_view kLossesHeader = "[WinLoss:Losing_Position]";
constexpr std::string_view kBlanks = " \t";
constexpr std::uint64_t kMostFalseLines = 20;

// What the lines under a header hold.
struct Section {
  Play play;
  bool has_nimbers;  // Otherwise each position loses.
};

Section read_header(const Cell& cell) {
  const std::string text = lower_case(cell.text);
  if (text == lower_case(kNormalHeader)) return {Play::kNormal, true};
  if (text == lower_case(kLossesHeader)) return {Play::kNormal, false};
  if (text == lower_case(kMisereHeader)) return {Play::kMisere, false};
  refuse_text(
      cell.place,
      fmt::format(
          "expected the header {}, {} or {}, but found {}{}", kNormalHeader, kLossesHeader,
          kMisereHeader, in_quotes(cell.text.substr(0, 40)),
          cell.text.starts_with('[') ? "" : "; add the header, or delete any title row above it"));
}

// Takes the last cell off the line, or else the last word.
Nimber take_nimber(std::vector<Cell>& cells) {
  if (cells.size() == 1) {
    Cell& line = cells.front();
    const std::size_t gap = line.text.find_last_of(kBlanks);
    if (gap == std::string_view::npos) {
      read_listed_position(line, true);
      refuse_text(line.from(line.text.size()).place,
                  "expected a space and a nimber after the position");
    }
    const Cell word = line.from(gap + 1);
    line.text = line.text.substr(0, gap);
    cells.push_back(word);
  }
  const std::string_view word = cells.back().text;
  const std::optional<Nimber> nimber = whole_number<Nimber>(word);
  if (cells.size() > 2 || !nimber) {
    read_listed_position(cells.front(), true);
    if (cells.size() > 2)
      refuse_text(cells[2].place,
                  "expected two columns, a position and its nimber, but here is a third");
    refuse_text(cells.back().place, in_quotes(word) + " is not a nimber from 0 to 255");
  }
  cells.pop_back();
  return *nimber;
}

// Two equal lands cancel in normal play, and misère play has one land at most.
void cancel_pairs(std::vector<Key>& lands) {
  std::ranges::sort(lands);
  for (auto pair = lands.begin(); (pair = std::adjacent_find(pair, lands.end())) != lands.end();) {
    pair = lands.erase(pair, pair + 2);
  }
}

// Returns false if the value is plainly false.
bool add_value(Sum sum, Nimber nimber, SprContent& content) {
  cancel_pairs(sum.lands);
  const auto rest = static_cast<Nimber>(nimber ^ sum.heap);
  if (sum.lands.empty()) {
    ++(rest == 0 ? content.confirmed : content.refuted);
    return rest == 0;
  }
  if (sum.lands.size() == 1 && rest < kNimberLimit) {
    content.hints.add(sum.lands.front() + static_cast<char>(rest));
    return true;
  }
  // A nimber is at most the length of the longest game, and each move costs a life.
  const bool impossible = sum.lands.size() == 1 && rest > lives_of(sum.lands.front());
  ++(impossible ? content.refuted : content.unusable);
  return !impossible;
}

// Leaves out the value, since an exported hint may have been false, and what GLOP's form lacks.
std::size_t hash_of_position(std::string_view line) {
  line = line.substr(0, line.find_first_of(" \n"));
  if (line.ends_with("@0")) line.remove_suffix(2);
  return std::hash<std::string_view>()(line);
}

// Of every line, the header too, or of a fair sample if they are many.
std::set<std::size_t> position_hashes(const std::string& path, const RecordProgress& progress) {
  constexpr std::size_t kMostHashes = 1 << 16;
  std::set<std::size_t> hashes;
  std::uint64_t lines = 0;
  for (LineReader reader(path, LineReader::Comments::kKeep); reader.next();) {
    const std::size_t hash = hash_of_position(reader.text());
    if (hashes.size() < kMostHashes || hash < *hashes.rbegin()) hashes.insert(hash);
    if (hashes.size() > kMostHashes) hashes.erase(*hashes.rbegin());
    if (++lines % kPageSize == 0) progress(lines);
  }
  return hashes;
}

}  // namespace

SprContent read_spr(const std::string& path, Games& games,
                    const std::function<void(const std::string&)>& warn,
                    const RecordProgress& progress) {
  SprContent content;
  std::optional<Section> section;
  for (LineReader reader(path); reader.next();) {
    const TextPlace place = reader.place();
    std::vector<Cell> cells = cells_of({reader.text(), place});
    if (cells.empty()) continue;
    // Files that were joined have a header more than once.
    if (!section || cells.front().text.starts_with('[')) {
      section = read_header(cells.front());
      continue;
    }
    const Nimber nimber = section->has_nimbers ? take_nimber(cells) : 0;
    // GLOP writes no `@` for a land that has used up its handles.
    const Position position =
        read_listed_position(cells.front(), /*off_plane=*/section->play == Play::kNormal);
    if (cells.size() > 1)
      refuse_text(cells[1].place, "under this header a line has one column, a position that loses");
    Sum sum;
    try {
      sum = games.encode(position, section->play);
    } catch (const Failure& failure) {
      if (failure.code() != ExitCode::kBadInput) throw;
      refuse_text(place, failure.what());
    }
    if (++content.values % kPageSize == 0) progress(content.values);
    if (!add_value(std::move(sum), nimber, content) && content.refuted <= kMostFalseLines) {
      warn("an imported value is false: line " + std::to_string(place.line) + ", " +
           in_quotes(reader.text()));
    }
  }
  if (!section) {
    throw Failure(ExitCode::kBadInput,
                  printable(path) + ": line 1: the file is empty, and lacks even the header " +
                      std::string(kNormalHeader));
  }
  return content;
}

HintTally import_hints(SprContent& content, Store& store, const RecordProgress& progress) {
  HintTally tally{.confirmed = content.confirmed, .refuted = content.refuted};
  std::uint64_t done = 0;
  for (std::vector<std::string> items; !(items = content.hints.take(kPageSize)).empty();) {
    std::vector<Hint> hints;
    hints.reserve(items.size());
    for (const std::string& item : items) {
      hints.push_back({item.substr(0, item.size() - 1), static_cast<Nimber>(item.back())});
    }
    tally += store.put_hints(hints);
    progress(done += hints.size());
  }
  store.sync();
  return tally;
}

SprCounts write_spr(const Store& store, Games& games, const SprSelection& selection,
                    const std::function<void(std::string_view)>& write,
                    const RecordProgress& progress) {
  const bool misere = selection.play == Play::kMisere;
  std::vector variants{misere ? Variant::kMisere : Variant::kPlane};
  if (!misere && selection.surfaces) variants.push_back(Variant::kSurface);
  const auto write_line = [&](KeyView land, Nimber nimber, std::uint64_t& count) {
    if (misere && nimber != 0) return;
    std::string text = to_text(games.decode(land));
    if (!selection.surfaces && text.find('@') != std::string::npos) return;
    if (selection.glop && text.ends_with("@0")) text.resize(text.size() - 2);
    write(misere ? text + '\n' : text + ' ' + std::to_string(nimber) + '\n');
    ++count;
  };

  write(std::string(misere ? kMisereHeader : kNormalHeader) + '\n');
  SprCounts counts;
  std::uint64_t done = 0;
  for_each_page(store, &Store::scan_facts, variants, [&](const std::vector<Fact>& page) {
    for (const Fact& fact : page) {
      if (fact.knowledge.exact()) write_line(fact.land, fact.knowledge.least(), counts.facts);
    }
    progress(done += page.size());
  });
  if (!selection.hints) return counts;
  for_each_page(store, &Store::scan_hints, variants, [&](const std::vector<Hint>& page) {
    for (const Hint& hint : page) write_line(hint.land, hint.nimber, counts.hints);
    progress(done += page.size());
  });
  return counts;
}

Replacement spr_replacement(const Store& store, Games& games, SprSelection selection,
                            RecordProgress progress) {
  selection.surfaces = true;
  const bool misere = selection.play == Play::kMisere;
  return {misere ? "an export of this store's misere losses" : "an export of this store's nimbers",
          [=, &store, &games, progress = std::move(progress)](const EarlierFile& file) {
            if (file.line(0) != (misere ? kMisereHeader : kNormalHeader)) return false;
            std::set<std::size_t> missing = position_hashes(file.path, progress);
            const auto strike = [&](std::string_view line) {
              missing.erase(hash_of_position(line));
            };
            write_spr(store, games, selection, strike, progress);
            return missing.empty();
          }};
}

}  // namespace sprouts
