// One fork and join on an executor, with the exceptions of its tasks carried back to the caller.
#pragma once

#include <atomic>
#include <exception>

#include "../executor.hpp"
#include "stall_backoff.hpp"
#include "task_queues.hpp"

#if defined(__SANITIZE_THREAD__)
#define IMPEL_DETAIL_THREAD_SANITIZER
#elif defined(__has_feature)
#if __has_feature(thread_sanitizer)
#define IMPEL_DETAIL_THREAD_SANITIZER
#endif
#endif

#ifdef IMPEL_DETAIL_THREAD_SANITIZER
#include <sanitizer/tsan_interface.h>
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

/// Tells ThreadSanitizer about the synchronisation inside a threading library, which it cannot see by itself.
struct happens_before {
#ifdef IMPEL_DETAIL_THREAD_SANITIZER
  void release() { __tsan_release(this); }
  void acquire() { __tsan_acquire(this); }
#else
  static void release() {}
  static void acquire() {}
#endif
};

/// A type-erased task body. It keeps the first exception for the caller, and skips the tasks that start after it.
class job {
 public:
  using function = void (*)(const job& self, int task);

  explicit job(function call) : call_(call) {}

  void operator()(int task) const { call_(*this, task); }

  /// Runs the tasks in `queues`, or one task on each worker if that is null.
  void run_on(void (*executor)(int, task_function), int workers, task_queues* queues) {
    queues_ = queues;
    const ticks start = cpu::read_clock();
    fork_.release();
    executor(workers, {run_worker, this});
    join_.acquire();
    const ticks end = cpu::read_clock();
    this_thread_backoff.record(end - start - busy_microseconds_.load(std::memory_order_relaxed) * microsecond, end);
    if (error_) std::rethrow_exception(error_);
  }

 private:
  static void run_worker(void* context, int worker) noexcept {
    job& self = *static_cast<job*>(context);
    self.fork_.acquire();
    const auto run_task = [&](int task) {
      if (!self.failed_.load(std::memory_order_relaxed)) self(task);
    };
    const ticks start = cpu::read_clock();
    try {
      self.queues_ == nullptr ? run_task(worker) : self.queues_->drain(worker, run_task);
    } catch (...) {
      if (!self.failed_.exchange(true)) self.error_ = std::current_exception();
    }
    // Short times are left out, because the workers would contend for this cache line.
    const auto busy = static_cast<std::uint32_t>((cpu::read_clock() - start) / microsecond);
    if (busy > seq::tuning::stall_backoff::min_busy_microseconds) {
      self.busy_microseconds_.fetch_add(busy, std::memory_order_relaxed);
    }
    self.join_.release();
  }

  function call_;
  task_queues* queues_ = nullptr;
  std::exception_ptr error_;
  std::atomic<std::uint32_t> busy_microseconds_{0};  // The time that the workers have spent on tasks.
  std::atomic<bool> failed_{false};
  happens_before fork_;
  happens_before join_;
};

/// The body shares a cache line with the job. Each further line that workers fetch adds about 5% to a short pass.
template <class F>
struct alignas(seq::tuning::cache_line_bytes) typed_job : job {
  F f;

  explicit typed_job(const F& task_body)
      : job([](const job& self, int task) { static_cast<const typed_job&>(self).f(task); }), f(task_body) {}
};

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
