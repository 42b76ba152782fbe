// The model that a store's runs use, if one was ever given to it or learned in it, and those that
// it has put aside for another.
#pragma once

#include "common/base/log.h"
#include "common/guide/model/model.h"
#include "master/store/store.h"

namespace sprouts {

inline constexpr const char* kModelFolder = "models";  // In a store.

// A writer calls this first. Format 1 has the model in a record, and RocksDB needs many times a
// value's size to compact it.
void move_model_to_file(Store& store);

// For what the store's model has become by learning.
void put_model(Store& store, const Model& model);

// The shipped model, if the store has none or one that cannot be used: no answer rests on it.
SharedModel model_of(const Store& store, const Log& log);

// Gives the store this model, or what it has learned from it, so that the same command goes on.
// The model that the store had is kept as a file, and the log says so.
SharedModel descendant_of(const SharedModel& origin, Store& store, const Log& log);

// Whether the store's model is the shipped one, or was learned from it.
bool descends_from_shipped(const Store& store);
// How many solved starts had something to teach the store's model, when their proofs were last
// walked for it or for the models that it was learned from.
int walked_starts(const Store& store, Play play);
void put_walked_starts(Store& store, Play play, int count);

std::vector<std::filesystem::path> kept_models(const Store& store);
// Whether the store has learned the model with this hash, and has since learned more or kept it.
bool is_former_model(const Store& store, const std::string& hash);
// Whether it is the hash of the shipped or the blank model.
bool is_built_in(const std::string& hash);

}  // namespace sprouts
