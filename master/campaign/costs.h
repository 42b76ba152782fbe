// What starts have cost, as a plain table that can travel without its store. It has no outcomes.
// The tables in costs/ ship with the program, and `sprouts db costs` writes them.
#pragma once

#include "master/campaign/series.h"
#include "master/store/store.h"

namespace sprouts {

enum class CostKind : std::uint8_t {
  kNew,      // The model was new to this start.
  kTrained,  // The model had learned from it, or an outline had it.
  kOpen,     // This was not enough to solve it, and the model was new to it.
  kScaled,   // No measurement, but a smaller start's cost times the ratio of two published proofs.
};

// What one n added to a campaign. A figure that was not measured is zero.
struct CostRow {
  bool misere = false;
  int spots = 0;
  CostKind kind = CostKind::kNew;
  double expansions = 0;
  double cpu_seconds = 0;
  double proof_core_seconds = 0;  // To write the certificate and to check it.
  double certificate_bytes = 0;
  double proof_nimbers = 0;
  std::string model_sha256 = "unknown";  // When it was solved.
};

// From the ledger, by spots.
std::vector<CostRow> costs_in(const Store& store, const Series& series);
// These are all for the plane.
std::vector<CostRow> shipped_costs();
std::vector<CostRow> read_costs(const std::string& path);
// Of both plays, as CSV. It also has the open searches that go on from the ledger.
std::string costs_text(const Store& store);

}  // namespace sprouts
