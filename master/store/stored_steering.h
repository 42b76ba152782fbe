// The replies that a target's search tries first or last, kept from leg to leg.
#pragma once

#include <sstream>

#include "master/store/store.h"

namespace sprouts {

inline constexpr const char* kSteeringPrefix = "steering/";

struct SteeredReply {
  std::string position;
  bool first = false;

  bool operator==(const SteeredReply&) const = default;
};

inline std::vector<SteeredReply> steering_of(const Store& store, const std::string& target) {
  std::istringstream text(store.find_record(kSteeringPrefix + target).value_or(""));
  std::vector<SteeredReply> replies;
  for (std::string order, position; text >> order >> position;)
    replies.push_back({position, order == "first"});
  return replies;
}

inline void put_steering(Store& store, const std::string& target,
                         std::span<const SteeredReply> replies) {
  Record record{kSteeringPrefix + target, {}};
  for (const SteeredReply& reply : replies)
    record.text += (reply.first ? "first " : "avoid ") + reply.position + '\n';
  store.put_record(record);
}

}  // namespace sprouts
