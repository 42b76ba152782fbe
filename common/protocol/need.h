// A need is a line that a certificate cites and has yet to prove: a fact, a lemma or the claim.
// Needs travel and wait packed end to end. They are stored in checkpoints, so the layout stays:
//
//   knowledge (4)   origin (4)   size of the key (2)   size of the text (2)   key   text
#pragma once

#include <optional>

#include "common/base/bytes.h"
#include "common/facts/fact.h"

namespace sprouts {

// A lemma of misère play in format 2, and a part of the rules in format 1.
inline constexpr std::string_view kCancellation = "1+1 = !";

struct Need {
  static constexpr std::size_t kHeadBytes = 12;

  std::string_view text;  // The position; or the whole line, for a lemma or the claim.
  KeyView land = {};      // Empty for a lemma or the claim.
  Knowledge knowledge = Knowledge::exactly(0);
  std::uint32_t origin = 0;  // For the master's own use.

  bool is_lemma() const { return text.starts_with("lemma "); }
  bool is_claim() const { return text.starts_with("claim "); }

  void append_to(std::string& needs) const {
    if (text.size() > UINT16_MAX || land.size() > UINT16_MAX) {
      throw Failure(ExitCode::kBadInput, "the position is too long for a line of a certificate");
    }
    append_little_endian(needs, knowledge.bits() | std::uint64_t{origin} << 32, 8);
    append_little_endian(needs, land.size() | text.size() << 16, 4);
    needs.append(land).append(text);
  }

  // Takes the first off the front. Nothing, unless it is all there.
  static std::optional<Need> take(std::string_view& needs) {
    if (needs.size() < kHeadBytes) return std::nullopt;
    std::string_view rest = needs;
    Need need;
    need.knowledge = Knowledge::from_bits(static_cast<std::uint32_t>(take_little_endian(rest, 4)));
    need.origin = static_cast<std::uint32_t>(take_little_endian(rest, 4));
    const std::size_t key_size = take_little_endian(rest, 2);
    const std::size_t text_size = take_little_endian(rest, 2);
    if (rest.size() < key_size + text_size) return std::nullopt;
    need.land = rest.substr(0, key_size);
    need.text = rest.substr(key_size, text_size);
    needs = rest.substr(key_size + text_size);
    return need;
  }
};

}  // namespace sprouts
