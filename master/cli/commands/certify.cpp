// `sprouts certify`: the proof of an outcome or a nimber, for sprouts-check.
#include "master/certify/certify.h"

#include "common/base/quantities.h"
#include "common/game/position_heaps.h"
#include "common/io/files.h"
#include "common/io/output_file.h"
#include "common/proof/certificate_reader.h"
#include "master/cli/commands/commands.h"
#include "master/cli/progress_text.h"
#include "master/cli/target.h"

namespace sprouts {
namespace {

// The manifests of a list that a later one may share segments with. Each costs a reading.
constexpr std::size_t kMostShared = 8;

struct CertifyArguments {
  TargetArguments target;
  std::optional<std::string> list;
  std::string output;
  int format = 0;
};

// Throws Failure, and changes nothing, if the target's proof cannot go there.
CertificatePlace place_for(const Target& target, const std::string& output, int format,
                           const CommonOptions& common) {
  const Position claimed = heaps_as_lands(target.position);
  require_certifiable(claimed);
  return {output, format,
          common.replacing(proof_replacement(label_of(claimed, target.play), target.nimber))};
}

void print_certificate(const Target& target, const std::string& output, int format,
                       const Certificate& summary, std::uint64_t facts, bool as_json) {
  log_counters(summary.answer.cost);
  const std::string report = printable(output) + " claims " + summary.claim + ", with " +
                             count_text(summary.nimbers, "exact fact") + " in " +
                             count_text(summary.lines, "line");
  if (is_standard_output(output)) return log_info(report);
  if (!as_json) return print_line(report);
  Json json = answer_json(target, summary.answer, facts);
  json.update({{"certificate", output},
               {"nimbers", summary.nimbers},
               {"lines", summary.lines},
               {"certificate_bytes", summary.bytes},
               {"sha256", summary.sha256},
               {"format", format},
               {"resumed_lines", summary.resumed_lines},
               {"searched_again", summary.searched_again}});
  print_json(json);
}

ExitCode certify(const CertifyArguments& arguments, const CommonOptions& common) {
  const Target target = arguments.target.read(common);
  const CertificatePlace place = place_for(target, arguments.output, arguments.format, common);
  if (common.ends_dry_run()) return ExitCode::kDone;
  Session session(common.session_with_store());
  const Certificate summary = session.certify(target.question(), arguments.output,
                                              {.format = arguments.format, .force = common.force});
  if (target.spots > 0 && !target.nimber && !is_standard_output(place.file()) &&
      std::filesystem::is_regular_file(place.file())) {
    record_certified(session, {0, target.play == Play::kMisere}, *target.spots, place.file(),
                     summary, common.recorder());
  }
  const std::uint64_t facts = session.facts();
  session.close();
  print_certificate(target, arguments.output, place.format(), summary, facts, common.json);
  return ExitCode::kDone;
}

ExitCode certify_list(const CertifyArguments& arguments, const CommonOptions& common) {
  namespace fs = std::filesystem;
  const fs::path folder = arguments.output;
  if (arguments.format == 1 || (folder.has_filename() && !fs::is_directory(folder)) ||
      folder.empty())
    throw Failure(ExitCode::kBadInput, "--list writes format 2, and needs a folder: -o DIR/");
  const QuestionList list = arguments.target.read_list(*arguments.list, common);
  const auto file_of = [&](std::size_t index) {
    return (folder / (std::to_string(index + 1) + ".manifest")).string();
  };
  const bool is_new = !fs::exists(folder);
  for (std::size_t index = 0; index < list.positions.size(); ++index)
    place_for(target_at(list.positions[index], list.asked),
              is_new ? folder.string() : file_of(index), 2, common);
  if (common.ends_dry_run()) return ExitCode::kDone;
  Session session(common.session_with_store());
  make_folders(folder);
  std::multimap<std::uint64_t, fs::path> largest;  // By their lines.
  for (std::size_t index = 0; index < list.positions.size(); ++index) {
    const Target target = target_at(list.positions[index], list.asked);
    CertificateForm form{.format = 2, .force = common.force};
    // So an earlier run's proof is not written again.
    if (read_manifest(file_of(index))) form.shared.emplace_back(file_of(index));
    for (const auto& [lines, manifest] : largest) form.shared.push_back(manifest);
    const Certificate summary = session.certify(target.question(), file_of(index), form);
    print_certificate(target, file_of(index), 2, summary, session.facts(), common.json);
    largest.emplace(summary.lines, file_of(index));
    if (largest.size() > kMostShared) largest.erase(largest.begin());
  }
  session.close();
  return ExitCode::kDone;
}

}  // namespace

void declare_certify(CommandLine& program, CommonOptions& common) {
  const auto arguments = std::make_shared<CertifyArguments>();
  CommandLine command =
      program.command("certify", "Write the proof of a result, for sprouts-check",
                      "sprouts certify 17 -o 17.cert\n"
                      "sprouts certify 33 -o 33.cert.zst\n"
                      "mpirun -np 9 sprouts certify 45 -o 45.proof/ --time-limit 23h\n"
                      "sprouts certify --position '0*2.12' --nimber -o land.cert");
  arguments->target.declare(command);
  command.text({"-o,--output", "FILE",
                "Compressed if its name ends in .zst, .gz or .xz; DIR/ for segments", true},
               arguments->output);
  command.text({"--list", "FILE", "Prove each position of a list, as DIR/1.manifest and so on"},
               arguments->list);
  command.number({"--format", "1|2", "The format (default: 1 for a file, 2 for a folder)"},
                 arguments->format, 1, 2);
  declare_dry_run(command, common);
  command.on_run([arguments, &common] {
    return arguments->list ? certify_list(*arguments, common) : certify(*arguments, common);
  });
}

}  // namespace sprouts
