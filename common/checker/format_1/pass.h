// One reading of a file of format 1, by several threads.
#pragma once

#include "common/checker/crew.h"
#include "common/checker/format_1/line_source.h"
#include "common/checker/settings.h"

namespace sprouts::checker {

class Pass {
 public:
  // Reads as far as the claim.
  explicit Pass(const Settings& settings);

  const std::string& claim() const { return claim_; }  // The whole line, as the kernel reads it.
  bool misere() const { return claim_.find(" misere ") != std::string::npos; }
  LineNumber claim_line() const { return header_.number(); }
  // What the decoder takes beyond its usual memory.
  std::uint64_t extra_window_bytes() const;

  // Runs `work` on every thread, and returns the SHA-256 of the text. Each thread calls `next` with
  // its batch until that returns false. A Refusal is blamed on the batch's present line.
  std::string run(const char* name, const std::function<void(Batch&)>& work);
  bool next(Batch& batch);
  // The pass will end at this line, and throw this unless an earlier one fails.
  void fail(LineNumber line, const Refusal& refusal);

 private:
  void read_header();
  std::string_view next_header_line();
  [[noreturn]] void blame(const Refusal& refusal);

  const Settings& settings_;
  Crew crew_;
  std::mutex mutex_;  // Guards the source.
  TextFile file_;
  LineSource source_;
  Batch header_;
  std::string claim_;
};

}  // namespace sprouts::checker
