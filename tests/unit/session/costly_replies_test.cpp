#include "master/training/costly_replies.h"

#include <doctest/doctest.h>

namespace sprouts {
namespace {

Fingerprint land(std::uint64_t number) { return {number << 40, number}; }

// A new book of the starts 40 to 50, in which land 1 has nimber 3.
ReplyBook renewed(std::vector<ReplyBook::Entry> earlier) {
  const FactTable facts(std::size_t{1} << 16);
  CostlyReplies replies(facts, 40, 50);
  replies.note(45, land(0), land(1), 3, effort_of(1000));
  return replies.book(ReplyBook(std::move(earlier)));
}

TEST_CASE("a new book replaces the replies of its own starts, and keeps those of smaller ones") {
  const ReplyBook book =
      renewed({ReplyBook::entry_of(land(1), 45, 2), ReplyBook::entry_of(land(2), 45, 1),
               ReplyBook::entry_of(land(3), 39, 4)});
  CHECK(book.entries().size() == 2);
  CHECK(book.find(land(1), 45) == 3);
  CHECK(book.find(land(3), 39) == 4);
}

TEST_CASE("a reply that a smaller start takes too is there for that start") {
  const ReplyBook book = renewed({ReplyBook::entry_of(land(1), 39, 3)});
  CHECK(book.entries().size() == 1);
  CHECK(book.find(land(1), 39) == 3);
}

TEST_CASE("replies that a larger start rests on wait until the new book's starts are solved") {
  const ReplyBook book =
      renewed({ReplyBook::entry_of(land(2), 45, 1), ReplyBook::entry_of(land(3), 57, 4)});
  CHECK(!book.find(land(2), 50));
  CHECK(book.find(land(2), 51) == 1);
  CHECK(!book.find(land(3), 56));
  CHECK(book.find(land(3), 57) == 4);
}

TEST_CASE("a full book gives way to new replies") {
  std::vector<ReplyBook::Entry> full;
  full.reserve(ReplyBook::kMostEntries);
  for (std::size_t number = 0; number < ReplyBook::kMostEntries; ++number)
    full.push_back(ReplyBook::entry_of(land(number + 2), 57, 0));
  const ReplyBook book = renewed(std::move(full));
  CHECK(book.entries().size() == ReplyBook::kMostEntries);
  CHECK(book.find(land(1), 45) == 3);
}

}  // namespace
}  // namespace sprouts
