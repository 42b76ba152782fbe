// What a start would still cost, as a range that should hold the truth four times in five.
// docs/estimates.md has the method and its record. No search ever reads an estimate.
#pragma once

#include "master/campaign/growth.h"
#include "master/inspect/search_tree.h"

namespace sprouts {

struct Outlay {
  Range expansions;  // Of one thread.
  Range core_hours;  // With the loss on the cores that were asked about.
  double speed_up = 1;
  double wall_hours = 0;
  double memory_bytes = 0;  // For a worker process to forget nothing.
  double disk_bytes = 0;    // The store and the certificate.
  std::optional<double> certify_core_hours;
};

// With no certificate.
Outlay outlay_of(const Range& left, double spent, double seconds_each, int cores);

inline constexpr const char* kSolvedBasis = "the store has solved it";

struct CostEstimate {
  int spots = 0;
  std::string position = {};     // In place of the spots, for what is no start.
  std::optional<Outlay> outlay;  // Nothing where there is no basis.
  std::string basis;             // Or why there is none.
  double spent_core_hours = 0;
};

class Estimator {
 public:
  // `measured` are others' costs. The store may be null. `model_start` is the largest start that
  // the model has learned from, and `outlines` says whether the shipped ones are followed.
  Estimator(Series series, const std::vector<CostRow>& measured, const Store* store,
            int model_start, bool outlines = false);
  // With the shipped costs and the store's model.
  Estimator(Series series, const Store& store, bool outlines = true);

  // With the smaller starts that it rests on and the store lacks.
  CostEstimate estimate(int spots, int cores = 1);
  // For the next hard start, and the first that nobody has solved.
  std::vector<CostEstimate> outlook();

 private:
  bool is_solved(int spots);
  bool is_outlined(int spots) const;
  std::optional<Projection> added_by(int spots, int model_start) const;
  std::optional<Projection> campaign(int after, int last, int model_start) const;
  double seconds_per_expansion(int spots, const Projection& expected) const;
  void add_certificate(int spots, double spent, Outlay& outlay) const;

  Series series_;
  std::optional<StoreView> view_;
  int model_start_;
  bool outlines_;
  std::vector<CostRow> own_;
  std::vector<CostRow> measured_;  // Of this series.
  Growth first_time_;
  Growth trained_;
};

// A table, and then what each row rests on.
std::string estimates_text(std::span<const CostEstimate> estimates, int cores);
std::vector<std::string> estimate_headings();
std::vector<std::string> estimate_cells(const CostEstimate& estimate);

}  // namespace sprouts
