// An outline: the nimbers that the finished proof of some targets uses. A search that follows it
// makes about one expansion for each line of that proof. It only orders the search, so one that is
// false costs time and changes no answer.
//
// Its file is a frame (magic SPRO, version 1) with the size of the targets' labels (4), those
// labels with a newline after each, and a Ribbon.
#pragma once

#include <memory>
#include <vector>

#include "common/guide/outline/ribbon.h"

namespace sprouts {

class Outline {
 public:
  static constexpr std::size_t kMostFileBytes = std::size_t{1} << 30;

  // The file of the first entries, as many as fit. Its `entries` may be 0.
  static Ribbon::Solution encode(std::span<const std::string> targets,
                                 std::span<const Ribbon::Entry> entries,
                                 std::size_t most_bytes = kMostFileBytes);
  // Throws Failure with kBadInput, whose message follows "it", if the bytes are damaged or of a
  // later version.
  static Outline decode(std::string file);
  // Throws Failure with kBadInput.
  static Outline read(const std::string& path);
  // The smallest of those in the program that names the target.
  static std::optional<Outline> shipped(const std::string& target);
  // Whether a file that begins so is an outline of just these targets.
  static bool begins_one_of(std::string_view head, std::span<const std::string> targets);

  std::string_view file() const { return file_; }
  // By its label, such as "0*45" or "0*21 misere".
  bool names(const std::string& target) const;
  std::optional<Nimber> find(Fingerprint land) const { return ribbon_.find(land); }

 private:
  // The frame must be sound. Without an owner, it must last as long as the process.
  Outline(std::string_view file, std::shared_ptr<const std::string> owner);

  std::shared_ptr<const std::string> owner_;
  std::string_view file_;
  std::string_view labels_;
  Ribbon ribbon_;
};

// Those that a search follows. Null for none.
using SharedOutlines = std::shared_ptr<const std::vector<Outline>>;

inline std::span<const Outline> each_of(const SharedOutlines& outlines) {
  return outlines ? *outlines : std::span<const Outline>();
}

}  // namespace sprouts
