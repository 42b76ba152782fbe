// `sprouts model`: shows, exports and trains the model that orders the search.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/base/quantities.h"
#include "common/io/output_file.h"
#include "common/io/sha256.h"
#include "master/cli/commands/commands.h"
#include "master/query/list_file.h"
#include "master/store/store_reading.h"
#include "master/store/stored_model.h"
#include "master/training/exercise_bank.h"
#include "master/training/training_output.h"

namespace sprouts {
namespace {

constexpr std::uint64_t kLeastTrainingBytes = std::uint64_t{512} << 20;

// One thread solves these in minutes.
int default_largest_start(Play play) { return play == Play::kNormal ? 44 : 20; }

struct ModelArguments {
  std::string file;
  int largest_start = 0;  // Or the default.
  bool misere = false;
  bool from_store = false;
  std::string withheld;
};

// The one that a search with these options would use, and the store if it comes from one.
struct ModelInUse {
  explicit ModelInUse(const CommonOptions& common) {
    if (common.run.model.empty() && (common.run.db || Store::exists(common.db())))
      store.emplace(common.db(), common.store_options(StoreAccess::kRead));
    model = common.model(store ? &*store : nullptr);
  }

  std::optional<Store> store;
  SharedModel model;
};

ExitCode describe_model(const Model& model, const CommonOptions& common,
                        const std::vector<std::filesystem::path>& kept = {}) {
  const std::string hash = model_hash(model);
  const bool shipped = hash == model_hash(*shipped_model());
  const auto learned = [&](Play play) {
    const int spots = model.largest_start(play);
    return spots == 0 ? "no start" : fmt::format("starts of up to {} spots", spots);
  };
  if (common.json) {
    Json json({{"sha256", hash},
               {"largest_start", model.largest_start(Play::kNormal)},
               {"largest_misere_start", model.largest_start(Play::kMisere)},
               {"book_replies", model.normal->book().entries().size()},
               {"shipped", shipped}});
    for (const std::filesystem::path& file : kept) json["kept"].push_back(file.string());
    print_json(json);
  } else {
    print_line(fmt::format("model {}{}\nit has learned from {}, and in misère play from {}", hash,
                           shipped ? ", the shipped one" : "", learned(Play::kNormal),
                           learned(Play::kMisere)));
    for (const std::filesystem::path& file : kept)
      print_line("the store also keeps " + printable(file.string()) + ", for --model");
  }
  return ExitCode::kDone;
}

ExitCode show_model(const ModelArguments& arguments, const CommonOptions& common) {
  if (!arguments.file.empty()) return describe_model(*model_named(arguments.file), common);
  const ModelInUse used(common);
  if (!used.store) return describe_model(*used.model, common);
  return describe_model(*used.model, common, kept_models(*used.store));
}

ExitCode export_model(const ModelArguments& arguments, const CommonOptions& common) {
  const ModelInUse used(common);
  const auto is_own = [&](const EarlierFile& file) {
    const std::string hash = hash_of_model_file(file.path);
    return hash == model_hash(*used.model) || is_built_in(hash) ||
           (used.store && is_former_model(*used.store, hash));
  };
  OutputFile file(arguments.file,
                  common.replacing({"an earlier state of the model in use", is_own}));
  file.write(encode_model(*used.model));
  file.commit();
  return is_standard_output(arguments.file) ? ExitCode::kDone : describe_model(*used.model, common);
}

// The largest of each position. Every search meets small ones.
std::vector<Key> withheld_lands(const std::string& list, Play play) {
  std::vector<Key> lands;
  if (list.empty()) return lands;
  Games games;
  Question asked;
  asked.play = play;
  for (const std::string& position : read_question_list(list, asked).positions) {
    if (const auto land = largest_of(games.encode(read_position(position), play)))
      lands.push_back(*land);
  }
  std::ranges::sort(lands);
  return lands;
}

TrainingOptions training_options(const ModelArguments& arguments, const CommonOptions& common) {
  if (is_standard_output(arguments.file))
    throw Failure(ExitCode::kBadInput, "the model is written after each round, so it needs a file");
  if (arguments.from_store && arguments.largest_start > 0)
    throw Failure(ExitCode::kBadInput,
                  "--from-store learns from all solved starts, so it takes no --up-to");
  const Play play = arguments.misere ? Play::kMisere : Play::kNormal;
  return {.play = play,
          .largest_start =
              arguments.largest_start > 0 ? arguments.largest_start : default_largest_start(play),
          .seed = common.run.seed,
          .after_round = {},
          .withheld = withheld_lands(arguments.withheld, play)};
}

std::string settings_text(const TrainingOptions& options, bool from_store) {
  const std::string source =
      from_store ? "from-store" : fmt::format("up-to {}", options.largest_start);
  std::string text = fmt::format(
      "{} {} seed {}", options.play == Play::kMisere ? "misere" : "normal", source, options.seed);
  if (!options.withheld.empty())
    text += " withhold " + sha256_of_bytes(fmt::format("{}", fmt::join(options.withheld, "")));
  return text;
}

void log_round(const TrainingRound& round) {
  log_info(fmt::format(
      "round {}: solved up to {}{}, and made {}; the fit has a loss of {:.3f}, and its searches "
      "cost {:.2f} times as much; {}",
      round.number, round.solved,
      round.nimbers > 0 ? " with " + count_text(round.nimbers, "nimber") : "",
      count_text(round.expansions, "expansion"), round.outcome.loss, round.outcome.cost,
      round.outcome.replaced ? "taken" : "not taken"));
}

ExitCode train(const ModelArguments& arguments, const CommonOptions& common) {
  TrainingOptions options = training_options(arguments, common);
  const std::uint64_t cap = common.memory_cap();
  if (cap < kLeastTrainingBytes)
    throw Failure(ExitCode::kBadInput, "training needs --memory 512M or more");
  options.memory_bytes = cap / 4 * 3;
  TrainingOutput output({arguments.file, ModelInUse(common).model, !common.run.model.empty(),
                         settings_text(options, arguments.from_store), arguments.from_store,
                         common.force});
  if (output.finished()) {
    log_info("this training has finished, and " + in_quotes(arguments.file) + " is its result");
    return describe_model(*output.model(), common);
  }
  options.rounds_done = output.rounds_done();
  if (options.rounds_done > 0)
    log_info(fmt::format("going on after round {}", options.rounds_done));
  std::uint64_t expansions = 0;
  options.after_round = [&](const TrainingRound& round, const Model& model) {
    output.write(round, model);
    log_round(round);
    expansions += round.expansions;
    if (!round.last && common.run.expansion_limit > 0 && expansions >= common.run.expansion_limit)
      throw Interrupted(kExpansionLimitReason);
  };
  std::optional<Store> store;
  if (arguments.from_store) {
    store.emplace(common.db(), common.store_options(StoreAccess::kRead));
    if (solved_starts(*store, options.play).empty())
      throw Failure(ExitCode::kBadInput, "the store has solved no start of this play");
  }
  const WorkGuard guard = common.guard();
  try {
    store ? train_on_store(output.model(), *store, options) : train_model(output.model(), options);
  } catch (const Interrupted& reason) {
    throw Failure(ExitCode::kStopped,
                  fmt::format("stopped ({}); the same command goes on after the last finished "
                              "round, which is kept in {}",
                              reason.what(), in_quotes(arguments.file)));
  }
  return describe_model(*output.model(), common);
}

}  // namespace

void declare_model(CommandLine& program, const CommonOptions& common) {
  const auto arguments = std::make_shared<ModelArguments>();
  CommandLine model =
      program.command("model", "Show, export or train the model that orders the search",
                      "sprouts model info\nsprouts model train --model blank -o new.model\nsprouts "
                      "solve 33 --model new.model");

  CommandLine info = model.command("info", "Describe a model", "sprouts model info new.model");
  info.text({"FILE", "", "A model's file (default: the model in use)"}, arguments->file);
  info.on_run([arguments, &common] { return show_model(*arguments, common); });

  CommandLine exporter = model.command("export", "Write the store's model as a file",
                                       "sprouts model export mine.model");
  exporter.text({"FILE", "", "The file, or - for standard output", true}, arguments->file);
  exporter.on_run([arguments, &common] { return export_model(*arguments, common); });

  CommandLine trainer = model.command("train", "Fit a model to searches and proofs of the starts",
                                      "sprouts model train --model blank -o new.model");
  trainer.text({"-o,--output", "FILE", "Gets the model after each round", true}, arguments->file);
  trainer.number(
      {"--up-to", "N", "The largest start to learn from (default: 44, or 20 in misère play)"},
      arguments->largest_start, 2, kMaxSpots);
  trainer.flag("--misere", arguments->misere, "Train the network of misère play");
  trainer.flag("--from-store", arguments->from_store,
               "Learn from the store's proofs, in place of solving the starts again");
  trainer.text({"--withhold", "FILE", "A list of positions that it must not learn from"},
               arguments->withheld);
  trainer.on_run([arguments, &common] { return train(*arguments, common); });
}

}  // namespace sprouts
