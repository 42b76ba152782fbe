// The Sprouts solver as a library. A session owns a store, a master and its workers, and answers
// any number of questions in a row with warm tables. It takes over no signal and keeps no global
// state, so several may live in one process, each on a store of its own.
//
// Positions are text (docs/notation.md); the start with 17 spots is "0*17". A question that is
// stopped returns "unknown" with everything saved. Every other fault throws Failure.
#pragma once

#include <memory>
#include <span>

#include "common/base/failure.h"
#include "master/run/question.h"
#include "master/run/session_options.h"

namespace sprouts {

class Store;

// For one thread at a time, except for cancel.
class Session {
 public:
  // Opens the store. A memory cap that is too small is refused before anything is changed.
  explicit Session(const SessionOptions& options = {});
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  // Has a checkpoint of its own in the store, and shows in `sprouts status`.
  Answer solve(const Question& question);
  // Gives each answer as soon as it is in the store, and after a stop what is known of the rest.
  // Each position has a checkpoint of its own. Returns whether all are complete.
  bool solve_all(const QuestionList& list,
                 const std::function<void(std::size_t index, const Answer&)>& take);
  // Nothing if it was stopped.
  std::optional<int> nimber(const std::string& position);
  // Many small questions at once, spread over the workers, without checkpoints. In misère play the
  // value is 0 for a loss and 1 for a win. A stop leaves some values absent.
  std::vector<std::optional<int>> values(std::span<const std::string> positions,
                                         Play play = Play::kNormal);
  // The index of a position that loses, or the count of them if none does; nothing if it was
  // stopped. It searches only until one is found, and without checkpoints.
  std::optional<std::size_t> find_loss(std::span<const std::string> positions,
                                       Play play = Play::kNormal);
  // A diagram of the regions, boundaries and shared spots, as an SVG document.
  static std::string svg(const std::string& position);
  // The distinct children.
  static std::vector<std::string> moves(const std::string& position);
  // What is known already. It searches nothing.
  Answer look_up(const std::string& position, Play play = Play::kNormal);
  // Solves, and writes the proof for sprouts-check. It appears whole or not at all. A stop throws
  // Failure with ExitCode::kStopped, and the store then keeps the lines so far.
  Certificate certify(const Question& question, const std::filesystem::path& path,
                      const CertificateForm& form = {});

  // From any thread or callback: stops the search that is running, or else the next one. The
  // session stays usable, and the same question goes on where it was.
  void cancel() noexcept;
  // Empty, unless a limit or a request has stopped the session.
  std::string stop_reason() const;

  // Makes everything durable and gives the store up. The destructor does so too, but can only log
  // a fault, so call this before reporting success.
  void close();

  std::uint64_t facts() const;         // Lands with a proved nimber in the store.
  std::string model_sha256() const;    // Of the model in use.
  std::uint64_t memory_bytes() const;  // The cap in force.
  Store* store();  // For the program `sprouts`, between questions. Null without a db.

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sprouts
