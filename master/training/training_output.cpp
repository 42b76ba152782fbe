#include "master/training/training_output.h"

#include "common/base/failure.h"
#include "common/io/output_file.h"
#include "master/store/stored_model.h"

namespace sprouts {
namespace {

// A file may well be called "blank".
SharedModel model_in(const std::filesystem::path& file) {
  return model_named(std::filesystem::absolute(file));
}

SharedModel earlier_model(const std::filesystem::path& file) try {
  return std::filesystem::is_regular_file(file) ? model_in(file) : nullptr;
} catch (const Failure&) {
  return nullptr;
}

}  // namespace

std::string hash_of_model_file(const std::filesystem::path& file) {
  return model_hash(*model_in(file));
}

TrainingOutput::TrainingOutput(Request request)
    : request_(std::move(request)),
      model_(request_.origin),
      record_{request_.settings, model_hash(*request_.origin)} {
  if (const SharedModel earlier = earlier_model(request_.file)) take_up(earlier);
  OutputFile::require_writable(request_.file, replacement());
  if (std::filesystem::is_other(request_.file)) return;
  OutputFile::require_writable(TrainingRecord::file_beside(request_.file),
                               TrainingRecord::replacement().forced(request_.force));
}

void TrainingOutput::take_up(const SharedModel& earlier) {
  const std::string hash = model_hash(*earlier);
  std::optional<TrainingRecord> record = TrainingRecord::beside(request_.file);
  const auto round = record ? record->round_of(hash) : std::nullopt;
  if (!round || record->settings != record_.settings) return;
  if (request_.from_store && (round->last || record->origin != record_.origin)) {
    record_.rounds = {*round};
    return;
  }
  const bool origin_may_move = !request_.origin_is_named || hash == record_.origin;
  if (record->origin != record_.origin && (round->last || !origin_may_move)) return;
  record_ = std::move(*record);
  latest_ = *round;
  model_ = earlier;
}

Replacement TrainingOutput::replacement() const {
  const auto is_own = [this](const EarlierFile& file) {
    const std::string hash = hash_of_model_file(file.path);
    return record_.round_of(hash) || is_built_in(hash);
  };
  return Replacement("a round of this very training", is_own).forced(request_.force);
}

// The record comes first, so that it knows the model in the file whenever a kill comes.
void TrainingOutput::write(const TrainingRound& round, const Model& model) {
  OutputFile file(request_.file, replacement());
  file.write(encode_model(model));
  record_.rounds.push_back({round.number, model_hash(model), round.last});
  if (!std::filesystem::is_other(request_.file)) {
    OutputFile record(TrainingRecord::file_beside(request_.file),
                      TrainingRecord::replacement().forced(request_.force));
    record.write(record_.text());
    record.commit();
  }
  file.commit();
  latest_ = record_.rounds.back();
  model_ = std::make_shared<Model>(model);
}

}  // namespace sprouts
