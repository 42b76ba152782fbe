#include "master/store/stored_model.h"

#include "tests/support/test_paths.h"

namespace sprouts {

TEST_CASE("a model that format 1 holds in a record is used, and moves to its file") {
  const test::TempFolder folder;
  Store store(folder.path());
  const SharedModel recorded = model_named(test::fixture("model-1.model.xz"));
  store.put_record({"model", encode_model(*recorded)});
  CHECK(model_hash(*model_of(store, {})) == model_hash(*recorded));
  move_model_to_file(store);
  CHECK(store.find_record("model") == "");
  CHECK(model_hash(*model_of(store, {})) == model_hash(*recorded));
}

TEST_CASE("what version 1.1 has learned from its blank model goes on under today's") {
  const test::TempFolder folder;
  Store store(folder.path());
  const SharedModel learned = model_named(test::fixture("model-1.model.xz"));
  store.put_records(std::array{
      Record{"model", encode_model(*learned)},
      Record{"model/origin", "e1f10ae5dd21e052d3c61bf450d242a93e2cd6539c124437ba3feaf354019e53"}});
  move_model_to_file(store);
  CHECK(model_hash(*descendant_of(blank_model(), store, {})) == model_hash(*learned));
}

TEST_CASE("a network is held once, however often it is decoded") {
  const std::string file = encode_model(*shipped_model());
  const SharedModel copy = decode_model(file);
  CHECK(copy->normal == shipped_model()->normal);
  CHECK(copy->misere == decode_model(file)->misere);
  CHECK(encode_model(*shipped_model()) == file);
}

}  // namespace sprouts
