// `sprouts outline`: a small file from which anyone can make a proof, or its settled parts, again.
// It only reads the store.
#include "common/guide/outline/outline.h"

#include "common/base/quantities.h"
#include "common/game/surface/surface_game.h"
#include "common/io/output_file.h"
#include "master/cli/commands/commands.h"
#include "master/cli/scan_monitor.h"
#include "master/cli/target.h"
#include "master/inspect/store_view.h"
#include "master/outline/outline_maker.h"

namespace sprouts {
namespace {

constexpr std::uint64_t kLeastOutlineBytes = 1024;

struct OutlineArguments {
  TargetArguments target;
  std::string output;
  std::uint64_t most_bytes = Outline::kMostFileBytes;
  bool unfinished = false;
};

void require_proof(const Store& store, const ProofSubject& subject) {
  StoreView view(store);
  for (const Position& position : subject.positions) {
    const Answer known = view.look_up(position, subject.play);
    if (known.outcome != Outcome::kUnknown && (known.nimber || !subject.nimbers)) continue;
    throw Failure(ExitCode::kBadInput,
                  "the store has no proof of " + label_of(position, subject.play) +
                      "; solve it first, or outline what is settled so far with --unfinished");
  }
}

ExitCode outline(const OutlineArguments& arguments, const CommonOptions& common) {
  ProofSubject subject{.nimbers = arguments.target.nimber};
  for (const Target& target : arguments.target.read_all(common)) {
    if (!surface::is_plane(target.position))
      throw Failure(ExitCode::kBadInput, "outlines cover the plane only");
    subject.positions.push_back(target.position);
    subject.play = target.play;
  }
  if (arguments.most_bytes < kLeastOutlineBytes)
    throw Failure(ExitCode::kBadInput, "--max-size: an outline needs 1K or more");
  const auto is_own = [labels = labels_of(subject, arguments.unfinished)](const EarlierFile& file) {
    return Outline::begins_one_of(file.head, labels);
  };
  OutputFile file(arguments.output, common.replacing({"an outline of the same target", is_own}));

  const Store store = common.read_store();
  if (!arguments.unfinished) require_proof(store, subject);
  subject.model = common.model(&store);
  const WorkGuard guard = common.guard();
  MadeOutline made;
  try {
    made = arguments.unfinished
               ? make_unfinished_outline(store, subject, arguments.most_bytes)
               : make_outline(store, subject, arguments.most_bytes, common.memory_cap());
  } catch (const Interrupted& reason) {
    throw Failure(ExitCode::kStopped,
                  std::string("stopped (") + reason.what() + "), so no outline was written");
  }
  file.write(made.file);
  const std::uint64_t bytes = file.commit();

  const std::string source =
      arguments.unfinished ? "the store" : "a proof of " + count_text(made.proof_lines, "line");
  const std::string report = printable(arguments.output) + " has " + count_text(made.nimbers) +
                             " of the " + count_text(made.all_nimbers, "exact fact") + " in " +
                             source + ", in " + bytes_text(bytes);
  if (is_standard_output(arguments.output)) {
    log_info(report);
    return ExitCode::kDone;
  }
  Json json{{"file", arguments.output}, {"bytes", bytes}, {"nimbers", made.nimbers}};
  json[arguments.unfinished ? "stored_nimbers" : "proof_nimbers"] = made.all_nimbers;
  if (!arguments.unfinished) json["proof_lines"] = made.proof_lines;
  return conclude(common, json, report);
}

}  // namespace

void declare_outline(CommandLine& program, const CommonOptions& common) {
  const auto arguments = std::make_shared<OutlineArguments>();
  CommandLine command =
      program.command("outline", "Write a small file from which a proof is quickly made again",
                      "sprouts outline 33 -o 33.outline\n"
                      "sprouts outline 18..20 --misere -o misere.outline --max-size 100K\n"
                      "sprouts outline 57 --unfinished -o 57.outline --max-size 1M\n"
                      "sprouts certify 33 --outline 33.outline --db new.db -o 33.proof/");
  arguments->target.declare(command);
  command.text({"-o,--output", "FILE", "The outline", true}, arguments->output);
  command.parsed({"--max-size", "SIZE", "Keep only the dearest part, such as 5M"},
                 arguments->most_bytes, read_bytes);
  command.flag("--unfinished", arguments->unfinished, "Outline what an open search has settled");
  command.on_run([arguments, &common] { return outline(*arguments, common); });
}

}  // namespace sprouts
