// Proves the smaller starts from one source and the larger ones from another. A store that holds
// large proofs knows many replies that would be very dear for a small start by itself.
#pragma once

#include "common/proof/proof_source.h"

namespace sprouts {

class StagedProver final : public ProofSource {
 public:
  StagedProver(ProofSource& small, std::size_t small_starts, ProofSource& large)
      : small_(small), large_(large), small_starts_(small_starts) {}

  void begin_position(std::size_t index) override {
    source_ = index < small_starts_ ? &small_ : &large_;
  }
  const FactTable& facts() const override { return source_->facts(); }
  Knowledge solve(KeyView land, Nimber heap) override { return source_->solve(land, heap); }
  std::optional<std::size_t> find_losing(std::span<const Sum> sums) override {
    return source_->find_losing(sums);
  }

 private:
  ProofSource& small_;
  ProofSource& large_;
  const std::size_t small_starts_;
  ProofSource* source_ = &small_;
};

}  // namespace sprouts
