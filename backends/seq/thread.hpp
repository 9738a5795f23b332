// What one thread may do on its own, for threads of the host. It doubles as the contract of every vendor's `thread`.
#pragma once

#include <cstdlib>
#include <stdexcept>
#include <thread>

#include "../base/error_slot.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::seq {

/// Words have 32 or 64 bits. `load` acquires. The other accesses need only be relaxed: `fence` before one releases.
struct thread {
  template <class Word>
  static Word load(const Word* word) {
    return __atomic_load_n(word, __ATOMIC_ACQUIRE);
  }
  template <class Word>
  static void store(Word* word, type_identity_t<Word> value) {
    __atomic_store_n(word, value, __ATOMIC_RELEASE);
  }
  /// Returns the old value.
  template <class Word>
  static Word add(Word* word, type_identity_t<Word> n) {
    return __atomic_fetch_add(word, n, __ATOMIC_ACQ_REL);
  }
  /// Whether `word` held `expected`, and so now holds `desired`.
  template <class Word>
  static bool replace(Word* word, type_identity_t<Word> expected, type_identity_t<Word> desired) {
    return __atomic_compare_exchange_n(word, &expected, desired, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
  }
  /// Empty, as the accesses above order memory themselves, which ThreadSanitizer can follow.
  static void fence() {}
  /// A store to pinned memory that reaches the host before anything that this thread writes later.
  static void store_for_host(std::uint64_t* word, std::uint64_t value) { store(word, value); }
  /// The slot that impel launched the running kernel with. Null in a user's own kernel, and on the host.
  static error_slot* errors_of_launch() { return nullptr; }

  /// Steps aside after losing this many races in a row.
  static void back_off(unsigned losses) {
    if (losses > 8) std::this_thread::yield();
  }
  /// Differs between most threads that run at once.
  static std::uint64_t number() {
    thread_local const char own = 0;
    return reinterpret_cast<std::uintptr_t>(&own);
  }

  /// Null if memory is out, or if there is no malloc. Aligned to 16 bytes.
  static void* allocate(std::size_t bytes) { return std::malloc(bytes); }
  static void release(void* block) { std::free(block); }

  static constexpr bool can_throw() { return true; }
  /// Throws an Exception if it can. Otherwise it prints `cause` and ends the kernel.
  template <class Exception>
  [[noreturn]] static void fail(const char* cause) {
    throw Exception(cause);
  }
};

}  // namespace detail::seq
IMPEL_NAMESPACE_END
