// The scaling simulation: speed-up of virtual clusters over one thread, in virtual time.
//
//   bench_scaling spots=33 seeds=3 shapes=1x16,2x32,8x32,32x32
//   bench_scaling 'positions=0*16.1a1a.1a1a' shapes=8x1 table_bytes=2e6
//
// A shape is workers x threads. Each figure is the median over the problems and seeds. Any field of
// ScheduleSettings, and some of Costs, may be set by its name.
#include <cmath>
#include <cstdio>
#include <future>
#include <sstream>

#include "common/game/notation.h"
#include "master/run/stepping_stones.h"
#include "master/store/store_reading.h"
#include "tests/bench/progress.h"
#include "tests/bench/timed_store.h"

namespace sprouts::sim {
namespace {

constexpr std::size_t kTableBytes = std::size_t{1} << 30;
constexpr std::size_t kAloneTableBytes = std::size_t{8} << 30;
// Of a thread, as long as those of a whole cluster fit in one machine.
constexpr std::size_t kCacheBytes = std::size_t{64} << 20;
constexpr std::size_t kAllCachesBytes = std::size_t{4} << 30;
constexpr std::size_t kGamesBytes = std::size_t{512} << 20;  // All virtual threads share these.

struct Settings {
  std::string spots = "27";
  std::string positions;  // Of one land each. If given, they replace the starts.
  std::string shapes = "1x2,2x1,4x4,8x8";
  std::string store;  // One that bench_large_store filled, to time saves and look-ups on.
  std::string facts;  // A store whose facts every table has at the start.
  std::string model = "shipped";
  double seeds = 1;
  double together = 0;  // If 1, the positions are one problem, as the moves of a position are.
  double learning = 1;  // If 1, the workers send samples, as with --learning.
  double progress = 0;  // The expansions between two lines that show how a cluster is doing.
  double slice = 8;     // Steps do not overlap, so long ones hide duplicated work.
  double table_bytes = kTableBytes;  // Of each worker.
  double fixed = 0;                  // If 1, nothing is measured, and the figures repeat exactly.
  double baseline = 0;               // The expansions of one thread, if they are already known.
  double limit = INFINITY;  // The expansions at which a cluster stops, for a look at its pace.
  ScheduleSettings schedule;
  Costs costs{.expansion = 15e-6, .shared_table = 0.06, .memory_lines = 40};
};

Settings read_settings(std::span<char*> arguments) {
  Settings s;
  const std::map<std::string, std::string*> texts{
      {"spots", &s.spots}, {"positions", &s.positions}, {"shapes", &s.shapes},
      {"store", &s.store}, {"facts", &s.facts},         {"model", &s.model}};
  const std::map<std::string, double*> numbers{
      {"seeds", &s.seeds},
      {"together", &s.together},
      {"slice", &s.slice},
      {"learning", &s.learning},
      {"progress", &s.progress},
      {"memory_lines", &s.costs.memory_lines},
      {"memory_bandwidth", &s.costs.memory_bandwidth},
      {"table_bytes", &s.table_bytes},
      {"fixed", &s.fixed},
      {"baseline", &s.baseline},
      {"limit", &s.limit},
      {"expansion", &s.costs.expansion},
      {"latency", &s.costs.latency},
      {"oversleep", &s.costs.oversleep},
      {"rounds", &s.schedule.rounds},
      {"least_budget", &s.schedule.least_budget},
      {"most_budget", &s.schedule.most_budget},
      {"least_share", &s.schedule.least_share},
      {"patience", &s.schedule.patience},
      {"least_growth", &s.schedule.least_growth},
      {"split_budget", &s.schedule.split_budget},
      {"job_spacing", &s.schedule.job_spacing},
      {"lone_threads", &s.schedule.lone_threads},
      {"spare_jobs", &s.schedule.spare_jobs},
      {"first_consultation", &s.schedule.first_consultation},
      {"odds_scale", &s.schedule.odds_scale},
      {"odds_power", &s.schedule.odds_power},
      {"stranger_cost", &s.schedule.stranger_cost},
      {"most_speculation", &s.schedule.most_speculation},
      {"facts_in", &s.schedule.facts_in},
      {"facts_out", &s.schedule.facts_out}};
  for (const std::string argument : arguments) {
    const std::string name = argument.substr(0, argument.find('='));
    const std::string value = argument.substr(std::min(argument.size(), name.size() + 1));
    if (texts.contains(name)) {
      *texts.at(name) = value;
    } else if (numbers.contains(name)) {
      *numbers.at(name) = std::stod(value);
    } else {
      throw std::invalid_argument("unknown setting " + name);
    }
  }
  return s;
}

std::vector<std::string> split(const std::string& list) {
  std::vector<std::string> items;
  std::istringstream stream(list);
  for (std::string item; std::getline(stream, item, ',');) items.push_back(item);
  return items;
}

// What every search begins with.
struct Start {
  explicit Start(const Settings& settings)
      : model(model_named(settings.model)),
        learns(settings.learning != 0),
        looks_up(!settings.store.empty()) {
    if (settings.facts.empty()) return;
    SearchTables tables(kTableBytes);
    StoreOptions options;
    options.access = StoreAccess::kRead;
    load_plane(Store(settings.facts, options), Play::kNormal, tables, kLastGeneration,
               [&](const Fact& fact) { facts.push_back(fact); });
  }

  void prepare(SearchTables& tables) const {
    for (const Fact& fact : facts) {
      tables.learn(fact);
      tables.grow();
    }
  }
  void prepare(Master& master) const {
    master.recall(facts, kAllWorkers);
    master.set_store_state(looks_up, false);
    if (learns) master.ask_for_samples();
  }

  SharedModel model;
  bool learns;
  bool looks_up;
  std::vector<Fact> facts;
};

using Choice = std::vector<Sum>;  // It is solved once one of them loses, or all win.

struct Case {
  std::vector<Choice> goals;  // As in `solve`: any stepping stones, and then the problem.
  std::uint64_t seed;
  std::optional<bool> loses = {};
  double expansions = 0;  // Of one thread.
};

// Speed-up, expansions against one thread, speed-up at equal expansions, workers busy, master busy
// here and in a replay, jobs and facts a second.
using Figures = std::array<double, 8>;

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

// One uninterrupted Searcher, with no master, store or message to slow it. Returns its CPU time.
double run_alone(Case& test, const Start& start) {
  SearchTables tables(kAloneTableBytes);
  start.prepare(tables);
  Searcher searcher(tables, {.seed = test.seed, .cache_bytes = kCacheBytes, .model = start.model});
  const double began = thread_cpu_seconds();
  for (const Choice& goal : test.goals) {
    searcher.start_choice(goal);
    searcher.finish();
    test.loses = searcher.losing_choice().has_value();
  }
  test.expansions = static_cast<double>(searcher.expansions());
  std::printf("One thread, seed %d: %.0f expansions, %zu facts\n", static_cast<int>(test.seed),
              test.expansions, tables.facts().size());
  return thread_cpu_seconds() - began;
}

// The CPU time of a master that hears those turns of each goal again. Between its turns in the
// simulation, all the workers run on its core and empty the caches.
double replay(const MasterOptions& options, const Case& test, const Start& start,
              const std::vector<std::vector<MasterTurn>>& stream, const MasterCounts& expected,
              bool solved) {
  ModelledGames games(kCacheBytes, start.model);
  Master master(games, options);
  start.prepare(master);
  const double began = thread_cpu_seconds();
  for (std::size_t goal = 0; goal < stream.size(); ++goal) {
    master.begin(Goal::losing_sum(games, test.goals[goal], master.facts()));
    for (const MasterTurn& turn : stream[goal]) {
      turn.play(master);
      master.solved();
    }
  }
  const double seconds = thread_cpu_seconds() - began;
  const MasterCounts counts = master.counts();
  if (master.solved() != solved || counts.jobs != expected.jobs ||
      counts.nodes_made != expected.nodes_made)
    throw std::logic_error("the replay has strayed from the simulation");
  return seconds;
}

Figures run_cluster(ClusterSetup setup, const Case& test, const Start& start, double alone,
                    Store* real, const Settings& settings) {
  setup.seed = setup.worker.seed = test.seed;
  setup.worker.model = start.model;
  setup.worker.games = std::make_shared<ModelledGames>(kGamesBytes, start.model);
  ModelledGames games(kCacheBytes, start.model);
  VirtualStore store;
  VirtualCluster cluster(setup, games, store);
  Master& master = cluster.master();
  if (real != nullptr) time_by(*real, store);
  start.prepare(master);
  for (int worker = 0; worker < setup.master.workers; ++worker)
    start.prepare(cluster.worker(worker).tables());
  Progress progress(cluster, settings.progress);
  std::vector<std::vector<MasterTurn>> stream;
  cluster.on_turn = [&](const MasterTurn& turn) {
    stream.back().push_back(turn);
    progress.show_if_due();
  };
  for (const Choice& goal : test.goals) {
    stream.emplace_back();
    master.begin(Goal::losing_sum(games, goal, master.facts()));
    const auto done = [&] {
      return master.solved() || static_cast<double>(master.expansions()) >= settings.limit;
    };
    cluster.run(done, INFINITY);
    progress.show_totals();
  }
  const bool solved = master.solved();
  if (!solved) alone = NAN;
  if (solved && test.loses && *test.loses != master.goal().losing_index().has_value()) {
    throw std::logic_error("the cluster and the lone thread disagree");
  }
  const double seconds = cluster.now();
  const MasterCounts counts = master.counts();
  if (real != nullptr) {
    const Counters& counters = counts.counters;
    std::printf("The store: %.0f%% busy, %.0f saves/s, %.0f look-ups/s, %.0f dropped\n",
                100 * cluster.tally().store_seconds / seconds,
                static_cast<double>(counters.facts_saved) / seconds,
                static_cast<double>(counters.look_ups) / seconds,
                static_cast<double>(counters.look_ups_dropped));
  }
  // A new thread has a heap of its own, like a real master, and not one that the workers have worn.
  const double replayed = std::async(std::launch::async, [&] {
                            return replay(setup.master, test, start, stream, counts, solved);
                          }).get();
  return {alone * setup.costs.expansion / seconds,
          static_cast<double>(counts.expansions) / alone,
          static_cast<double>(counts.expansions) * setup.costs.expansion / seconds,
          cluster.tally().search_seconds / seconds / (setup.master.workers * setup.worker.threads),
          cluster.tally().master_seconds / seconds,
          (replayed + cluster.tally().master_message_seconds) / seconds,
          static_cast<double>(counts.jobs) / seconds,
          static_cast<double>(counts.counters.facts_received) / seconds};
}

ClusterSetup setup_for(const std::string& shape, const Settings& settings) {
  ClusterSetup setup;
  setup.master.workers = std::stoi(shape);
  setup.master.table_bytes = setup.master.graph_bytes = kTableBytes;
  setup.master.has_store = true;
  setup.master.settings = settings.schedule;
  setup.worker.threads = std::stoi(shape.substr(shape.find('x') + 1));
  const int cores = setup.master.workers * setup.worker.threads;
  setup.worker.table_bytes = static_cast<std::size_t>(settings.table_bytes);
  setup.worker.cache_bytes = std::min(kCacheBytes, kAllCachesBytes / cores);
  setup.worker.slice = static_cast<std::uint64_t>(settings.slice);
  setup.costs = settings.costs;
  setup.costs.measure_master = settings.fixed == 0;
  return setup;
}

Sum one_land(const Position& position, ModelledGames& games) {
  Sum sum = games.encode(position);
  if (sum.lands.size() != 1) throw std::invalid_argument(to_text(position) + " is not one land");
  return sum;
}

std::vector<Case> cases_of(const Settings& settings, ModelledGames& games) {
  std::vector<std::vector<Choice>> problems;
  for (const std::string& text : split(settings.positions)) {
    if (problems.empty() || settings.together == 0) problems.emplace_back(1);
    problems.back().back().push_back(one_land(read_position(text), games));
  }
  for (const std::string& spots : split(settings.positions.empty() ? settings.spots : "")) {
    std::vector<Choice>& goals = problems.emplace_back();
    for (const int stone : stepping_stones(std::stoi(spots)))
      goals.push_back({games.encode(starting_position(stone))});
    goals.push_back({one_land(starting_position(std::stoi(spots)), games)});
  }
  std::vector<Case> cases;
  for (const std::vector<Choice>& goals : problems) {
    for (std::uint64_t seed = 1; static_cast<double>(seed) <= settings.seeds; ++seed)
      cases.push_back({goals, seed, {}, settings.baseline});
  }
  return cases;
}

void simulate(Settings settings) {
  ModelledGames games;
  std::vector<Case> cases = cases_of(settings, games);
  const Start start(settings);
  if (settings.baseline == 0) {
    std::vector<double> costs;
    for (Case& test : cases) {
      const double seconds = run_alone(test, start);
      costs.push_back(seconds / test.expansions);
    }
    if (settings.fixed == 0) settings.costs.expansion = median(costs);
  }
  // A seed steers one thread and a cluster differently, so each run is set against the median.
  const auto alone_on = [&](const Choice& problem) {
    std::vector<double> expansions;
    for (const Case& test : cases) {
      if (test.goals.back().front().lands == problem.front().lands)
        expansions.push_back(test.expansions);
    }
    return median(expansions);
  };
  StoreOptions options;
  options.memory_bytes = kTableBytes;
  const auto store =
      settings.store.empty() ? nullptr : std::make_unique<Store>(settings.store, options);
  std::printf("Simulation, at %.1f us an expansion\n", settings.costs.expansion * 1e6);
  std::printf("%7s %9s %7s %8s %6s %7s %8s %9s %10s\n", "shape", "speed-up", "work", "equal",
              "busy", "master", "replayed", "jobs/s", "facts/s");
  for (const std::string& shape : split(settings.shapes)) {
    const ClusterSetup setup = setup_for(shape, settings);
    std::array<std::vector<double>, Figures().size()> columns;
    for (const Case& test : cases) {
      const Figures figures =
          run_cluster(setup, test, start, alone_on(test.goals.back()), store.get(), settings);
      for (std::size_t i = 0; i < figures.size(); ++i) columns[i].push_back(figures[i]);
    }
    std::printf("%7s %9.2f %6.2fx %8.2f %5.0f%% %6.0f%% %7.0f%% %9.0f %10.0f\n", shape.c_str(),
                median(columns[0]), median(columns[1]), median(columns[2]),
                100 * median(columns[3]), 100 * median(columns[4]), 100 * median(columns[5]),
                median(columns[6]), median(columns[7]));
    std::fflush(stdout);
  }
}

}  // namespace
}  // namespace sprouts::sim

int main(int argc, char** argv) {
  try {
    sprouts::sim::simulate(sprouts::sim::read_settings(std::span(argv, argc).subspan(1)));
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "bench_scaling: %s\n", error.what());
    return 2;
  }
}
