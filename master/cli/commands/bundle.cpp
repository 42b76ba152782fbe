// `sprouts bundle`: checked proofs as a folder for an archive or a referee. It only reads the
// store.
#include "master/bundle/bundle.h"

#include <set>

#include "common/base/quantities.h"
#include "common/base/stamp.h"
#include "master/cli/commands/commands.h"
#include "master/cli/target.h"

namespace sprouts {
namespace {

struct BundleArguments {
  std::vector<std::string> targets;
  bool misere = false;
  std::string folder;
  std::vector<std::string> authors;
};

std::vector<int> starts_among(const BundleArguments& arguments, const CommonOptions& common) {
  std::set<int> starts;
  for (const std::string& text : arguments.targets) {
    for (const Target& target :
         TargetArguments{text, {}, false, arguments.misere}.read_all(common)) {
      if (!target.spots || target.position != starting_position(*target.spots)) {
        throw Failure(ExitCode::kBadInput, "a bundle takes results of the ledger, and " +
                                               in_quotes(text) + " is no start on the plane");
      }
      starts.insert(*target.spots);
    }
  }
  return {starts.begin(), starts.end()};
}

ExitCode bundle(const BundleArguments& arguments, const CommonOptions& common) {
  if (arguments.folder.empty()) throw Failure(ExitCode::kBadInput, "the folder's name is empty");
  const std::vector<int> starts = starts_among(arguments, common);
  BundleContent content{{0, arguments.misere}, {}, release_text(), arguments.authors};
  content.results = results_to_bundle(common.read_store(), content.series, starts);
  const WorkGuard guard = common.guard();
  std::uint64_t bytes = 0;
  try {
    bytes = write_bundle(content, arguments.folder, [&](std::uint64_t done) {
      WorkGuard::note_work(1'000'000, 0);
      if (!common.quiet && progress_due()) show_progress("bundling: " + bytes_text(done));
    });
  } catch (const Interrupted& reason) {
    throw Failure(ExitCode::kStopped,
                  std::string("stopped (") + reason.what() + "); the same command goes on");
  }
  Json claims = Json::array();
  for (const BundledResult& result : content.results) claims.push_back(result.claim);
  return conclude(common, {{"folder", arguments.folder}, {"claims", claims}, {"bytes", bytes}},
                  printable(arguments.folder) + " holds " + count_text(claims.size(), "proof") +
                      " in " + bytes_text(bytes));
}

}  // namespace

void declare_bundle(CommandLine& program, const CommonOptions& common) {
  const auto arguments = std::make_shared<BundleArguments>();
  CommandLine command =
      program.command("bundle", "Pack checked proofs for an archive or a referee",
                      "sprouts bundle 1..23 -o proofs/\n"
                      "sprouts bundle 21 22 --misere -o misere/ --author 'Our group'");
  command.texts({"N", "", "Starts that the ledger has as checked: numbers and ranges", true},
                arguments->targets);
  command.flag("--misere", arguments->misere, "The player who cannot move wins");
  command.text({"-o,--output", "DIR/", "A new or empty folder", true}, arguments->folder);
  command.texts({"--author", "NAME", "For its CITATION.cff; may be repeated"}, arguments->authors);
  command.on_run([arguments, &common] { return bundle(*arguments, common); });
}

}  // namespace sprouts
