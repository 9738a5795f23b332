// Work stealing for the tasks of one fork and join.
#pragma once

#include <atomic>

#include "../../seq/range.hpp"
#include "../../seq/tuning.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

/// Each worker has a queue of consecutive tasks, and steals from the other queues once its own is empty. Tasks of equal
/// length therefore stay on the same thread from call to call, near its cache and its pages, which a single shared
/// queue would not allow. The first task of a queue is never stolen, so every worker takes part.
class task_queues {
 public:
  /// There must be a task for every worker.
  task_queues(seq::range tasks, int workers)
      : workers_(detail::min(workers, capacity)), stride_(detail::min(capacity / workers_, per_cache_line)) {
    for (int worker = 0; worker < workers_; ++worker) {
      const seq::range own = tasks.part(worker, workers_);
      queue& each = queues_[worker * stride_];
      each.first = static_cast<int>(own.first);
      each.next.store(each.first + 1, std::memory_order_relaxed);
      each.last = static_cast<int>(own.last);
    }
  }

  int workers() const { return workers_; }

  /// Calls run(task) for the worker's own tasks and then for stolen ones, until every task has been started.
  template <class F>
  void drain(int worker, const F& run) {
    run(queues_[worker * stride_].first);
    for (int k = worker; k < worker + workers_; ++k) {
      queue& from = queues_[(k < workers_ ? k : k - workers_) * stride_];
      // Check with a plain load first, so that an empty queue's cache line can stay shared.
      if (from.next.load(std::memory_order_relaxed) >= from.last) continue;
      const int last = from.last;
      for (int task = 0; (task = from.next.fetch_add(1, std::memory_order_relaxed)) < last;) run(task);
    }
  }

 private:
  struct alignas(16) queue {
    int first;
    std::atomic<int> next;
    int last;
  };

  static constexpr int capacity = 512;
  static constexpr int per_cache_line = seq::tuning::cache_line_bytes / sizeof(queue);

  int workers_;
  int stride_;  // Keeps the queues on separate cache lines, unless there are too many.
  alignas(seq::tuning::cache_line_bytes) queue queues_[capacity];
};

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
