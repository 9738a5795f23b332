// The threads and the scratch of one call. The executor's type ends here, so no primitive is compiled once for each.
#pragma once

#include <atomic>
#include <exception>

#include "../../seq/host_memory.hpp"
#include "../../seq/range.hpp"
#include "../executor.hpp"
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

/// Tells ThreadSanitizer of an ordering that the executor provides inside a library that it cannot see into.
struct handover {
#ifdef IMPEL_DETAIL_THREAD_SANITIZER
  void give() { __tsan_release(this); }
  void take() { __tsan_acquire(this); }
#else
  static void give() {}
  static void take() {}
#endif
};

/// One fork and join. It keeps the first exception for the caller, and skips the tasks that start after it.
class job {
 public:
  using function = void (*)(const job& self, int task);

  explicit job(function call) : call_(call) {}

  void operator()(int task) const { call_(*this, task); }

  /// Runs the tasks in `queues`, or with no queues, one task for each worker.
  void run_on(void (*executor)(int, task_function), int workers, task_queues* queues) {
    queues_ = queues;
    fork_.give();
    executor(workers, {run_worker, this});
    join_.take();
    if (error_) std::rethrow_exception(error_);
  }

 private:
  static void run_worker(void* context, int worker) noexcept {
    job& self = *static_cast<job*>(context);
    self.fork_.take();
    const auto run_task = [&](int task) {
      if (!self.failed_.load(std::memory_order_relaxed)) self(task);
    };
    try {
      self.queues_ == nullptr ? run_task(worker) : self.queues_->drain(worker, run_task);
    } catch (...) {
      if (!self.failed_.exchange(true)) self.error_ = std::current_exception();
    }
    self.join_.give();
  }

  function call_;
  task_queues* queues_ = nullptr;
  std::exception_ptr error_;
  std::atomic<bool> failed_{false};
  handover fork_;
  handover join_;
};

/// Each cache line that the workers must fetch from the caller, one after another, adds a twentieth to a short pass.
template <class F>
struct alignas(64) job_of : job {
  F f;

  explicit job_of(const F& task_body)
      : job([](const job& self, int task) { static_cast<const job_of&>(self).f(task); }), f(task_body) {}
};

using seq::range;

class worker_pool : public seq::host_memory {
 public:
  worker_pool(const seq::host_memory& memory, int size, void (*executor)(int, task_function))
      : seq::host_memory(memory), size_(size), executor_(executor) {}

  int size() const { return size_; }

  worker_pool at_most(index workers) const {
    worker_pool fewer = *this;
    fewer.size_ = static_cast<int>(detail::clamp<index>(workers, 1, size_));
    return fewer;
  }

  /// A fork and join costs as much as one thread's light pass over 64 KiB.
  static bool is_short_pass(index n, std::size_t element_bytes) { return shares_of_pass(n, element_bytes) < 8; }

  /// The worker_pool for one light pass over n elements.
  worker_pool for_pass(index n, std::size_t element_bytes) const {
    return at_most(is_short_pass(n, element_bytes) ? 1 : shares_of_pass(n, element_bytes));
  }

  /// Calls f(task) for each task, and throws what any of them threw. Idle workers steal tasks (task_queues.hpp).
  template <class F>
  void run(int tasks, const F& f) const {
    job_of<F> work(f);
    run_job(tasks, work);
  }

  /// Calls f(worker) for each worker.
  template <class F>
  void run(const F& f) const {
    run(size_, f);
  }

  /// Calls f(worker, item) for each item. Workers take items in order as they fall idle, which evens out unequal ones.
  template <class F>
  void run_dynamic(index items, const F& f) const {
    alignas(64) std::atomic<index> next{0};
    at_most(items).run([&](int worker) {
      for (index item = 0; (item = next.fetch_add(1, std::memory_order_relaxed)) < items;) f(worker, item);
    });
  }

 private:
  static index shares_of_pass(index n, std::size_t element_bytes) {
    constexpr index least_share = 8 << 10;
    return n / detail::divide_up(least_share, detail::max<index>(static_cast<index>(element_bytes), 4));
  }

  __attribute__((noinline)) void run_job(int tasks, job& work) const {
    if (size_ == 1 || tasks <= 1) {
      for (int task = 0; task < tasks; ++task) work(task);
    } else if (tasks <= size_) {
      work.run_on(executor_, tasks, nullptr);
    } else {
      run_queued(tasks, work);
    }
  }

  // Apart from run_job, so that only this case has the queues on its stack.
  __attribute__((noinline)) void run_queued(int tasks, job& work) const {
    task_queues queues(tasks, size_);
    work.run_on(executor_, queues.workers(), &queues);
  }

  int size_;
  void (*executor_)(int, task_function);
};

/// Default-initialised elements in scratch.
template <class T>
class scratch_array {
 public:
  scratch_array(const seq::host_memory& memory, index count)
      : block_(memory.scratch(static_cast<std::size_t>(count) * sizeof(T))),
        data_(static_cast<T*>(block_.data())),
        count_(count) {
    for (index i = 0; i < count_; ++i) ::new (static_cast<void*>(data_ + i)) T;
  }
  scratch_array(const scratch_array&) = delete;
  scratch_array& operator=(const scratch_array&) = delete;
  ~scratch_array() {
    for (index i = 0; i < count_; ++i) data_[i].~T();
  }

  T* data() const { return data_; }
  T& operator[](index i) const { return data_[i]; }

 private:
  scratch_block block_;
  T* data_;
  index count_;
};

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
