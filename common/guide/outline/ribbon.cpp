#include "common/guide/outline/ribbon.h"

#include <array>
#include <bit>
#include <boost/endian/conversion.hpp>
#include <vector>

#include "common/base/bytes.h"
#include "common/facts/fact.h"

namespace sprouts {
namespace {

constexpr int kCellBits = 20;
constexpr std::size_t kBlockCells = 64;
constexpr std::size_t kBlockBytes = kCellBits * sizeof(std::uint64_t);
// With fewer free cells, a million equations no longer have a solution.
constexpr std::size_t kEntriesPerBlock = 56;
// The last equation reaches into one, and a small table needs more room.
constexpr std::size_t kSpareBlocks = 2;

// The cells from `first` on that `mask` picks add up to `sum`.
struct Equation {
  Equation(Fingerprint land, Nimber nimber, std::size_t blocks)
      : first((land.high >> 32) * ((blocks - 1) * kBlockCells) >> 32),
        mask(land.low | 1),
        sum((land.high ^ nimber) % (1U << kCellBits)) {}

  std::size_t first;
  std::uint64_t mask;
  std::uint32_t sum;
};

}  // namespace

Ribbon::Solution Ribbon::solve(std::span<const Entry> entries) {
  const std::size_t blocks = entries.size() / kEntriesPerBlock + kSpareBlocks;
  Solution solution;
  // Gaussian elimination: each cell keeps at most one equation that begins there.
  std::vector<std::uint64_t> masks(blocks * kBlockCells);
  std::vector<std::uint32_t> sums(masks.size());
  for (const Entry& entry : entries) {
    assert(entry.nimber < kNimberLimit);
    auto [cell, mask, sum] = Equation(entry.land, entry.nimber, blocks);
    while (masks[cell] != 0 && mask != masks[cell]) {
      mask ^= masks[cell];
      sum ^= sums[cell];
      cell += std::countr_zero(mask);
      mask >>= std::countr_zero(mask);
    }
    if (masks[cell] != 0) continue;
    masks[cell] = mask;
    sums[cell] = sum;
    ++solution.entries;
  }

  solution.bytes.resize(blocks * kBlockBytes);
  std::array<std::uint64_t, kCellBits> words{};  // Of the 64 cells from the one in hand.
  for (std::size_t cell = masks.size(); cell-- > 0;) {
    for (int word = 0; word < kCellBits; ++word) {
      words[word] <<= 1;
      const int wanted = static_cast<int>(sums[cell] >> (kCellBits - 1 - word));
      words[word] |= (std::popcount(words[word] & masks[cell]) ^ wanted) & 1;
    }
    if (cell % kBlockCells != 0) continue;
    std::string block;
    for (const std::uint64_t word : words) append_little_endian(block, word, sizeof word);
    solution.bytes.replace(cell / kBlockCells * kBlockBytes, kBlockBytes, block);
  }
  return solution;
}

std::size_t Ribbon::capacity(std::size_t bytes) {
  const std::size_t blocks = bytes / kBlockBytes;
  return blocks < kSpareBlocks ? 0 : (blocks - kSpareBlocks + 1) * kEntriesPerBlock - 1;
}

bool Ribbon::is_well_formed(std::string_view bytes) {
  const std::size_t blocks = bytes.size() / kBlockBytes;
  return bytes.size() % kBlockBytes == 0 && blocks >= kSpareBlocks &&
         blocks * kBlockCells <= UINT32_MAX;
}

Ribbon::Ribbon(std::string_view bytes) : bytes_(bytes), blocks_(bytes.size() / kBlockBytes) {
  assert(is_well_formed(bytes));
}

std::optional<Nimber> Ribbon::find(Fingerprint land) const {
  const Equation equation(land, 0, blocks_);
  const auto* word = reinterpret_cast<const unsigned char*>(bytes_.data()) +
                     equation.first / kBlockCells * kBlockBytes;
  const std::size_t offset = equation.first % kBlockCells;
  const std::uint64_t own = equation.mask << offset;
  const std::uint64_t next = equation.mask >> 1 >> (kBlockCells - 1 - offset);
  std::uint32_t nimber = 0;
  // The highest bits come first, so most lands are turned away after two.
  for (int bit = kCellBits - 1; bit >= 0; --bit, word += sizeof own) {
    const std::uint64_t cells = (boost::endian::load_little_u64(word) & own) ^
                                (boost::endian::load_little_u64(word + kBlockBytes) & next);
    nimber |= ((std::popcount(cells) ^ equation.sum >> bit) & 1) << bit;
    if (nimber >= kNimberLimit) return std::nullopt;
  }
  return static_cast<Nimber>(nimber);
}

}  // namespace sprouts
