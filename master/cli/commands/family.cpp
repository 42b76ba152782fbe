// `sprouts family`: the values of the positions that a pattern gives, and the periods in them.
#include "common/io/output_file.h"
#include "master/cli/commands/commands.h"
#include "master/cli/target.h"
#include "master/family/family_forms.h"

namespace sprouts {
namespace {

struct FamilyArguments {
  std::string pattern;
  std::vector<Parameter> parameters;
  bool misere = false;
  std::optional<double> seconds_each;
  std::optional<std::string> output;
};

Json member_json(const Family& family, const FamilyMember& member) {
  Json json = outcome_json(target_at(member.position, {.position = {}, .play = family.play}),
                           member.answer);
  for (std::size_t index = 0; index < family.parameters.size(); ++index)
    json["parameters"][family.parameters[index].name] = member.parameters[index];
  if (family.play == Play::kNormal && !member.answer.nimber) json["nimber"] = nullptr;
  return json;
}

Json periods_json(const Family& family, std::span<const Period> periods) {
  Json list = Json::array();
  for (const Period& period : periods) {
    Json exceptions = Json::array();
    for (const auto& [member, expected] : period.exceptions) {
      exceptions.push_back(member_json(family, family.members[member]));
      exceptions.back()["expected"] =
          family.play == Play::kNormal ? Json(expected) : Json(expected == 0 ? "loss" : "win");
    }
    list.push_back({{"parameter", family.parameters[list.size()].name},
                    {"period", period.length > 0 ? Json(period.length) : Json()},
                    {"from", period.length > 0 ? Json(period.from) : Json()},
                    {"exceptions", exceptions}});
  }
  return {{"periods", list}};
}

bool is_page(const std::string& output) {
  const std::string extension = content_extension(output);
  if (extension == ".html" || extension == ".htm") return true;
  if (extension == ".csv" || is_standard_output(output)) return false;
  throw Failure(ExitCode::kBadInput, "-o takes a name that ends in .csv or .html");
}

ExitCode solve_family(const FamilyArguments& arguments, const CommonOptions& common) {
  common.refuse_surface();
  Family family(arguments.pattern, arguments.parameters,
                arguments.misere ? Play::kMisere : Play::kNormal);
  const Replacement replacement = common.replacing(family_replacement(family));
  const bool page = arguments.output && is_page(*arguments.output);
  if (arguments.output) OutputFile::require_writable(*arguments.output, replacement);
  if (common.ends_dry_run()) return ExitCode::kDone;

  Session session(common.session_with_store());
  const bool complete = family.solve(session, arguments.seconds_each);
  session.close();
  const ExitCode code = complete ? ExitCode::kDone : ExitCode::kStopped;

  std::vector<Period> periods;
  while (periods.size() < family.parameters.size())
    periods.push_back(period_along(family, periods.size()));
  if (arguments.output) {
    OutputFile file(*arguments.output, replacement);
    file.write(page ? family_page(family, periods) : family_csv(family));
    file.commit();
    if (is_standard_output(*arguments.output)) return code;
  }
  if (common.json) {
    for (const FamilyMember& member : family.members) print_json(member_json(family, member));
    print_json(periods_json(family, periods));
  } else {
    print_line(family_text(family, periods));
  }
  return code;
}

}  // namespace

void declare_family(CommandLine& program, CommonOptions& common) {
  const auto arguments = std::make_shared<FamilyArguments>();
  CommandLine command =
      program.command("family", "Tabulate the values of a family of positions",
                      "sprouts family '0*{a}.AB|0*{b}.AB' a=1..12 b=1..12 -o family.html\n"
                      "sprouts family '0*{3*k+1}.1a1a' k=1..10 --limit-each 1m\n"
                      "sprouts family '0*{n}.12' n=1..12 --misere -o family.csv");
  command.text({"PATTERN", "", "A position with up to three parameters in braces", true},
               arguments->pattern);
  command.repeated({"RANGE", "", "Each parameter's values, such as a=1..12", true},
                   [arguments](const std::string& text) {
                     arguments->parameters.push_back(read_parameter(text));
                   });
  command.flag("--misere", arguments->misere, "The player who cannot move wins");
  declare_limit_each(command, arguments->seconds_each);
  command.text({"-o,--output", "FILE", "Also write FILE.csv, or FILE.html with a heat map"},
               arguments->output);
  declare_dry_run(command, common);
  command.on_run([arguments, &common] { return solve_family(*arguments, common); });
}

}  // namespace sprouts
