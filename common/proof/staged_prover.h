// Proves the smaller starts from one source and the larger ones from another. A store that holds
// large proofs knows many replies that would be very dear for a small start by itself.
#pragma once

#include "common/proof/proof_source.h"

namespace sprouts {

class StagedProver final : public ProofSource {
 public:
  StagedProver(ProofSource& small, int last_small, ProofSource& large)
      : small_(small), large_(large), last_small_(last_small) {}

  void begin_start(int spots) override { source_ = spots <= last_small_ ? &small_ : &large_; }
  const FactTable& facts() const override { return source_->facts(); }
  Knowledge solve(KeyView land, Nimber heap) override { return source_->solve(land, heap); }
  std::optional<std::size_t> find_losing(std::span<const Sum> sums) override {
    return source_->find_losing(sums);
  }

 private:
  ProofSource& small_;
  ProofSource& large_;
  const int last_small_;
  ProofSource* source_ = &small_;
};

}  // namespace sprouts
