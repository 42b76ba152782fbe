// The command line of sprouts-check, with defaults from the machine and from Slurm.
#pragma once

#include <span>
#include <string>

#include "common/checker/settings.h"

namespace sprouts::checker {

struct Options {
  Settings settings;
  bool sharded = false;
  LineNumber shard_as_given = 0;  // N/N is the shard 0 of the settings.
  std::string receipts;
  std::string combine;
  std::string hints;  // A file, or "-".
  bool force = false;
  bool json = false;
  bool dry_run = false;
  bool quiet = false;
  bool help = false;
  bool version = false;
};

extern const char* const kUsage;

Options read_options(std::span<const std::string> arguments);

// Works on arguments that read_options refuses, too.
bool asks_for_json(std::span<const std::string> arguments);

}  // namespace sprouts::checker
