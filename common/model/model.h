// A model: the networks behind the search's first guesses. It orders a search and never decides
// one, so a bad model costs only time.
//
// Its file is a frame (magic SPRN, version 1) with the network of normal play, and then that of
// misère play if there is one. Each has these little-endian fields:
//
//   largest start (1), entries in the book (3), draws (8), count of weights (4), then each weight
//   in signed thousandths (2), and each entry of the book (8)
//
// The version also fixes what the features mean.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "common/base/page_array.h"
#include "common/game/play.h"
#include "common/model/network.h"
#include "common/model/reply_book.h"

namespace sprouts {

// A network in floats, which can be changed.
struct NetworkDraft {
  plane::Weights weights;
  int largest_start = 0;    // That it has learned from.
  std::uint64_t draws = 0;  // Of examples, in all of its fits.
  ReplyBook book;
};

// A network as its file has it. Its weights are decoded only when they are asked for, since that
// takes longer than a small search.
class Network {
 public:
  // The bytes have been checked, and last as long as `owner`, or as the process if that is null.
  Network(std::string_view bytes, std::shared_ptr<const std::string> owner);

  std::string_view bytes() const { return bytes_; }
  int largest_start() const { return largest_start_; }
  std::uint64_t draws() const { return draws_; }
  const ReplyBook& book() const { return book_; }
  const plane::FixedWeights& fixed_weights() const;
  std::unique_ptr<NetworkDraft> draft() const;

 private:
  std::shared_ptr<const std::string> owner_;
  std::string_view bytes_;
  int largest_start_ = 0;
  std::uint64_t draws_ = 0;
  ReplyBook book_;
  mutable std::once_flag once_;
  mutable std::optional<PageArray<plane::FixedWeights>> fixed_;
};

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
SharedNetwork network_from(const NetworkDraft& draft);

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
