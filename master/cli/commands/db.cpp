// `sprouts db`: moves facts in and out of a store, and looks after it.
#include "common/base/quantities.h"
#include "common/game/notation.h"
#include "common/io/output_file.h"
#include "master/campaign/costs.h"
#include "master/certify/certificate_import.h"
#include "master/certify/checker_command.h"
#include "master/cli/commands/commands.h"
#include "master/cli/scan_monitor.h"
#include "master/inspect/merge_news.h"
#include "master/inspect/status_text.h"
#include "master/schedule/checkpoint.h"
#include "master/store/spr_file.h"
#include "master/store/storage_fault.h"
#include "master/store/store_maintenance.h"
#include "master/store/store_pages.h"

namespace sprouts {
namespace {

constexpr std::size_t kGameCacheBytes = std::size_t{16} << 20;

struct DbArguments {
  std::string path;
  bool hints = false;
  bool misere = false;
  bool surfaces = false;
  bool glop = false;
  std::uint64_t least_cost = 0;
};

Json tally_json(const HintTally& tally) {
  return {{"added", tally.added},
          {"repeated", tally.repeated},
          {"disputed", tally.disputed},
          {"confirmed", tally.confirmed},
          {"false", tally.refuted}};
}

ExitCode import_certificate(const std::string& path, const CommonOptions& common) {
  const StoreOptions options = common.store_options(StoreAccess::kWrite);
  std::vector<std::string> checker =
      checker_command("importing a certificate", common.run.threads, common.quiet);
  if (common.run.memory_bytes > 0)
    checker.push_back("--memory=" + std::to_string(common.run.memory_bytes));
  const auto known = [&](const std::string& sha256) -> std::optional<std::string> {
    if (!Store::exists(common.db())) return std::nullopt;
    return checked_claim(common.read_store(), sha256);
  };
  CheckedCertificate certificate(path, checker, scan_monitor("checking", common), known);
  Store store(common.db(), options);
  Games games(kGameCacheBytes);
  const ImportTally tally =
      certificate.store_facts(store, games, scan_monitor("importing", common));
  // Two lines are the heading.
  const Certificate summary{{},
                            certificate.claim(),
                            tally.nimbers,
                            tally.lines + certificate.lemmas() + 2,
                            certificate.bytes()};
  record_imported(store, manifest_or_file(path), summary, common.recorder());
  return conclude(common,
                  {{"claim", certificate.claim()},
                   {"values", tally.lines},
                   {"learned", tally.learned},
                   {"unusable", tally.unusable},
                   {"facts", store.counts().facts},
                   {"hints", store.counts().hints}},
                  "checked " + certificate.claim() + ", and read " +
                      count_text(tally.lines, "value") + ": " + count_text(tally.learned) +
                      " with news; the store now holds " + counts_text(store.counts()));
}

ExitCode import_file(const DbArguments& arguments, const CommonOptions& common) {
  if (is_certificate(arguments.path)) return import_certificate(arguments.path, common);
  const StoreOptions options = common.store_options(StoreAccess::kWrite);
  Games games(kGameCacheBytes);
  SprContent content = read_spr(arguments.path, games, options.warn,
                                scan_monitor("reading", common, /*catches_signals=*/false));
  Store store(common.db(), options);
  const HintTally tally = import_hints(content, store, scan_monitor("importing", common));
  Json json{{"values", content.values}};
  json.update(tally_json(tally));
  json.update({{"unusable", content.unusable},
               {"facts", store.counts().facts},
               {"hints", store.counts().hints}});
  return conclude(common, json,
                  "read " + count_text(content.values, "value") + ": " + tally_text(tally) +
                      if_any(content.unusable, "of no use for a single land"));
}

ExitCode export_file(const DbArguments& arguments, const CommonOptions& common) {
  const Store store = common.read_store();
  const auto monitor = scan_monitor("exporting", common);
  Games games(kGameCacheBytes);
  const SprSelection selection{arguments.misere ? Play::kMisere : Play::kNormal, arguments.hints,
                               arguments.surfaces || arguments.glop, arguments.glop};
  const auto comparing = scan_monitor("comparing", common);
  OutputFile file(arguments.path,
                  common.replacing(spr_replacement(store, games, selection, comparing)));
  const SprCounts counts = write_spr(
      store, games, selection, [&](std::string_view text) { file.write(text); }, monitor);
  file.commit();
  if (!arguments.misere && store.counts().misere_facts > 0) {
    log_info("the store also has misere facts, which `db export --misere` writes");
  }
  if (is_standard_output(arguments.path)) return ExitCode::kDone;
  return conclude(common,
                  {{"file", arguments.path}, {"facts", counts.facts}, {"hints", counts.hints}},
                  "wrote " + count_text(counts.facts, "fact") +
                      (arguments.hints ? " and " + count_text(counts.hints, "hint") : "") + " to " +
                      printable(arguments.path));
}

// A ledger only grows, so its earlier costs have no solved start that the present ones lack.
Replacement costs_replacement(const std::string& text) {
  return {"the costs of this store", [&text](const EarlierFile& file) {
            for (std::size_t number = 1; !file.line(number).empty(); ++number) {
              const std::string_view row = file.line(number);
              const std::string start(row.substr(0, row.find(',', row.find(',') + 1)));
              if (!row.starts_with(start + ",open,") && text.find('\n' + start + ',') == text.npos)
                return false;
            }
            return file.head.starts_with("play,spots,model,expansions,");
          }};
}

ExitCode export_costs(const DbArguments& arguments, const CommonOptions& common) {
  const Store store = common.read_store();
  const std::string text = costs_text(store);
  OutputFile file(arguments.path, common.replacing(costs_replacement(text)));
  file.write(text);
  file.commit();
  if (is_standard_output(arguments.path)) return ExitCode::kDone;
  return conclude(common, {{"file", arguments.path}}, "wrote " + printable(arguments.path));
}

ExitCode merge_store(const DbArguments& arguments, const CommonOptions& common) {
  std::error_code ignored;
  if (std::filesystem::equivalent(arguments.path, common.db(), ignored)) {
    throw Failure(ExitCode::kBadInput,
                  "cannot merge a store into itself; name the one that receives with --db");
  }
  const Store source(arguments.path, common.store_options(StoreAccess::kRead));
  Store store(common.db(), common.store_options(StoreAccess::kWrite));
  StoreMaintenance(scan_monitor("comparing", common)).require_agreement(store, source);
  MergeNews open_targets(store, source);
  const MergeSummary summary =
      StoreMaintenance(scan_monitor("merging", common)).merge(store, source);
  Json json{{"read", summary.facts_read}, {"learned", summary.facts_learned}};
  json.update(tally_json(summary.hints));
  json.update({{"facts", store.counts().facts}, {"hints", store.counts().hints}});
  json.update(
      {{"checked", summary.certificates.checked}, {"unchecked", summary.certificates.unchecked}});
  json.update({{"booked_expansions", summary.booked.expansions},
               {"booked_core_hours", summary.booked.core_seconds / 3600},
               {"booked_cpu_hours", summary.booked.cpu_seconds / 3600}});
  const std::vector<TargetNews> news = open_targets.read();
  json["settled"] = json["advanced"] = Json::array();
  for (const TargetNews& each : news) {
    json[each.outcome == Outcome::kUnknown ? "advanced" : "settled"].push_back(
        {{"target", each.label},
         {"outcome", outcome_name(each.outcome)},
         {"children", each.after.children},
         {"refuted", each.after.refuted},
         {"refuted_before", each.before.refuted}});
  }
  return conclude(common, json,
                  "read " + count_text(summary.facts_read, "land") + ": " +
                      count_text(summary.facts_learned) + " with news, " +
                      tally_text(summary.hints) + "; the store now holds " +
                      counts_text(store.counts()) + merge_news_text(news, summary.booked));
}

ExitCode back_up(const DbArguments& arguments, const CommonOptions& common) {
  if (arguments.path.empty()) throw Failure(ExitCode::kBadInput, "the backup's name is empty");
  const auto [counts, certificates] =
      StoreMaintenance(scan_monitor("copying", common))
          .backup(common.db(), arguments.path, common.store_options(StoreAccess::kWrite),
                  effort_of(arguments.least_cost));
  Json json{{"backup", arguments.path}, {"facts", counts.facts}, {"hints", counts.hints}};
  json.update({{"checked", certificates.checked}, {"unchecked", certificates.unchecked}});
  return conclude(common, json,
                  "copied " + counts_text(counts) + " to " + printable(arguments.path));
}

void list_false_hints(const Store& store, Games& games) {
  for_each_page(store, &Store::scan_false_hints, kVariants, [&](const std::vector<Hint>& page) {
    for (const Hint& hint : page) {
      const bool misere = variant_of(hint.land) == Variant::kMisere;
      print_line("false hint: " + to_text(games.decode(hint.land)) +
                 (misere ? " loses in misere play" : " " + std::to_string(hint.nimber)));
    }
  });
}

[[noreturn]] void refuse_store(const CommonOptions& common, const std::string& cause) {
  if (common.json) print_error_object(ExitCode::kCheckFailed, cause, {{"sound", false}});
  throw Failure(ExitCode::kCheckFailed, cause);
}

ExitCode check_store(const DbArguments& /*arguments*/, const CommonOptions& common) {
  try {
    const Store store = common.read_store();
    Games games(kGameCacheBytes);
    const std::uint64_t records =
        StoreMaintenance(scan_monitor("checking", common)).check(store, [&](KeyView land) {
          games.decode(land);
        });
    const auto faults = StoreMaintenance::damaged_checkpoints(store, decode_checkpoint);
    for (const std::string& fault : faults) log_error(fault);
    if (!faults.empty()) {
      refuse_store(
          common,
          "the facts are sound, but the store has " +
              count_text(faults.size(), "damaged checkpoint") +
              ". A run falls back to an older one or to the facts; the files can be deleted");
    }
    const StoreCounts counts = store.counts();
    if (!common.json) list_false_hints(store, games);
    Json json{{"sound", true}, {"records", records}, {"facts", counts.facts}};
    json.update({{"hints", counts.hints}, {"false_hints", counts.false_hints}});
    return conclude(common, json, "the store is sound: " + counts_text(counts));
  } catch (const DamagedStore& damage) {
    refuse_store(common, damage.what());
  }
}

ExitCode repair_store(const DbArguments& /*arguments*/, const CommonOptions& common) {
  const RepairSummary summary = StoreMaintenance(scan_monitor("repairing", common))
                                    .repair(common.db(), common.store_options(StoreAccess::kWrite));
  Json json{{"facts", summary.after.facts}, {"old_files", summary.old_files.string()}};
  std::string text = "recovered " + counts_text(summary.after);
  if (summary.before) {
    json["facts_before"] = summary.before->facts;
    text += "; the last count that could be read was " + count_text(summary.before->facts, "fact");
  }
  return conclude(common, json,
                  text + "\nthe old files are in " + printable(summary.old_files.string()) +
                      ", which can be deleted");
}

}  // namespace

void declare_db(CommandLine& program, const CommonOptions& common) {
  const auto arguments = std::make_shared<DbArguments>();
  CommandLine db = program.command("db", "Move facts in and out of a store, and look after it",
                                   "sprouts db import glop.spr\n"
                                   "sprouts db backup /archive/sprouts.db\n"
                                   "sprouts db check --db runs/63");
  const auto add = [&](const char* name, const char* summary, const char* examples, auto action) {
    CommandLine command = db.command(name, summary, examples);
    command.on_run([arguments, &common, action] {
      common.refuse_surface();
      return action(*arguments, common);
    });
    return command;
  };

  add("import", "Read a .spr file as hints, or a certificate as facts",
      "sprouts db import glop.spr\n"
      "sprouts db import 45.cert.zst",
      import_file)
      .text({"FILE", "", "The file, or - for standard input", true}, arguments->path);

  CommandLine exporter = add("export", "Write the proved nimbers as a .spr file",
                             "sprouts db export facts.spr\n"
                             "sprouts db export losses.spr --misere",
                             export_file);
  exporter.text({"FILE", "", "The file, or - for standard output", true}, arguments->path);
  exporter.flag("--hints", arguments->hints, "Add imported values that are not proved yet");
  exporter.flag("--misere", arguments->misere, "Write the positions that lose in misere play");
  exporter.flag("--all-surfaces", arguments->surfaces,
                "Add positions off the plane, which other programs misread");
  exporter.flag("--glop", arguments->glop, "Add them in GLOP's form, which has no @0");

  add("costs", "Write the ledger's costs for `estimate`", "sprouts db costs ours.csv", export_costs)
      .text({"FILE", "", "The file, or - for standard output", true}, arguments->path);
  add("merge", "Add another store's facts and hints", "sprouts db merge other.db --db sprouts.db",
      merge_store)
      .text({"DIR", "", "The other store, which is only read", true}, arguments->path);
  CommandLine copier = add(
      "backup", "Make a consistent copy, also of a store in use",
      "sprouts db backup /archive/sprouts.db\nsprouts db backup week.db --min-cost 1000", back_up);
  copier.text({"DIR", "", "A new or empty folder", true}, arguments->path);
  copier.number({"--min-cost", "N", "Only the facts that cost about N expansions or more"},
                arguments->least_cost, 1, UINT64_MAX);
  add("check", "Read every record and checksum", "sprouts db check --db runs/63", check_store);
  add("repair", "Rebuild a damaged store from all that can be read",
      "sprouts db repair --db runs/63", repair_store);
}

}  // namespace sprouts
