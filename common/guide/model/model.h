// A model: the networks behind the search's first guesses. It orders a search and never decides
// one, so a bad model costs only time.
//
// Its file is a frame (magic SPRN, version 2) with the network of normal play, and then that of
// misère play if there is one. A model of version 1 stays so until it learns, and so keeps its
// name.
#pragma once

#include "common/guide/model/stored_network.h"

namespace sprouts {

using SharedNetwork = std::shared_ptr<const Network>;

struct Model {
  SharedNetwork normal;
  SharedNetwork misere = {};  // Null until it has learned something, which is like a blank one.

  const SharedNetwork& of(Play play) const { return play == Play::kNormal ? normal : misere; }
  int largest_start(Play play) const { return of(play) ? of(play)->largest_start() : 0; }
  std::uint64_t draws(Play play) const { return of(play) ? of(play)->draws() : 0; }
};

using SharedModel = std::shared_ptr<const Model>;

SharedModel shipped_model();
// Has no opinion, and can be trained.
SharedModel blank_model();

// It rounds the weights as a file does, so that every process searches alike.
SharedNetwork network_from(const NetworkDraft& draft, Play play = Play::kNormal);

std::string encode_model(const Model& model);
// Throws Failure with kBadInput, whose message follows "it", if the bytes are damaged or of
// another version. No weights that it accepts can overflow the network.
SharedModel decode_model(std::string_view frame);
SharedModel with_network(const Model& model, Play play, const NetworkDraft& draft);
// The SHA-256 of its file, which names it.
std::string model_hash(const Model& model);
// "blank", "shipped", or a file's name. Throws Failure with kBadInput.
SharedModel model_named(const std::string& name);

}  // namespace sprouts
