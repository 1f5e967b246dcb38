// Lets a long loop hear Ctrl-C, and the deadlines of starcert_puzzles/stopping.py.
//
// Polls go by the clock, since the cost of a node varies a thousandfold. They can only end the work, never steer it,
// so results stay the same from run to run.
#pragma once
#include <chrono>

namespace checkers {

class Poller {
 public:
  // `ask` runs signal handlers, which may start other work, and says whether to stop.
  explicit Poller(bool (*ask)()) : ask(ask), due(Clock::now() + interval) {}

  bool should_stop() {
    if (Clock::now() < due) return false;
    if (interval < LONGEST_INTERVAL) interval *= 2;  // each poll may have to wait for the GIL
    bool stop = ask();
    due = Clock::now() + interval;
    return stop;
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds LONGEST_INTERVAL{80};

  bool (*ask)();
  std::chrono::milliseconds interval{10};
  Clock::time_point due;
};

// Thrown where returning would be clumsy. Python's exception is then pending.
struct Interrupted {};

}  // namespace checkers
