#include "master/campaign/estimator.h"

#include <cmath>

#include "master/split/grouping.h"
#include "master/store/run_log.h"
#include "tests/support/test_paths.h"

namespace sprouts {
namespace {

// Five times dearer for every six spots, with one hard n in six.
std::vector<CostRow> costs_up_to(int last, CostKind kind = CostKind::kNew) {
  std::vector<CostRow> rows;
  for (int spots = 1; spots <= last; ++spots) {
    const int block = spots / 6;
    const double expansions =
        std::pow(5, block) * (spots % 6 == 3 ? 1000 : 10) / (kind == CostKind::kTrained ? 10 : 1);
    rows.push_back({false, spots, kind, expansions, expansions / 1e4});
  }
  return rows;
}

}  // namespace

TEST_CASE("growth carries on a cost that repeats every six spots, with widening doubt") {
  const std::vector<CostRow> truth = costs_up_to(60);
  const Growth growth(costs_up_to(32));
  CHECK(growth.factor().value() == doctest::Approx(5).epsilon(0.001));
  for (int spots = 33; spots <= 60; ++spots) {
    CHECK(growth.of(spots).value().expansions ==
          doctest::Approx(truth[spots - 1].expansions).epsilon(0.001));
    CHECK(growth.of(spots)->spread > growth.of(spots - 6)->spread);
  }
  CHECK(!growth.of(63));
  CHECK(!Growth(costs_up_to(5)).of(9));
}

TEST_CASE("a search that did not end raises its start and those above, and never lowers one") {
  const Growth plain(costs_up_to(32));
  const auto with_open = [](int spots, double expansions) {
    std::vector<CostRow> rows = costs_up_to(32);
    rows.push_back(
        {.spots = spots, .kind = CostKind::kOpen, .expansions = expansions, .cpu_seconds = 1});
    return Growth(rows);
  };
  const double expected = plain.of(33).value().expansions;
  const Growth raised = with_open(33, 10 * expected);
  CHECK(raised.of(33).value().expansions > 10 * expected);
  CHECK(raised.of(39).value().expansions > 10 * plain.of(39).value().expansions);
  CHECK(raised.of(34).value().expansions == plain.of(34).value().expansions);
  CHECK(raised.hardest() == plain.hardest());
  CHECK(with_open(33, expected / 10).of(33).value().expansions == expected);
  CHECK(with_open(27, expected).of(27).value().expansions == plain.of(27).value().expansions);
}

TEST_CASE("the step from a trivial start is capped in normal play alone") {
  const auto factor = [](bool misere) {
    const std::vector<CostRow> rows{{misere, 6, CostKind::kNew, 49},
                                    {misere, 12, CostKind::kNew, 14'999}};
    return Growth(rows).factor().value();
  };
  CHECK(factor(false) == doctest::Approx(8));
  CHECK(factor(true) == doctest::Approx(300));
}

TEST_CASE("the costs of a trained model serve only for the starts that it has learned from") {
  std::vector<CostRow> rows = costs_up_to(33);
  std::ranges::copy(costs_up_to(33, CostKind::kTrained), std::back_inserter(rows));
  const auto expansions = [&](int spots, int model_start) {
    return Estimator({}, rows, nullptr, model_start)
        .estimate(spots)
        .outlay.value()
        .expansions.middle;
  };
  CHECK(expansions(33, 0) / expansions(33, 33) == doctest::Approx(10).epsilon(0.01));
  CHECK(expansions(45, 0) / expansions(45, 33) < 1.05);
}

TEST_CASE("a search that has outrun its estimate raises it") {
  const test::TempFolder folder;
  Store store(folder.path());
  const Range before =
      Estimator({}, costs_up_to(32), &store, 0).estimate(33).outlay.value().expansions;
  LegProgress leg;
  leg.expansions = static_cast<std::uint64_t>(100 * before.high);
  leg.cpu_seconds = 1000;
  RunLog(store, "0*33").finish(RunState::kStopped, leg);
  const Range after =
      Estimator({}, costs_up_to(32), &store, 0).estimate(33).outlay.value().expansions;
  CHECK(after.low > before.high);
  CHECK(after.high > static_cast<double>(leg.expansions));
}

TEST_CASE("tasks that share their work go to one group") {
  // The even tasks need piece 0, and the odd ones piece 1. All need piece 2, and one of their own.
  Overlaps overlaps{{50, 50, 20}, {}};
  for (std::size_t task = 0; task < 8; ++task) {
    overlaps.needs.push_back({task % 2, 2, overlaps.weights.size()});
    overlaps.weights.push_back(5);
  }
  const Grouping grouping = group_tasks(joined(overlaps), 2);
  CHECK(grouping.loads == std::vector<double>{90, 90});
  for (std::size_t task = 2; task < 8; ++task)
    CHECK(grouping.group_of[task] == grouping.group_of[task - 2]);
}

}  // namespace sprouts
