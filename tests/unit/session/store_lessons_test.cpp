#include "master/training/store_lessons.h"

#include <doctest/doctest.h>

#include "master/session/session.h"
#include "master/store/stored_model.h"
#include "tests/support/test_paths.h"

namespace sprouts {

TEST_CASE("a store teaches its facts at once, and a new proof once the search has paid for it") {
  constexpr std::size_t kBytes = std::size_t{128} << 20;
  constexpr std::uint64_t kAmple = 1'000'000;
  const test::TempFolder folder;
  SessionOptions options;
  options.db = folder.path() / "db";
  options.threads = 1;
  options.memory_bytes = 2 * kBytes;
  Session(options).solve({"0*17"});
  Store store(*options.db, {});
  Learner learner(blank_model(), Play::kNormal, kBytes, 1, Learner::Trials::kWithSamples);
  const auto loss = [&] { return learner.improve({.largest_start = 17, .draws = 1}).loss; };
  REQUIRE(loss() == 0);

  StoreLessons lessons({.store = &store, .has_old_facts = true}, *blank_model(), Play::kNormal,
                       kBytes);
  lessons.teach(learner, 0);
  CHECK(loss() > 0);
  CHECK(lessons.proofs_taught() == 0);
  lessons.teach(learner, kAmple);
  CHECK(lessons.proofs_taught() == 1);
  lessons.teach(learner, 2 * kAmple);
  CHECK(lessons.proofs_taught() == 1);

  StoreLessons known({&store}, *shipped_model(), Play::kNormal, kBytes);
  StoreLessons cramped({&store}, *blank_model(), Play::kNormal, std::size_t{32} << 10);
  for (StoreLessons* other : {&known, &cramped}) {
    other->teach(learner, kAmple);
    CHECK(other->proofs_taught() == 0);
  }

  // A later run walks no proof that the store's model, or one that it came from, has studied.
  const auto walks = [&](const Model& model) {
    StoreLessons later({.store = &store, .holds_model = true, .keeps_model = true}, model,
                       Play::kNormal, kBytes);
    later.teach(learner, kAmple);
    return later.proofs_taught();
  };
  const auto draft = shipped_model()->normal->draft();
  ++draft->draws;
  CHECK(walks(*with_network(*shipped_model(), Play::kNormal, *draft)) == 0);
  const SharedModel blank = descendant_of(blank_model(), store, {});
  CHECK(walks(*blank) == 1);
  CHECK(walks(*blank) == 0);
  CHECK(walks(*descendant_of(with_network(*blank, Play::kNormal, *draft), store, {})) == 1);
}

}  // namespace sprouts
