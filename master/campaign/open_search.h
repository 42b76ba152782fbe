// What a search that has begun will still cost, from its own proof numbers and from the model's
// opinion of where it is at work.
#pragma once

#include "master/campaign/growth.h"
#include "master/inspect/search_tree.h"
#include "master/store/run_log.h"

namespace sprouts {

struct OpenSearch {
  double spent = 0;  // Expansions.
  // The root's numbers, as the search left them.
  double proof_number = 0;
  double disproof_number = 0;
  double guess = 0;  // As guess_of_sum gives it.
  bool nimber = false;
  bool misere = false;
};

// The expansions that the model expects of a sum's outcome, or of its nimber.
double guess_of_sum(const Sum& sum, bool nimber,
                    const std::function<Difficulty(KeyView, Nimber)>& guess);

// In expansions. Its high is just under ten times its low.
Range expansions_left(const OpenSearch& search);

// Whether it has gone far enough to say anything.
bool is_under_way(const RunStatus& run);
// These are for a run that is under way.
Range left_of_run(StoreView& view, const RunStatus& run, bool nimber);
double seconds_of_expansion(const RunStatus& run);
std::string basis_of_run(const RunStatus& run);

}  // namespace sprouts
