// The segment that is being filled. Lines come heaviest first, and are written lightest first,
// after a `given` line for each thing that they cite and that the segment does not prove.
#pragma once

#include <vector>

#include "common/facts/fact_table.h"
#include "common/protocol/need.h"

namespace sprouts {

class OpenSegment {
 public:
  // A segment for format 1 holds its part of that text, and so no given line and no claim.
  OpenSegment(int format, bool misere, std::size_t table_bytes)
      : format_(format), misere_(misere), seen_(table_bytes) {}

  // The lines meet these needs.
  void add(std::string lines, std::string_view met, std::uint64_t exact_facts);
  // False only if the segment has had this need before.
  bool cite(const Need& need);

  bool empty() const { return chunks_.empty(); }
  std::uint64_t lines() const { return lines_; }
  std::uint64_t exact_facts() const { return exact_facts_; }
  // Both roughly.
  std::uint64_t lines_with_given() const { return lines_ + given_; }
  std::uint64_t bytes() const { return bytes_; }

  // Most of the work is left to this, so that another thread can do it.
  std::string text() const;

 private:
  void write_given(std::string& text) const;

  int format_;
  bool misere_;
  std::vector<std::string> chunks_;
  FactTable seen_;  // By text.
  std::string cited_;
  std::string met_;  // Only those that were cited here.
  std::uint64_t lines_ = 0;
  std::uint64_t exact_facts_ = 0;
  std::uint64_t given_ = 0;
  std::uint64_t bytes_ = 0;
};

}  // namespace sprouts
