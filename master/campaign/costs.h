// What starts have cost, as a plain table that can travel without its store. It has no outcomes.
// The tables in costs/ ship with the program, and `sprouts db costs` writes them.
#pragma once

#include "master/campaign/series.h"
#include "master/store/store.h"

namespace sprouts {

// What one n added to a campaign. A figure that was not measured is zero.
struct CostRow {
  bool misere = false;
  int spots = 0;
  bool trained = false;  // Whether the model had learned from this start, or an outline had it.
  double expansions = 0;
  double cpu_seconds = 0;
  double proof_core_seconds = 0;  // To write the certificate and to check it.
  double certificate_bytes = 0;
  double proof_nimbers = 0;
  std::string model_sha256 = "unknown";  // When it was solved.
  bool open = false;  // If so, this was not enough to solve it, and the model was new to it.
  // If so it is no measurement, but a smaller start's cost times the ratio of two published proofs.
  bool scaled = false;
};

// From the ledger, by spots.
std::vector<CostRow> costs_in(const Store& store, const Series& series);
// These are all for the plane.
std::vector<CostRow> shipped_costs();
std::vector<CostRow> read_costs(const std::string& path);
// Of both plays, as CSV. It also has the open searches that go on from the ledger.
std::string costs_text(const Store& store);

}  // namespace sprouts
