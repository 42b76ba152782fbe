// Turns a question about positions into the master's goals, and their results into an answer.
#pragma once

#include "master/run/leg.h"

namespace sprouts {

class Solver {
 public:
  Solver(Engine& engine, Leg& leg) : engine_(engine), leg_(leg) {}

  // Without its cost. A stop leaves it incomplete.
  Answer answer(const Position& position, const Question& question);
  // A stop leaves some absent.
  std::vector<std::optional<int>> values(std::span<const Position> positions, Play play);
  // As Session::find_loss.
  std::optional<std::size_t> find_loss(std::span<const std::string> positions, Play play);
  Answer look_up(const Position& position, Play play);
  // What the master and the store know. It asks no worker, and so is quick after a stop.
  Answer recall(const Position& position, const Question& question);

 private:
  void fill_in(const Position& position, const Question& question, Answer& answer);
  // `name` is that of the checkpoint, or empty for none.
  std::vector<std::optional<int>> find_values(std::span<const Sum> sums, Play play,
                                              const std::string& name);
  // Whether some sum loses, and which; nothing after a stop.
  std::optional<std::optional<std::size_t>> find_losing(std::span<const Sum> sums,
                                                        const std::string& name, bool ask_workers);
  Answer known(const Sum& sum, Play play);
  bool is_settled(const Sum& start);
  bool cross_stones(const Position& position, const Sum& sum);

  Engine& engine_;
  Leg& leg_;
};

}  // namespace sprouts
