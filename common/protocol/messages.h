// All that the master and the workers say to each other.
//
// Any message may come late or twice: facts are idempotent, counters are running totals, and jobs
// and requests have rising numbers.
#pragma once

#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "common/facts/counters.h"
#include "common/facts/couple.h"
#include "common/guide/briefing.h"
#include "common/protocol/fact_batch.h"
#include "common/protocol/proof_messages.h"
#include "common/search/line_step.h"
#include "common/search/sample.h"
#include "common/search/search_kind.h"

namespace sprouts {

inline constexpr double kDefaultSilenceSeconds = 120;

// Opens a session on a worker process. A zero leaves the choice to the worker.
struct Setup {
  std::uint64_t session = 0;
  std::int32_t threads = 0;
  std::uint64_t memory_bytes = 0;
  SearchKind search = SearchKind::kDfpn;
  std::uint64_t seed = 0;
  double silence_seconds = 0;
  bool shared_table = true;  // Whether one rank on each host searches for the others there.
};

// A worker's first word. A worker that starts afresh has a higher incarnation.
struct Hello {
  std::uint64_t incarnation = 0;
  std::int32_t threads = 0;
  std::uint64_t fact_capacity = 0;
  std::string warning;
};

struct Job {
  static constexpr std::uint64_t kUnlimited = ~std::uint64_t{0};

  std::uint64_t id = 0;
  Couple couple;
  std::uint64_t budget = 0;  // Expansions, over all of its threads.
  std::int32_t width = 1;    // Threads to put on it. Threads with nothing else to do join them.
  // Once it has made `least` expansions, the job ends early if either number reaches its limit.
  std::uint64_t least = kUnlimited;
  ProofNumbers limits = {};
  // Once it has made this many, it counts as outlasted while the master is short of leaves.
  std::uint64_t least_to_split = kUnlimited;
  // If above 0, the job only consults the analogues of a couple that has cost so much.
  float consults_after = 0;

  bool consults() const { return consults_after > 0; }
};

// When facts leave a worker, by their effort, and other standing orders.
struct Thresholds {
  Effort report = 0;
  Effort save = 0;       // The master drops what is cheaper, so the worker keeps it in reserve.
  bool keeps = false;    // Whether there is a store at all.
  bool look_up = false;  // Whether the store holds facts that the worker was never sent.
  std::uint32_t sample_spacing = 0;    // As in Searcher.
  std::uint8_t look_up_doublings = 0;  // Of the cost that earns a couple a look-up.
  Effort relay = 0;  // The master passes on nothing cheaper, so the worker tells its peers.
  bool short_of_leaves = false;  // Whether several workers have no job.

  bool operator==(const Thresholds&) const = default;
};

// Answered once every job cancelled before it has stopped.
struct StateRequest {
  std::uint64_t id = 0;         // Zero for no request.
  std::vector<Key> lands;       // Report what you know of these,
  std::uint64_t estimates = 0;  // up to this many of your proof numbers,
  std::uint64_t reserve = 0;    // and up to this many of the facts that were too cheap to save.
};

struct Orders {
  std::vector<std::uint64_t> cancelled;
  std::vector<Job> jobs;
  Thresholds thresholds;
  StateRequest request;
};

// What the store and other workers know.
struct TableUpdate {
  std::uint64_t serial = 0;
  FactBatch facts = {};
  FactBatch hints = {};  // Imported values, in the shape of exact facts.
  std::vector<Estimate> estimates = {};
  std::string model = {};  // A model's file, to use from now on.
  bool steers = false;     // Whether these marks of Steering replace the present ones.
  std::vector<std::uint64_t> steering = {};
  bool follows = false;  // Likewise for these files of outlines.
  std::vector<std::string> outlines = {};
};

// From one worker to another. It may be lost.
struct PeerFacts {
  std::uint64_t session = 0;
  FactBatch facts;
};

struct JobResult {
  std::uint64_t id = 0;
  std::uint64_t expansions = 0;
  Knowledge knowledge;   // Of the job's land.
  ProofNumbers numbers;  // Of the couple, if that leaves it open.
  // Whether it then used its whole budget, and if so, what the worker has on its children.
  bool outlasted = false;
  std::vector<Estimate> child_estimates;
  FactBatch child_facts;
  Briefing briefing = {};
  std::vector<Analogy> analogies = {};  // Of a consultation.
};

// Where one thread was at some moment. As in a profiler, it stands for all of the worker's
// expansions since the trace before.
struct Trace {
  std::uint64_t job = 0;
  std::uint64_t expansions = 0;
  std::vector<LineStep> line;  // From the job's couple down.
};

struct Report {
  std::uint64_t incarnation = 0;
  std::uint64_t expansions = 0;  // Since the worker started.
  Counters counters;             // Likewise.
  std::uint64_t update = 0;      // The latest serial learned.
  std::int32_t busy_threads = 0;
  ProofNumbers numbers;  // Of a job that is running, to show when it is the only one.
  FactBatch facts;
  std::vector<Sample> samples;  // To learn from.
  std::vector<JobResult> results;
  std::vector<Trace> traces;
  std::vector<Key> wanted;  // Lands to look up.

  std::uint64_t request = 0;  // The one that this report answers, if any.
  FactBatch answers;
  FactBatch reserve;
  std::vector<Estimate> estimates;

  double cpu_seconds = 0;   // Filled in by the worker's rank.
  std::string stop_reason;  // Why the worker asks the run to stop, if it does.
};

// A worker cannot go on.
struct Fault {
  ExitCode code = ExitCode::kInternal;
  std::string cause;
};

enum class Notice : std::uint8_t {
  kAlive,       // The master's process is still there.
  kSessionEnd,  // Drop the tables.
  kExit,        // Echoed by the worker as its last word.
};

using Message = std::variant<Setup, Hello, Orders, TableUpdate, Report, Fault, Notice, ProofOrders,
                             ProofReport, PeerFacts>;
using SharedMessage = std::shared_ptr<const Message>;

template <class Content>
SharedMessage share(Content content) {
  return std::make_shared<const Message>(std::move(content));
}

}  // namespace sprouts
