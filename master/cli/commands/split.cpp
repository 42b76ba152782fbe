// `sprouts split`: divides the open work on a target into lists. It only reads the store.
#include "common/base/quantities.h"
#include "master/cli/commands/commands.h"
#include "master/cli/target.h"
#include "master/split/part_files.h"

namespace sprouts {
namespace {

struct SplitArguments {
  TargetArguments target;
  int parts = 2;
  std::string prefix = "part";
};

ExitCode split(const SplitArguments& arguments, const CommonOptions& common) {
  const Target target = arguments.target.read(common);
  const std::string label = label_of(target.position, target.play);
  const PartFiles files(arguments.prefix, arguments.parts, label, common.force);
  const Store store = common.read_store();
  StoreView view(store);
  const std::vector<Part> parts = split_target(view, label, arguments.parts);
  if (parts[0].positions.empty()) log_warning("the store settles " + label + " already");
  files.write(parts, console_log());
  int number = 0;
  for (const Part& part : parts) {
    const std::string name = files.name(++number);
    const Json json{{"file", name}, {"positions", part.positions.size()}, {"share", part.share}};
    print_line(common.json ? json_text(json)
                           : printable(name) + ": " +
                                 count_text(part.positions.size(), "position") + ", about " +
                                 count_text(std::lround(100 * part.share)) + "% of the work left");
  }
  return ExitCode::kDone;
}

}  // namespace

void declare_split(CommandLine& program, const CommonOptions& common) {
  const auto arguments = std::make_shared<SplitArguments>();
  CommandLine command = program.command("split", "Divide a target's open work into lists",
                                        "sprouts split 63 --parts 2 -o part --db runs/63");
  arguments->target.declare(command, /*with_nimber=*/false);
  command.number({"--parts", "K", "How many (default: 2)"}, arguments->parts, 1, kMostParts);
  command.text({"-o,--output", "PREFIX", "For PREFIX1.txt and so on (default: part)"},
               arguments->prefix);
  command.on_run([arguments, &common] { return split(*arguments, common); });
}

}  // namespace sprouts
