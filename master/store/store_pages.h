// Walks over all the facts or hints of a store, a page at a time.
#pragma once

#include <array>

#include "master/store/store.h"

namespace sprouts {

inline constexpr std::size_t kPageSize = 8192;
inline constexpr std::array kVariants{Variant::kPlane, Variant::kSurface, Variant::kMisere};

// for_each_page(store, &Store::scan_facts, kVariants, [](const std::vector<Fact>& page) { ... });
template <typename Scan, typename Use>
void for_each_page(const Store& store, Scan scan, std::span<const Variant> variants,
                   const Use& use) {
  for (const Variant variant : variants) {
    for (auto page = (store.*scan)(variant, {}, kPageSize); !page.empty();
         page = (store.*scan)(variant, page.back().land, kPageSize)) {
      use(page);
    }
  }
}

}  // namespace sprouts
