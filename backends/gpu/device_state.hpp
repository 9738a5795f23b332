// What impel keeps on each device between calls: cached scratch, and mailboxes.
#pragma once

#include <map>
#include <mutex>

#include "../base/scratch.hpp"
#include "devices.hpp"
#include "vocabulary.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

/// What lets a blocking call be a single launch, with no memset before it and no copy after it.
struct mailbox {
  static constexpr std::size_t result_bytes = 4096;
  static constexpr std::size_t notice_bytes = 2 * result_bytes;
  static constexpr std::size_t counter_bytes = 256 << 10;
  static constexpr std::size_t status_bytes = 480 << 10;

  char* pinned = nullptr;   // a result, then a notice: a kernel writes, the host reads
  char* board = nullptr;    // counters, which every kernel leaves at zero, then status words, stamped with their epoch
  std::uint32_t epoch = 0;  // 0: the board must be cleared before use
  mailbox* next_idle = nullptr;
};

template <class Vendor>
class device_state {
 public:
  using stream = typename Vendor::stream;

  /// States are never destroyed. One whose device was reset is never found again, so its stale blocks are forgotten.
  static device_state& of(const stream& queue) {
    thread_local device_state* latest = nullptr;
    const std::uint64_t context = Vendor::context(queue);
    if (latest != nullptr && latest->context_ == context) return *latest;
    static auto* const all = new registry;
    const std::lock_guard<std::mutex> lock(all->mutex);
    device_state*& state = all->states[context];
    if (state == nullptr) state = new device_state(queue, context);
    return *(latest = state);
  }

  const device_info& info() const { return info_; }
  auto& cache() { return cache_; }

  /// For a mailbox, which is never given back.
  void* allocate_for_good(const stream& queue, std::size_t bytes, memory_kind kind) {
    void* const block = cache_.allocate_or_throw(bytes, [&] { return Vendor::allocate(queue, bytes, kind); });
    ++cache_.account().system_allocations;
    return block;
  }

  mailbox* take_mailbox() {
    const std::lock_guard<std::mutex> lock(mutex_);
    return idle_ == nullptr ? new mailbox : std::exchange(idle_, idle_->next_idle);
  }
  void give_back(mailbox* box) noexcept {
    const std::lock_guard<std::mutex> lock(mutex_);
    box->next_idle = std::exchange(idle_, box);
  }

 private:
  struct registry {
    std::mutex mutex;
    std::map<std::uint64_t, device_state*> states;
  };

  struct device_memory {
    stream queue;  // names the device; nothing is queued on it
    void* allocate(std::size_t bytes) const { return Vendor::allocate(queue, bytes, memory_kind::device); }
    void release(void* block) const { Vendor::release(queue, block, memory_kind::device); }
  };

  device_state(const stream& queue, std::uint64_t context)
      : context_(context), info_(Vendor::describe(queue)), cache_({queue}, scratch_cap(info_)) {}

  std::uint64_t context_;
  device_info info_;
  scratch_cache<device_memory> cache_;
  std::mutex mutex_;
  mailbox* idle_ = nullptr;
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
