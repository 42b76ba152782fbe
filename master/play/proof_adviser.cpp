#include "master/play/proof_adviser.h"

#include <cassert>

#include "common/paper/choices.h"

namespace sprouts {

ProofAdviser::ProofAdviser(proof::Proof proof) : proof_(std::move(proof)) {
  if (!spots_of_start(proof_.claim.position)) {
    throw Failure(ExitCode::kBadInput, "the certificate is about " +
                                           printable(to_text(proof_.claim.position)) +
                                           ", and only a start can be played");
  }
  strategies_.emplace_back(proof_.claim, shower_, matcher_);
}

paper::GameRecord ProofAdviser::start() const {
  return {*spots_of_start(proof_.claim.position), proof_.claim.play};
}

paper::Player ProofAdviser::winner() const {
  return proof_.claim.wins ? paper::Player::kFirst : paper::Player::kSecond;
}

Advice ProofAdviser::advise(const paper::GameRecord& game) {
  if (game.to_move() != winner()) return {Outcome::kLoss, {}};
  const auto replies = static_cast<std::ptrdiff_t>(game.moves.size() / 2);
  assert(replies < std::ssize(strategies_));
  strategies_.erase(strategies_.begin() + replies + 1, strategies_.end());
  proof::Strategy strategy = strategies_.back();
  if (!game.moves.empty()) strategy.follow(game.board().position());
  const Position reply = strategy.reply();

  const std::vector<paper::Choice> choices = paper::choices_of(game.board());
  std::vector<Position> positions;
  for (const paper::Choice& choice : choices) positions.push_back(read_position(choice.position));
  const std::optional<std::size_t> found = proof::find_position(reply, positions);
  if (!found) throw Failure(ExitCode::kInternal, "no move leads to " + to_text(reply));
  strategies_.push_back(std::move(strategy));
  return {Outcome::kWin, choices[*found].move};
}

}  // namespace sprouts
