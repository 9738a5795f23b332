// Errors that arise where nothing can be thrown: in a kernel, or in queued work. The next wait throws them.
#pragma once

#include <algorithm>
#include <atomic>
#include <exception>
#include <map>
#include <mutex>
#include <utility>
#include <vector>

#include "errors.hpp"
#include "integers.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Every vendor's handle starts with what tells one stream from another.
template <class Stream>
std::uint64_t key_of_stream(const Stream& stream) {
  std::uint64_t key = 0;
  __builtin_memcpy(&key, &stream, detail::smaller(sizeof(key), sizeof(stream)));
  return key;
}

class deferred_errors {
 public:
  static deferred_errors& instance() {
    static auto* const only = new deferred_errors;
    return *only;
  }

  /// While one lives, this thread's waits leave the errors for a wait that can throw.
  struct postponement {
    postponement() { ++own().postponements; }
    postponement(const postponement&) = delete;
    ~postponement() { --own().postponements; }
  };

  /// Spans a call of several steps, which an earlier call's error must not end halfway. If any of them waited, the
  /// error comes when all are done.
  class whole_call {
   public:
    explicit whole_call(std::uint64_t stream) : stream_(stream) { ++own().postponements; }
    whole_call(const whole_call&) = delete;
    ~whole_call() noexcept(false) {
      --own().postponements;
      if (std::exchange(own().has_waited, false)) instance().raise(stream_);
    }

   private:
    std::uint64_t stream_;
  };

  /// Keeps a stream's first error.
  void post(std::uint64_t stream, const std::exception_ptr& error) {
    const std::lock_guard<std::mutex> lock(mutex_);
    entries_ += of_stream_.emplace(stream, error).second ? 1 : 0;
  }

  /// A kernel stores to `word`, in pinned memory, the size of a request that a heap could not meet. A heap belongs to
  /// no stream, so any wait reports it.
  void watch_heap(std::uint64_t* word) {
    const std::lock_guard<std::mutex> lock(mutex_);
    heaps_.push_back(word);
    ++entries_;
  }

  /// An exhaustion that is still unreported outlives its heap.
  void forget_heap(std::uint64_t* word) noexcept {
    const std::lock_guard<std::mutex> lock(mutex_);
    heaps_.erase(std::find(heaps_.begin(), heaps_.end(), word));
    if (*word == 0 || std::exchange(refused_by_former_heap_, *word) != 0) --entries_;
  }

  void raise(std::uint64_t stream) {
    if (entries_.load(std::memory_order_acquire) == 0 || std::uncaught_exceptions() > 0) return;
    own().has_waited = own().postponements > 0;
    if (own().has_waited) return;
    const std::lock_guard<std::mutex> lock(mutex_);
    if (const auto found = of_stream_.extract(stream)) {
      --entries_;
      std::rethrow_exception(found.mapped());
    }
    if (refused_by_former_heap_ != 0) {
      --entries_;
      throw_exhausted(std::exchange(refused_by_former_heap_, 0));
    }
    for (std::uint64_t* word : heaps_) {
      if (__atomic_load_n(word, __ATOMIC_RELAXED) != 0) throw_exhausted(__atomic_exchange_n(word, 0, __ATOMIC_RELAXED));
    }
  }

  void discard(std::uint64_t stream) noexcept {
    const std::lock_guard<std::mutex> lock(mutex_);
    entries_ -= of_stream_.erase(stream);
  }

  [[noreturn]] static void throw_exhausted(std::uint64_t bytes) {
    throw system::detail::bad_alloc("an impel::heap had no room for " + std::to_string(bytes) + " bytes");
  }

 private:
  struct thread_state {
    int postponements = 0;
    bool has_waited = false;
  };

  static thread_state& own() {
    thread_local thread_state state;
    return state;
  }

  std::atomic<std::size_t> entries_{0};
  std::mutex mutex_;
  std::map<std::uint64_t, std::exception_ptr> of_stream_;
  std::vector<std::uint64_t*> heaps_;
  std::uint64_t refused_by_former_heap_ = 0;
};

}  // namespace detail
IMPEL_NAMESPACE_END
