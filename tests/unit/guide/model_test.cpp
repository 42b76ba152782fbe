#include "common/guide/model/model.h"

#include "common/base/failure.h"
#include "common/guide/model/modelled_games.h"
#include "common/io/frame.h"
#include "tests/support/test_paths.h"

namespace sprouts {

// The figures are those of floats. The search works in 16 bits, and keeps a guess in 8.
constexpr double kRounding = 0.1;

// Each fixture keeps only the features of its test's position, so that it is small.
TEST_CASE("a model of version 1 opens, guesses as it did, and is written the same today") {
  const SharedModel model = model_named(test::fixture("model-1.model.xz"));
  CHECK(model->largest_start(Play::kNormal) == 44);
  CHECK(model_hash(*model) == "a549dc980001494f76e8a08eb9ecd067222748db1445489c910de063af59647c");
  ModelledGames games(std::size_t{8} << 20, model);
  const Key land =
      games.encode(read_position("0*7.AB.1a1a.D|0*4.AB.C|0*3.C.D.E|0*5.1E")).lands.at(0);
  CHECK(games.difficulty(land, 1).lose == doctest::Approx(399848).epsilon(kRounding));
  CHECK(games.difficulty(land, 1).chance * 1e5 == doctest::Approx(1.5245).epsilon(kRounding));
}

TEST_CASE("when one network of version 1 learns, the other keeps its guesses and its book") {
  const SharedModel old = model_named(test::fixture("model-1-misere.model.xz"));
  const auto draft = old->normal->draft();
  draft->book = ReplyBook({ReplyBook::entry_of({1ULL << 60, 0}, 45, 3)});
  const SharedModel model = decode_model(encode_model(*with_network(*old, Play::kNormal, *draft)));
  CHECK(model->misere->version() == kModelVersion);
  CHECK(model->normal->book().entries().size() == 1);
  ModelledGames before(std::size_t{8} << 20, old);
  ModelledGames after(std::size_t{8} << 20, model);
  const Key position =
      before.encode(read_position("0*7.AB|0*4.AB+0*5+1"), Play::kMisere).lands.at(0);
  CHECK(after.difficulty(position, 0).lose == before.difficulty(position, 0).lose);
  CHECK(after.difficulty(position, 0).chance == before.difficulty(position, 0).chance);
}

TEST_CASE("a model of version 1 with a misere network guesses as it did") {
  const SharedModel model = model_named(test::fixture("model-1-misere.model.xz"));
  CHECK(model->largest_start(Play::kMisere) == 17);
  CHECK(model_hash(*model) == "419b2d424de0bd03f2dd5eb0e1563c6a1c0f2af7e20fcc3199590e88b7ba7d3a");
  ModelledGames games(std::size_t{8} << 20, model);
  const Key position =
      games.encode(read_position("0*7.AB|0*4.AB+0*5+1"), Play::kMisere).lands.at(0);
  CHECK(games.difficulty(position, 0).lose == doctest::Approx(31368).epsilon(kRounding));
  CHECK(games.difficulty(position, 0).chance * 1e4 == doctest::Approx(3.2275).epsilon(kRounding));
}

TEST_CASE("a model of version 2 opens, guesses as it did, and is written the same today") {
  const SharedModel model = model_named(test::fixture("model-2.model.xz"));
  CHECK(model->largest_start(Play::kNormal) == 56);
  CHECK(model->largest_start(Play::kMisere) == 20);
  CHECK(model_hash(*model) == "789ae7334b76831a221fb2b4fbc341f7645cb6379f806685be64106dc8e8467f");
  ModelledGames games(std::size_t{8} << 20, model);
  const Key land = games.encode(read_position("0*7.AB|0*4.AB.12")).lands.at(0);
  CHECK(games.difficulty(land, 1).lose == doctest::Approx(7168).epsilon(kRounding));
  CHECK(games.difficulty(land, 1).win == doctest::Approx(30720).epsilon(kRounding));
  const Key position =
      games.encode(read_position("0*7.AB|0*4.AB+0*5+1"), Play::kMisere).lands.at(0);
  CHECK(games.difficulty(position, 0).win == doctest::Approx(6000).epsilon(kRounding));
}

TEST_CASE("a book survives the file, and answers only for its own lands within reach") {
  Games games;
  const auto land = [&](int spots) {
    return fingerprint_of(games.encode(starting_position(spots)).lands.at(0));
  };
  const auto network = blank_model()->normal->draft();
  network->book =
      ReplyBook({ReplyBook::entry_of(land(7), 45, 3), ReplyBook::entry_of(land(8), 255, 0)});
  const std::string file = encode_model({network_from(*network), blank_model()->normal});
  const SharedModel model = decode_model(file);
  CHECK(encode_model(*model) == file);
  CHECK(model->misere->book().entries().empty());
  const ReplyBook& book = model->normal->book();
  CHECK(book.find(land(7), 45) == 3);
  CHECK(book.find(land(8), 255) == 0);
  CHECK(!book.find(land(7), 44));
  CHECK(!book.find(land(9), 255));
  CHECK(!book.find({land(7).high ^ 1U << 13, 0}, 255));
}

TEST_CASE("the shipped model is its file, which is sound, and a draft of it loses nothing") {
  const SharedModel file = model_named(SPROUTS_SOURCE_DIR "/common/guide/model/shipped.model");
  for (const Play play : {Play::kNormal, Play::kMisere}) {
    CHECK(file->of(play) == shipped_model()->of(play));
    CHECK(network_from(*file->of(play)->draft(), play) == file->of(play));
  }
}

TEST_CASE("a damaged, foreign or newer model is refused") {
  const std::string file = encode_model(*blank_model());
  std::string flipped = file;
  flipped[100] ^= 1;
  const std::string_view content = unseal({"SPRN", 2}, file).content;
  for (const std::string& bad :
       {flipped, file.substr(0, 1000), std::string(), seal({"SPRC", 1}, content),
        seal({"SPRN", 3}, content), seal({"SPRN", 1}, content), seal({"SPRN", 0}, content),
        seal({"SPRN", 2}, content.substr(2))}) {
    CHECK_THROWS_AS(decode_model(bad), Failure);
  }
}

TEST_CASE("after a change of model, nothing that the old one cached is used") {
  ModelledGames games;
  const Key land = games.encode(read_position("0*12.1a1a")).lands.at(0);
  const float shipped = games.difficulty(land, 0).lose;
  const Key position = games.encode(read_position("0*12.1a1a"), Play::kMisere).lands.at(0);
  const float misere = games.difficulty(position, 0).lose;
  const auto network = shipped_model()->normal->draft();
  network->weights.layers.state = {};
  const auto other =
      std::make_shared<Model>(Model{network_from(*network), network_from(*network, Play::kMisere)});
  games.set_model(other);
  CHECK(games.difficulty(land, 0).lose == ModelledGames(1 << 20, other).difficulty(land, 0).lose);
  CHECK(games.difficulty(land, 0).lose != shipped);
  CHECK(games.difficulty(position, 0).lose ==
        ModelledGames(1 << 20, other).difficulty(position, 0).lose);
  CHECK(games.difficulty(position, 0).lose != misere);
}

}  // namespace sprouts
