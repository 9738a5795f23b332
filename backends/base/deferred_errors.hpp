// Holds exceptions that arise in a stream's queued work, where no caller can catch them. The next wait on that stream
// throws them.
#pragma once

#include <atomic>
#include <cstdio>
#include <exception>
#include <map>
#include <mutex>

#include "errors.hpp"
#include "integers.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// The pending error of each stream. Streams are identified by the vendor's stream_key.
class deferred_errors {
 public:
  static deferred_errors& instance() {
    static auto* const only = new deferred_errors;
    return *only;
  }

  /// Records an error, unless the stream already has one.
  void post(std::uint64_t stream, const std::exception_ptr& error) {
    const std::lock_guard<std::mutex> lock(mutex_);
    count_ += of_stream_.emplace(stream, error).second ? 1 : 0;
  }

  /// Removes a stream's error and returns it, or null if there is none.
  std::exception_ptr take(std::uint64_t stream) noexcept {
    if (count_.load(std::memory_order_acquire) == 0) return nullptr;
    const std::lock_guard<std::mutex> lock(mutex_);
    const auto found = of_stream_.extract(stream);
    if (!found) return nullptr;
    --count_;
    return found.mapped();
  }

 private:
  std::atomic<std::size_t> count_{0};
  std::mutex mutex_;
  std::map<std::uint64_t, std::exception_ptr> of_stream_;
};

/// The state of the calling host thread that decides when deferred errors are thrown.
struct thread_state {
  int deferrals = 0;       // while positive, a wait throws no deferred error
  int blocking_calls = 0;  // the number of active algorithm calls that wait before they return
  bool has_waited = false;

  static thread_state& of_this_thread() {
    thread_local thread_state own;
    return own;
  }

  /// A number that differs from every other live thread's, and from every stream's key.
  static std::uint64_t thread_key() { return reinterpret_cast<std::uintptr_t>(&of_this_thread()); }
};

/// While this object exists, waits on this thread leave deferred errors for a later wait.
struct deferral_scope {
  deferral_scope() { ++thread_state::of_this_thread().deferrals; }
  deferral_scope(const deferral_scope&) = delete;
  ~deferral_scope() { --thread_state::of_this_thread().deferrals; }
};

/// A deferral_scope for the library's internal waits, which also do not make the enclosing algorithm throw a deferred
/// error.
class internal_wait_scope : deferral_scope {
 public:
  ~internal_wait_scope() { thread_state::of_this_thread().has_waited = had_waited_; }

 private:
  bool had_waited_ = thread_state::of_this_thread().has_waited;
};

/// Prints an error that a destructor has found. It cannot throw that error, and must not drop it silently.
inline void print_unreported(const std::exception_ptr& error) noexcept {
  if (!error) return;
  try {
    std::rethrow_exception(error);
  } catch (const std::exception& known) {
    static_cast<void>(std::fprintf(stderr, "impel: an error could not be thrown: %s\n", known.what()));
  } catch (...) {
    static_cast<void>(std::fputs("impel: a callback's exception could not be thrown\n", stderr));
  }
}

}  // namespace detail
IMPEL_NAMESPACE_END
