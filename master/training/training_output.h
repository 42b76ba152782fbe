// The file that `model train` writes after each round, and where a training goes on from it.
#pragma once

#include "master/training/training.h"
#include "master/training/training_record.h"

namespace sprouts {

class TrainingOutput {
 public:
  struct Request {
    std::filesystem::path file;
    SharedModel origin;
    // False for the store's model, which may learn between two legs of one training.
    bool origin_is_named = false;
    std::string settings;     // All else that makes two trainings the same.
    bool from_store = false;  // It is made again once finished, since the store may have grown.
    bool force = false;
  };

  // Throws Failure with kBadInput, and changes nothing, if the file must be kept.
  explicit TrainingOutput(Request request);

  // That of the latest round, or else the origin.
  const SharedModel& model() const { return model_; }
  int rounds_done() const { return latest_.number; }
  bool finished() const { return latest_.last; }

  void write(const TrainingRound& round, const Model& model);

 private:
  void take_up(const SharedModel& earlier);
  Replacement replacement() const;

  const Request request_;
  SharedModel model_;
  TrainingRecord record_;
  TrainingRecord::Round latest_;
};

// The hash of the model in that file. Throws Failure if it holds none.
std::string hash_of_model_file(const std::filesystem::path& file);

}  // namespace sprouts
