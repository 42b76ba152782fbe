// Makes the outline of a proof that a store holds, or of what it has settled on the way to one.
#pragma once

#include "common/proof/proof_walker.h"
#include "master/store/store.h"

namespace sprouts {

struct MadeOutline {
  std::string file;
  std::uint64_t nimbers = 0;      // That it holds.
  std::uint64_t all_nimbers = 0;  // That it would hold with no limit on its size.
  std::uint64_t proof_lines = 0;
};

// Those of an unfinished outline name no target, which so keeps its stepping stones.
std::vector<std::string> labels_of(const ProofSubject& subject, bool unfinished);

// The store must have solved the subject's positions. What it lacks below them is searched for
// again, in this thread. The dearest nimbers are kept, as many as fit in `most_bytes`. A WorkGuard
// may break in.
MadeOutline make_outline(const Store& store, const ProofSubject& subject, std::size_t most_bytes,
                         std::size_t memory_bytes);

// Only a proof says which facts a target needs, so this takes the dearest of all in its play.
MadeOutline make_unfinished_outline(const Store& store, const ProofSubject& subject,
                                    std::size_t most_bytes);

}  // namespace sprouts
