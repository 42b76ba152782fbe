// The file FILE.rounds beside the model that `model train` writes. It says which training that
// model is a round of, so that the same command goes on, and no other writes over it.
//
//   sprouts-training 1
//   settings normal up-to 44 seed 0
//   origin SHA256
//   round 1 SHA256
//   round 2 SHA256 last
#pragma once

#include <filesystem>
#include <optional>

#include "common/io/replacement.h"

namespace sprouts {

struct TrainingRecord {
  struct Round {
    int number = 0;
    std::string hash;
    bool last = false;
  };

  std::string settings;
  std::string origin;  // The hash of the model that the training began with.
  std::vector<Round> rounds = {};

  // Nothing if that model's file has no record, or one that cannot be read.
  static std::optional<TrainingRecord> beside(const std::filesystem::path& model_file);
  static std::filesystem::path file_beside(const std::filesystem::path& model_file);
  static Replacement replacement();

  // The latest that gave this model.
  std::optional<Round> round_of(const std::string& hash) const;
  std::string text() const;
};

}  // namespace sprouts
