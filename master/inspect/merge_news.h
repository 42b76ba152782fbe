// What a merge has done for the targets of either store.
#pragma once

#include "master/inspect/store_view.h"
#include "master/store/run_log.h"

namespace sprouts {

struct TargetNews {
  std::string label;
  Outcome outcome = Outcome::kUnknown;
  MoveTally before;
  MoveTally after;
};

class MergeNews {
 public:
  // Before the merge: notes the targets that are open in `store`.
  MergeNews(const Store& store, const Store& source);
  // After it: those that are settled now, or have more of their moves refuted.
  std::vector<TargetNews> read();

 private:
  void note(const std::string& label, const Sum& sum);

  StoreView view_;
  std::vector<std::pair<TargetNews, Sum>> open_;
};

// Each line begins with a newline.
std::string merge_news_text(const std::vector<TargetNews>& news, const RunTotals& booked);

}  // namespace sprouts
