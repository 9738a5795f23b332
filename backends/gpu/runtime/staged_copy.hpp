// Large copies between pageable host memory and a device.
//
// The copy engine can reach only pinned memory, so the driver passes such a copy through a pinned buffer on one thread,
// at a fraction of the link's speed. Here several threads move chunks between the user's memory and a small pinned ring
// buffer, while the calling thread moves them between that ring and the device. Only the calling thread uses the GPU's
// runtime. The helper threads sleep between copies.
#pragma once

#include <pthread.h>

#include <atomic>
#include <mutex>
#include <thread>

#include "../tuning/portable.hpp"
#include "device_state.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

/// One copy, in chunks. Chunk c passes through slot c % slots of the ring.
class staged_copy {
 public:
  using table = tables::portable::staged_copy;
  static constexpr index chunk_bytes = table::chunk_bytes;
  static constexpr index ring_slots = table::ring_bytes / chunk_bytes;

  staged_copy(void* to, const void* from, std::size_t bytes, copy_kind kind, char* ring)
      : to_(static_cast<char*>(to)),
        from_(static_cast<const char*>(from)),
        ring_(ring),
        bytes_(static_cast<index>(bytes)),
        chunks_(detail::divide_up(bytes_, chunk_bytes)),
        is_upload_(kind == copy_kind::pageable_to_device),
        host_limit_(is_upload_ ? ring_slots : 0) {}

  /// The calling thread's part. `transfer(to, from, bytes)` copies to or from the device, and waits for that. Whenever
  /// no chunk is ready for it, this thread does a helper's work, so the copy also ends if no helper ever joins.
  template <class Transfer>
  void lead(const Transfer& transfer) {
    for (index first = 0; first < chunks_;) {
      const index most =
          detail::min(detail::min(chunks_ - first, ring_slots - first % ring_slots), table::max_transfer_chunks);
      index count = 0;
      while (count < most && is_ready_for_device(first + count)) ++count;
      if (count == 0) {
        copy_or_yield();
        continue;
      }
      const auto bytes = static_cast<std::size_t>(detail::min(count * chunk_bytes, bytes_ - first * chunk_bytes));
      if (is_upload_) {
        transfer(to_ + first * chunk_bytes, slot_of(first), bytes);
      } else {
        transfer(slot_of(first), from_ + first * chunk_bytes, bytes);
      }
      first += count;
      host_limit_ = is_upload_ ? first + ring_slots : first;
    }
    help();
  }

  /// Copies chunks on the host until all have been taken. Other threads may then still be copying theirs.
  void help() {
    while (next_chunk_ < chunks_) copy_or_yield();
  }

  /// Makes the helpers stop, after a transfer has failed.
  void cancel() { next_chunk_ = chunks_; }

 private:
  char* slot_of(index chunk) const { return ring_ + chunk % ring_slots * chunk_bytes; }

  /// An upload needs the chunk in its slot. A download needs the slot's previous chunk to have been copied out.
  bool is_ready_for_device(index chunk) const {
    return copied_through_[chunk % ring_slots] > (is_upload_ ? chunk : chunk - ring_slots);
  }

  void copy_or_yield() {
    index chunk = next_chunk_;
    if (chunk >= detail::min<index>(host_limit_, chunks_)) return std::this_thread::yield();
    if (!next_chunk_.compare_exchange_strong(chunk, chunk + 1)) return;
    const index offset = chunk * chunk_bytes;
    const auto bytes = static_cast<std::size_t>(detail::min(chunk_bytes, bytes_ - offset));
    IMPEL_MEMCPY(is_upload_ ? slot_of(chunk) : to_ + offset, is_upload_ ? from_ + offset : slot_of(chunk), bytes);
    copied_through_[chunk % ring_slots] = chunk + 1;
  }

  char* to_;
  const char* from_;
  char* ring_;
  index bytes_;
  index chunks_;
  bool is_upload_;
  std::atomic<index> next_chunk_{0};                    // The first chunk that no thread has taken to copy on the host.
  std::atomic<index> host_limit_;                       // The chunks below this may be copied on the host.
  std::atomic<index> copied_through_[ring_slots] = {};  // One past the last chunk that was copied through each slot.
};

/// A vendor's helper threads. They start at the first staged copy, and serve one copy at a time.
template <class Vendor>
class copy_helpers {
 public:
  /// The object is never destroyed, since its threads never end.
  static copy_helpers& instance() {
    static auto* const only = new copy_helpers;
    return *only;
  }

  /// Has the helpers work on a copy until the end of the scope, unless another copy has them.
  class scope {
   public:
    explicit scope(staged_copy& copy) : copy_(copy), turn_(helpers_.turn_, std::try_to_lock) {
      if (turn_) helpers_.start(copy);
    }
    scope(const scope&) = delete;
    ~scope() {
      copy_.cancel();
      if (turn_) helpers_.finish();
    }

   private:
    copy_helpers& helpers_ = instance();
    staged_copy& copy_;
    std::unique_lock<std::mutex> turn_;
  };

 private:
  copy_helpers() {
// Before glibc 2.34, a program can start threads only if it is built with -pthread, which impel does not ask for.
#if defined(_REENTRANT) || !defined(__GLIBC__) || __GLIBC__ * 100 + __GLIBC_MINOR__ >= 234
    const unsigned threads = detail::min(std::thread::hardware_concurrency(), staged_copy::table::max_threads);
    try {
      for (unsigned k = 1; k < threads; ++k) std::thread([this] { serve(); }).detach();
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): a copy works with any number of helpers
    }
#endif
  }

  void start(staged_copy& copy) {
    {
      const std::lock_guard<std::mutex> lock(mutex_);
      copy_ = &copy;
    }
    pthread_cond_broadcast(&has_copy_);
  }

  /// Waits until no helper uses the copy any more. Each has at most one chunk left.
  void finish() {
    {
      const std::lock_guard<std::mutex> lock(mutex_);
      copy_ = nullptr;
    }
    while (busy_ > 0) std::this_thread::yield();
  }

  [[noreturn]] void serve() {
    std::unique_lock<std::mutex> lock(mutex_);
    for (;;) {
      while (copy_ == nullptr) pthread_cond_wait(&has_copy_, mutex_.native_handle());
      staged_copy* const copy = copy_;
      ++busy_;
      lock.unlock();
      copy->help();
      lock.lock();
      copy_ = nullptr;  // All of its chunks have been taken.
      --busy_;
    }
  }

  std::mutex turn_;
  std::mutex mutex_;
  pthread_cond_t has_copy_ = PTHREAD_COND_INITIALIZER;  // <condition_variable> would slow down every file's build.
  staged_copy* copy_ = nullptr;
  std::atomic<int> busy_{0};
};

template <class Vendor, class = void>
inline constexpr bool classifies_copies_v = false;
template <class Vendor>
inline constexpr bool classifies_copies_v<Vendor, std::void_t<decltype(&Vendor::classify_copy)>> = true;

/// Does a copy through the device's ring buffer, after the stream's earlier work. It returns false, and does nothing,
/// if the copy is small or of another kind, or if the ring is in use or cannot be allocated.
template <class Vendor>
bool try_staged_copy([[maybe_unused]] const typename Vendor::stream& stream, [[maybe_unused]] void* to,
                     [[maybe_unused]] const void* from, [[maybe_unused]] std::size_t bytes) {
  if constexpr (classifies_copies_v<Vendor>) {
    static_assert(staged_copy::table::min_download_bytes <= staged_copy::table::min_upload_bytes);
    if (bytes < staged_copy::table::min_download_bytes) return false;
    const copy_kind kind = Vendor::classify_copy(to, from);
    if (kind == copy_kind::other) return false;
    if (kind == copy_kind::pageable_to_device && bytes < staged_copy::table::min_upload_bytes) return false;
    Vendor::wait(stream);

    staging_ring& ring = device_state<Vendor>::of(stream).ring();
    const std::unique_lock<std::mutex> lock(ring.mutex, std::try_to_lock);
    if (!lock) return false;
    if (ring.data == nullptr) ring.data = Vendor::allocate(stream, staged_copy::table::ring_bytes, memory_kind::pinned);
    if (ring.data == nullptr) return false;

    staged_copy copy(to, from, bytes, kind, static_cast<char*>(ring.data));
    const typename copy_helpers<Vendor>::scope helpers(copy);
    copy.lead([&](void* target, const void* source, std::size_t size) {
      Vendor::copy(stream, target, source, size);
      Vendor::wait(stream);
    });
    return true;
  } else {
    return false;
  }
}

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
