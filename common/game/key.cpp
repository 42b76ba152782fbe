#include "common/game/key.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace sprouts {

Fingerprint fingerprint_of(KeyView key) {
  const XXH128_hash_t hash = XXH3_128bits(key.data(), key.size());
  return {hash.high64, hash.low64};
}

}  // namespace sprouts
