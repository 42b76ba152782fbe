// The real master and workers through delays, stalls, duplicates, stops and crashes.
//
//   SPROUTS_SIM_SEEDS=10000 build/bin/test_sim     the long run
//   SPROUTS_SIM_SEED=1234 build/bin/test_sim       replays one seed, or begins a run there
#include <doctest/doctest.h>

#include <cstdlib>
#include <unordered_map>
#include <utility>

#include "common/base/dice.h"
#include "common/protocol/codec.h"
#include "tests/sim/virtual_cluster.h"

namespace sprouts::sim {
namespace {

// Nimbers by the definition, over the whole game: no couple, table or proof number.
class Reference {
 public:
  Nimber of(const Sum& sum) {
    Nimber nimber = sum.heap;
    for (const Key& land : sum.lands) nimber ^= of(land);
    return nimber;
  }

  Nimber of(const Key& land) {
    if (const auto known = nimbers_.find(land); known != nimbers_.end()) return known->second;
    ChildList children;
    games_.of(land).list_moves(land, children);
    std::uint64_t seen = 0;
    for (const ChildList::Child& child : children.children()) {
      seen |= std::uint64_t{1} << of(children.sum(child));
    }
    return nimbers_[land] = static_cast<Nimber>(std::countr_one(seen));
  }

 private:
  ModelledGames games_;
  std::unordered_map<Key, Nimber> nimbers_;
};

Reference& reference() {
  static Reference the_reference;
  return the_reference;
}

class Scenario {
 public:
  explicit Scenario(std::uint64_t seed) : dice_(seed) {
    wants_nimbers_ = pick(0, 2) == 0;
    if (pick(0, 1) == 0) {
      Sum sum{{}, static_cast<Nimber>(pick(0, 1) * pick(0, 3))};
      for (int parts = pick(1, 2); parts > 0; --parts) {
        const Sum part = games_.encode(draw_position());
        sum.lands.insert(sum.lands.end(), part.lands.begin(), part.lands.end());
        sum.heap ^= part.heap;
      }
      sums_.push_back(sum);
    } else {
      for (int choices = pick(2, 4); choices > 0; --choices) {
        sums_.push_back(games_.encode(draw_position()));
      }
    }
    for (const Sum& sum : sums_) lands_.insert(lands_.end(), sum.lands.begin(), sum.lands.end());
  }

  // Launches until one ends in an answer. Later ones live longer and suffer less.
  void run() {
    for (int launch = 0; !run_launch(launch); ++launch) REQUIRE(launch < 40);
    for (const auto& [land, fact] : store_.facts) {
      REQUIRE_FALSE(fact.knowledge.contradicts(Knowledge::exactly(reference().of(land))));
    }
    Master again(games_, {});
    again.recall(store_.look_up(lands_), kAllWorkers);
    again.begin(goal(again));
    REQUIRE(again.solved());
    check_answer(again.goal());
  }

  std::map<std::string, std::uint64_t> seen;  // How often each kind of event came.
  std::uint64_t trace = 0;

 private:
  int pick(int least, int most) { return dice_.from_to(least, most); }

  Position draw_position() {
    Position position = starting_position(5);
    for (int moves = pick(0, 3); moves > 0; --moves) {
      const std::vector<Position> children = moves_of(position);
      position = dice_.pick(children);
    }
    return position;
  }

  Goal goal(const Master& master) {
    return wants_nimbers_ ? Goal::nimbers(lands_, master.facts())
                          : Goal::losing_sum(games_, sums_, master.facts());
  }

  void check_answer(const Goal& answer) const {
    if (wants_nimbers_) {
      for (std::size_t i = 0; i < lands_.size(); ++i) {
        REQUIRE(answer.values()[i] == Knowledge::exactly(reference().of(lands_[i])));
      }
    } else if (const std::optional<std::size_t> losing = answer.losing_index()) {
      REQUIRE(reference().of(sums_[*losing]) == 0);
    } else {
      for (const Sum& sum : sums_) REQUIRE(reference().of(sum) != 0);
    }
  }

  ClusterSetup draw_setup(int launch) {
    ClusterSetup setup;
    setup.seed = setup.worker.seed = dice_.any();
    setup.master.workers = pick(1, 4);
    setup.master.has_store = true;
    setup.master.lease_seconds = 0.02;
    setup.master.graph_bytes = std::size_t{1} << pick(12, 22);
    setup.master.settings.least_budget = pick(1, 6);
    setup.master.settings.split_budget = pick(1, 6);
    setup.master.settings.job_spacing = pick(0, 2) * setup.master.settings.least_budget / 4;
    setup.master.settings.lone_threads = pick(1, 2);
    setup.master.settings.spare_jobs = pick(0, 2) / 2.0;
    setup.master.settings.first_consultation = pick(1, 200);
    setup.worker.threads = pick(1, 3);
    setup.worker.table_bytes = setup.master.table_bytes = std::size_t{1} << 19;
    setup.worker.cache_bytes = std::size_t{1} << 20;
    setup.worker.search = pick(0, 3) == 0 ? SearchKind::kAlphaBeta : SearchKind::kDfpn;
    setup.worker.slice = pick(1, 8);
    setup.costs.expansion = 200e-6;
    const double harshness = 0.01 / (1 + launch);
    setup.faults = {pick(0, 10) * harshness, pick(0, 30) * harshness, pick(0, 4) * harshness,
                    pick(0, 2) * harshness};
    return setup;
  }

  Checkpoint load_checkpoint() {
    if (store_.checkpoint.empty()) return {};
    if (pick(0, 4) != 0) return decode_checkpoint(store_.checkpoint);
    std::string damaged = std::exchange(store_.checkpoint, {});
    dice_.pick(damaged) ^= static_cast<char>(1 << pick(0, 7));
    REQUIRE_THROWS_AS(decode_checkpoint(damaged), Failure);
    return {};
  }

  // Whatever the master was given as worth saving must be in the store by the end of its turn.
  void watch_saving(VirtualCluster& cluster, std::vector<Fact>& owed) {
    cluster.on_turn = [&owed, &cluster](const MasterTurn& turn) {
      for (const auto& [worker, frame] : turn.frames) {
        const Message message = decode_message(*frame);
        const auto* report = std::get_if<Report>(&message);
        if (report == nullptr) continue;
        for (const FactView fact : report->reserve) owed.push_back(fact.owned());
        for (const FactView fact : report->facts) {
          if (fact.effort >= cluster.master().thresholds().save) owed.push_back(fact.owned());
        }
      }
    };
  }

  bool run_launch(int launch) {
    std::vector<Fact> owed;
    for (const auto& [land, fact] : store_.facts) owed.push_back(fact);
    VirtualCluster cluster(draw_setup(launch), games_, store_);
    Master& master = cluster.master();
    watch_saving(cluster, owed);
    const auto present = [&] {
      return std::ranges::all_of(master.roster(), [](const Member& m) { return m.threads > 0; });
    };
    REQUIRE(cluster.run(present, 10));

    const Checkpoint checkpoint = load_checkpoint();
    TableUpdate update{.estimates = checkpoint.estimates};
    const bool preloads = pick(0, 2) != 0;
    for (const auto& [land, fact] : store_.facts) {
      if (preloads) update.facts.add(fact);
    }
    master.send_update(std::move(update));
    master.set_store_state(!preloads, false);
    master.recall(store_.look_up(lands_), kAllWorkers);
    master.begin(goal(master), checkpoint);

    const auto solved = [&] { return master.solved(); };
    const double life = 0.002 * pick(1, 40) * (1 + launch * launch);
    if (!cluster.run(solved, cluster.now() + life / 2)) {
      store_.checkpoint = encode_checkpoint(master.checkpoint());
      cluster.run(solved, cluster.now() + life / 2);
    }
    const bool crashes = !master.solved() && pick(0, 1) == 0;
    seen["crashes"] += crashes ? 1 : 0;
    if (!crashes) {
      seen["stops"] += master.solved() ? 0 : 1;
      master.set_paused(true);
      master.request_state({0, {}, 1000, 1000});
      REQUIRE(cluster.run([&] { return master.state_received(); }, cluster.now() + 10));
      store_.checkpoint = encode_checkpoint(master.checkpoint());
    }
    const bool done = master.solved();
    if (done) {
      check_answer(master.goal());
      master.save(lands_);
      store_.put(master.act(cluster.now()).save);
    }
    for (const Fact& fact : owed) {
      const Knowledge stored = store_.facts[fact.land].knowledge;
      REQUIRE(stored.merged(fact.knowledge) == stored);
    }
    add(cluster);
    return done;
  }

  void add(VirtualCluster& cluster) {
    const Tally& tally = cluster.tally();
    seen["jobs"] += cluster.master().counts().jobs;
    seen["consultations"] += cluster.master().counts().consultations;
    seen["duplicates"] += tally.duplicates;
    seen["messages between workers"] += tally.peer_messages;
    seen["stalls"] += tally.stalls;
    seen["expired leases"] += tally.leases_lost;
    seen["worker restarts"] += tally.restarts;
    trace = trace * 1000003 + tally.trace;
  }

  Dice dice_;
  // A game learns its order of moves, so one that seeds shared would keep them from replaying.
  ModelledGames games_;
  std::vector<Sum> sums_;
  std::vector<Key> lands_;
  bool wants_nimbers_ = false;
  VirtualStore store_;
};

std::optional<std::uint64_t> setting(const char* name) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::optional(std::stoull(text)) : std::nullopt;
}

TEST_CASE("every seed ends in the right answer with no saved fact lost") {
  const std::optional<std::uint64_t> only = setting("SPROUTS_SIM_SEED");
  const std::uint64_t first = only.value_or(0);
  const std::uint64_t count = setting("SPROUTS_SIM_SEEDS").value_or(only ? 1 : 300);
  std::map<std::string, std::uint64_t> seen;
  for (std::uint64_t seed = first; seed < first + count; ++seed) {
    INFO("replay with SPROUTS_SIM_SEED=", seed);
    Scenario scenario(seed);
    REQUIRE_NOTHROW(scenario.run());
    for (const auto& [what, times] : scenario.seen) seen[what] += times;
  }
  std::string summary = std::to_string(count) + " seeds";
  for (const auto& [what, times] : seen) {
    summary += ", " + std::to_string(times) + " " + what;
    CHECK(times >= count / 20);
  }
  MESSAGE(summary);
}

TEST_CASE("a seed replays exactly") {
  const auto trace = [](std::uint64_t seed) {
    Scenario scenario(seed);
    scenario.run();
    return scenario.trace;
  };
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const std::uint64_t first = trace(seed);
    CHECK(first != trace(seed + 1));
    CHECK(first == trace(seed));
  }
}

}  // namespace
}  // namespace sprouts::sim
