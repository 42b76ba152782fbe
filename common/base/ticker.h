// Calls a function at an interval, in a thread of its own, for as long as it lives.
#pragma once

#include <functional>
#include <future>
#include <thread>

#include "common/base/clock.h"

namespace sprouts {

class Ticker {
 public:
  Ticker(double seconds, std::function<void()> tick)
      : thread_([seconds, tick = std::move(tick), ended = ended_.get_future()] {
          while (ended.wait_for(duration_of(seconds)) != std::future_status::ready) tick();
        }) {}
  ~Ticker() {
    ended_.set_value();
    thread_.join();
  }

 private:
  std::promise<void> ended_;
  std::thread thread_;
};

}  // namespace sprouts
