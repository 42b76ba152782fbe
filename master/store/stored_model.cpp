#include "master/store/stored_model.h"

#include "common/base/quantities.h"
#include "common/base/text.h"
#include "common/io/files.h"
#include "common/io/sha256.h"

namespace sprouts {
namespace {

constexpr const char* kModelRecord = "model";  // Empty, once the model is in its file.
constexpr const char* kCurrentModel = "current";
// The hash of the model that the store was last given.
constexpr const char* kModelOriginRecord = "model/origin";
// Before the hash of an earlier origin. It holds the hash of what was learned from that.
constexpr const char* kDescendantPrefix = "model/from/";
constexpr const char* kFormerPrefix = "model/former/";
// Before the play and the hash of an origin, if one was given.
constexpr const char* kWalkedPrefix = "model/walked/";
constexpr const char* kModelExtension = ".model";

std::filesystem::path model_file(const std::string& name) {
  return std::filesystem::path(kModelFolder) / name;
}

std::filesystem::path kept_file(const std::string& hash) {
  return model_file(hash.substr(0, 12) + kModelExtension);
}

// Bytes, since a later version may be able to use a model that this one cannot.
std::optional<std::string> stored_bytes(const Store& store) {
  std::optional<std::string> record = store.find_record(kModelRecord);
  if (record && !record->empty()) return record;
  return read_file(store.folder() / model_file(kCurrentModel));
}

// Keeps the model in use as a file of its own, unless it is built in or has that hash. Returns its
// hash if it did.
std::optional<std::string> keep_current(Store& store, const std::string& next_hash) {
  const std::optional<std::string> bytes = read_file(store.folder() / model_file(kCurrentModel));
  if (!bytes) return std::nullopt;
  std::string hash = sha256_of_bytes(*bytes);
  if (hash == next_hash || is_built_in(hash)) return std::nullopt;
  store.save_file(kept_file(hash), *bytes);
  return hash;
}

// Null if there is none, or its file has gone.
SharedModel kept_descendant(const Store& store, const std::string& origin) {
  const std::optional<std::string> hash = store.find_record(kDescendantPrefix + origin);
  const auto bytes = hash ? read_file(store.folder() / kept_file(*hash)) : std::nullopt;
  return bytes && sha256_of_bytes(*bytes) == *hash ? decode_model(*bytes) : nullptr;
}

// The blank model's file changes with the version, and what was learned from it goes on.
std::string origin_name(const Model& origin) {
  constexpr const char* kFirstBlank =
      "e1f10ae5dd21e052d3c61bf450d242a93e2cd6539c124437ba3feaf354019e53";
  const std::string hash = model_hash(origin);
  // A blank model takes a while to make, and one that has learned is none.
  const bool is_blank = origin.draws(Play::kNormal) == 0 && hash == model_hash(*blank_model());
  return is_blank ? kFirstBlank : hash;
}

std::string walked_record(const Store& store, Play play) {
  return kWalkedPrefix + std::string(play == Play::kNormal ? "normal/" : "misere/") +
         store.find_record(kModelOriginRecord).value_or("");
}

}  // namespace

void move_model_to_file(Store& store) {
  const std::string bytes = store.find_record(kModelRecord).value_or("");
  if (bytes.empty()) return;
  store.save_file(model_file(kCurrentModel), bytes);
  store.put_record({kModelRecord, ""});
}

void put_model(Store& store, const Model& model) {
  if (const std::optional<std::string> before = stored_bytes(store)) {
    const std::string hash = sha256_of_bytes(*before);
    if (store.find_record(kModelOriginRecord) != hash) store.put_record({kFormerPrefix + hash, ""});
  }
  store.save_file(model_file(kCurrentModel), encode_model(model));
}

SharedModel model_of(const Store& store, const Log& log) {
  const std::optional<std::string> file = stored_bytes(store);
  try {
    if (file) return decode_model(*file);
  } catch (const Failure& failure) {
    log.warning(std::string("going on with the shipped model, because the store's ") +
                failure.what());
  }
  return shipped_model();
}

SharedModel descendant_of(const SharedModel& origin, Store& store, const Log& log) {
  const std::string hash = origin_name(*origin);
  const std::optional<std::string> old_origin = store.find_record(kModelOriginRecord);
  if (old_origin == hash && path_exists(store.folder() / model_file(kCurrentModel)))
    return model_of(store, log);
  SharedModel next = kept_descendant(store, hash);
  if (next) log.info("going on from what the store has learned from this model");
  if (!next) next = origin;
  // Until the file is replaced it comes from neither origin, whenever a kill comes.
  std::vector<Record> records{{kModelOriginRecord, ""}};
  if (const std::optional<std::string> kept = keep_current(store, model_hash(*next))) {
    records.push_back({kFormerPrefix + *kept, ""});
    if (old_origin) records.push_back({kDescendantPrefix + *old_origin, *kept});
    log.warning(
        "the store changes its model. The one that it had is kept with all that it has learned, "
        "and `--model " +
        printable(shell_word(store.folder() / kept_file(*kept))) + "` goes back to it");
  }
  store.put_records(records);
  store.save_file(model_file(kCurrentModel), encode_model(*next));
  store.put_record({kModelOriginRecord, hash});
  return next;
}

bool descends_from_shipped(const Store& store) {
  const std::optional<std::string> origin = store.find_record(kModelOriginRecord);
  return !origin || origin == model_hash(*shipped_model());
}

int walked_starts(const Store& store, Play play) {
  const std::string text = store.find_record(walked_record(store, play)).value_or("");
  return whole_number<int>(text).value_or(0);
}

void put_walked_starts(Store& store, Play play, int count) {
  store.put_record({walked_record(store, play), std::to_string(count)});
}

std::vector<std::filesystem::path> kept_models(const Store& store) {
  std::vector<std::filesystem::path> files;
  for (const std::string& name : names_in(store.folder() / kModelFolder)) {
    if (name.ends_with(kModelExtension)) files.push_back(store.folder() / kModelFolder / name);
  }
  return files;
}

bool is_former_model(const Store& store, const std::string& hash) {
  return store.find_record(kFormerPrefix + hash).has_value();
}

bool is_built_in(const std::string& hash) {
  return hash == model_hash(*shipped_model()) || hash == model_hash(*blank_model());
}

}  // namespace sprouts
