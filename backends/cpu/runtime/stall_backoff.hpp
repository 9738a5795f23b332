// Protects calls from collapsing when other processes hold some of the cores.
//
// An OpenMP join waits for every thread. If two of them share a core, one spins while the other cannot run, and each
// fork then costs a time slice of the operating system: milliseconds instead of microseconds. So each calling thread
// measures its forks. Once they have stalled for longer than the system takes to rebalance threads, it backs off
// for a while, and runs any work that is shorter than a stall by itself.
#pragma once

#include "../../seq/tuning.hpp"
#include "clock.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

class stall_backoff {
  using limits = seq::tuning::stall_backoff;

 public:
  /// `loss` is how much longer a fork took than its tasks would have taken on one thread. It ended at `now`.
  void record(ticks loss, ticks now) {
    if (now < end_) return;  // The workers sleep during a back-off, so a slow fork then proves nothing.
    if (loss < limits::min_stall_microseconds * microsecond) {
      lost_ = 0;
      duration_ /= 2;
      return;
    }
    stall_ = detail::min(loss, limits::max_stall_microseconds * microsecond);
    lost_ += stall_;
    if (lost_ < limits::trigger_microseconds * microsecond) return;
    lost_ = 0;
    duration_ = detail::clamp(2 * duration_, limits::min_backoff_microseconds * microsecond,
                              limits::max_backoff_microseconds * microsecond);
    end_ = now + duration_;
  }

  /// What a fork is expected to lose at present, or 0 if this thread is not backing off.
  ticks expected_stall() const { return duration_ > 0 && cpu::read_clock() < end_ ? stall_ : 0; }

  /// While backing off, calls f(0), f(1), ... for as long as the rest is projected to take less time than a stall.
  /// Returns the number of calls.
  template <class F>
  index run_serially(index count, const F& f) const {
    const ticks stall = expected_stall();
    if (stall == 0) return 0;
    const ticks start = cpu::read_clock();
    index done = 0;
    do {
      f(done++);
    } while (done < count && (cpu::read_clock() - start) / done * (count - done) < stall);
    return done;
  }

 private:
  ticks stall_ = 0;     // The loss of the last fork that stalled.
  ticks lost_ = 0;      // The total loss of the current series of consecutive stalls.
  ticks duration_ = 0;  // The length of the last back-off. It doubles while the stalls continue.
  ticks end_ = 0;
};

inline thread_local stall_backoff this_thread_backoff;

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
