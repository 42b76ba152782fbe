// The solver's value for every land of the five-spot game, which the separate checker must prove.
// It takes the place of another program's table, which a fresh clone lacks.
#include <doctest/doctest.h>

#include <fstream>
#include <set>

#include "common/checker/check.h"
#include "common/search/searcher.h"
#include "tests/support/sanitized.h"
#include "tests/support/test_paths.h"

namespace sprouts {
namespace {

// With no rule applied, so the certificate needs no lemma. Keys sort by their lives.
std::set<Key> all_lands_below(int spots) {
  Game& game = tree_keeping_game(Variant::kPlane);
  std::vector<Key> open = game.encode(starting_position(spots)).lands;
  std::set<Key> lands(open.begin(), open.end());
  for (ChildList list; !open.empty(); list.clear()) {
    game.list_moves(Key(open.back()), list);
    open.pop_back();
    for (const ChildList::Land& land : list.lands()) {
      if (lands.emplace(list.key(land)).second) open.emplace_back(list.key(land));
    }
  }
  return lands;
}

TEST_CASE("the checker proves the solver's nimber for every land of the five-spot game") {
  const int spots = kSanitized ? 4 : 5;
  const std::set<Key> lands = all_lands_below(spots);
  CHECK(lands.size() > (kSanitized ? 500 : 12'000));
  for (const SearchKind kind : {SearchKind::kDfpn, SearchKind::kAlphaBeta}) {
    SearchTables tables(std::size_t{64} << 20);
    Searcher searcher(tables, {.kind = kind});
    const test::TempFolder folder;
    std::ofstream text(folder.path() / "table");
    text << "sprouts-certificate 1\nclaim 0*" << spots << " nimber 1\n";
    for (const Key& key : lands) {
      const Position position = tree_keeping_game(Variant::kPlane).decode(key);
      const Sum sum = searcher.games().encode(position);
      int nimber = sum.heap;
      for (const Key& land : sum.lands) {
        for (Nimber heap = 0; heap == 0 || !searcher.knowledge().exact(); ++heap) {
          searcher.start({land, heap});
          searcher.finish();
        }
        nimber ^= searcher.knowledge().least();
      }
      text << to_text(position) << ' ' << nimber << '\n';
    }
    text.close();
    checker::Settings settings;
    settings.path = folder.path() / "table";
    CHECK(checker::check(settings).exact_facts == lands.size());
  }
}

}  // namespace
}  // namespace sprouts
