// One move in the notation of the World Game of Sprouts Association, as text (docs/play.md).
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sprouts::paper {

// from!(made@reaches)!to![listed], with spots counted from 0.
struct WrittenMove {
  int from = 0;
  int made = 0;
  int to = 0;
  std::optional<int> reaches;
  std::vector<int> listed;  // In rising order, each once.
  bool from_marked = false;
  bool to_marked = false;
  bool turn_marked = false;
};

std::string to_text(const WrittenMove& move);
// "2-6,9", from spots in rising order.
std::string spot_list_text(const std::vector<int>& spots);

// Throws Failure with kBadInput, for a record or for one move.
[[noreturn]] void refuse_record(const std::string& cause);

// A cursor in a record. It passes over blanks and `#` comments before whatever it takes.
class RecordScanner {
 public:
  explicit RecordScanner(std::string_view text) : rest_(text) {}

  std::string_view rest();
  bool passed_comment() const { return passed_comment_; }
  void skip(std::size_t bytes) { rest_.remove_prefix(bytes); }
  bool take(std::string_view word);
  bool take_dash();
  std::optional<int> take_number();
  bool at_move() const;
  // Throws Failure with kBadInput, and a message that says what is missing. If `made` is given,
  // the short form `from-to[listed]` is read too.
  WrittenMove take_move(std::optional<int> made = {});

 private:
  int take_spot(const char* what);
  std::vector<int> take_list();
  [[noreturn]] void refuse(const std::string& wanted);

  std::string_view rest_;
  bool passed_comment_ = false;
};

}  // namespace sprouts::paper
