#include "master/training/training_record.h"

#include <fmt/format.h>

#include <sstream>

#include "common/io/files.h"

namespace sprouts {
namespace {

constexpr std::string_view kTrainingHeading = "sprouts-training 1";

}  // namespace

std::filesystem::path TrainingRecord::file_beside(const std::filesystem::path& model_file) {
  return model_file.string() + ".rounds";
}

Replacement TrainingRecord::replacement() {
  return {"the record of a training",
          [](const EarlierFile& file) { return file.line(0) == kTrainingHeading; }};
}

std::optional<TrainingRecord> TrainingRecord::beside(const std::filesystem::path& model_file) {
  std::istringstream text(read_file(file_beside(model_file)).value_or(""));
  std::string line;
  if (!std::getline(text, line) || line != kTrainingHeading) return std::nullopt;
  TrainingRecord record;
  for (std::string key; text >> key >> std::ws && std::getline(text, line);) {
    if (key == "settings") record.settings = line;
    if (key == "origin") record.origin = line;
    if (key != "round") continue;
    Round& round = record.rounds.emplace_back();
    if (!(std::istringstream(line) >> round.number >> round.hash)) return std::nullopt;
    round.last = line.ends_with(" last");
  }
  return record;
}

std::optional<TrainingRecord::Round> TrainingRecord::round_of(const std::string& hash) const {
  const auto found = std::ranges::find(rounds.rbegin(), rounds.rend(), hash, &Round::hash);
  return found == rounds.rend() ? std::nullopt : std::optional(*found);
}

std::string TrainingRecord::text() const {
  std::string text =
      fmt::format("{}\nsettings {}\norigin {}\n", kTrainingHeading, settings, origin);
  for (const Round& round : rounds)
    text += fmt::format("round {} {}{}\n", round.number, round.hash, round.last ? " last" : "");
  return text;
}

}  // namespace sprouts
