// Scratch memory: a capped cache of blocks, so that a repeated call asks the system for nothing.
#pragma once

#include <cstddef>
#include <mutex>
#include <utility>
#include <vector>

#include "errors.hpp"
#include "ledger.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

enum class memory_kind { device, universal, pinned };

/// A policy's allocator with its type erased, so that it multiplies no instantiations. Empty means the cache.
struct scratch_allocator {
  void* self = nullptr;
  void* (*allocate)(void* self, std::size_t bytes) = nullptr;
  void (*deallocate)(void* self, void* block, std::size_t bytes) = nullptr;
};

/// One call's hold on a block, aligned to `alignment`.
class scratch_block {
 public:
  static constexpr std::size_t alignment = 256;
  using release_function = void (*)(void* owner, void* block, std::size_t bytes);

  scratch_block() = default;
  scratch_block(void* block, std::size_t bytes, void* owner, release_function release)
      : block_(block), bytes_(bytes), owner_(owner), release_(release) {}
  scratch_block(scratch_block&& other) noexcept { swap(other); }
  scratch_block& operator=(scratch_block&& other) noexcept {
    swap(other);
    return *this;
  }
  ~scratch_block() {
    if (release_ != nullptr) release_(owner_, block_, bytes_);
  }

  /// A user's allocator may be one for `char`, so the block has room to be aligned.
  static scratch_block from(const scratch_allocator& allocator, std::size_t bytes) {
    const std::size_t padded = bytes + alignment - 1;
    return {allocator.allocate(allocator.self, padded), padded, allocator.self, allocator.deallocate};
  }

  void* data() const {
    return static_cast<char*>(block_) + (alignment - reinterpret_cast<std::uintptr_t>(block_) % alignment) % alignment;
  }

 private:
  void swap(scratch_block& other) noexcept {
    std::swap(block_, other.block_);
    std::swap(bytes_, other.bytes_);
    std::swap(owner_, other.owner_);
    std::swap(release_, other.release_);
  }

  void* block_ = nullptr;
  std::size_t bytes_ = 0;
  void* owner_ = nullptr;
  release_function release_ = nullptr;
};

/// `Memory` has allocate(bytes), which gives an aligned block or null, and release(block). Any thread may call.
/// Caches are leaked at exit: static destructors may still sort, and the device runtime may be gone before ours run.
template <class Memory>
class scratch_cache {
 public:
  scratch_cache(Memory memory, std::size_t cap) : memory_(std::move(memory)), cap_(cap) {
    idle_.reserve(most_idle_blocks);
  }

  scratch_block lease(std::size_t bytes) {
    if (bytes == 0) return {};
    const block found = take_best_fit(bytes);
    if (found.bytes >= bytes) return {found.data, found.bytes, this, give_back};
    // Replacing the outgrown block keeps as many blocks as were ever in use at once, and no more.
    if (found.data != nullptr) release(found);
    // The margin, at most 3%, serves a size that creeps up from call to call.
    const std::size_t rounded = with_margin(bytes, 32);
    return {acquire(rounded), rounded, this, give_back};
  }

  /// For a long-lived owner, which must not sit on a block that is much too large: one of its own size class.
  void* take(std::size_t bytes) {
    const std::size_t rounded = with_margin(bytes, 8);
    {
      const std::lock_guard<std::mutex> lock(mutex_);
      for (auto each = idle_.end(); each != idle_.begin();) {
        if ((--each)->bytes == rounded) return remove(each).data;
      }
    }
    return acquire(rounded);
  }
  void put(void* data, std::size_t bytes) noexcept { give_back(this, data, with_margin(bytes, 8)); }

  /// A user's block, which comes from `allocate` and bypasses the cache. The ledger strikes it off.
  template <class Allocate>
  void* allocate_for_user(std::size_t bytes, Allocate allocate) {
    void* const data = allocate_or_throw(bytes, allocate);
    ++account_.system_allocations;
    try {
      ledger::instance().enter(data, bytes, account_);
    } catch (const std::bad_alloc&) {  // ignored: the block is good, though the statistics will miss it
    }
    return data;
  }

  /// Calls `allocate`, and once more with the cache emptied if that gave null.
  template <class Allocate>
  void* allocate_or_throw(std::size_t bytes, Allocate allocate) {
    if (void* data = allocate()) return data;
    trim_to(0);
    if (void* data = allocate()) return data;
    throw_out_of_memory(bytes);
  }

  /// Releases idle blocks, the longest idle first, until at most `bytes` remain.
  void trim_to(std::size_t bytes) {
    const std::lock_guard<std::mutex> lock(mutex_);
    while (idle_bytes_ > bytes) release(remove(idle_.begin()));
  }

  void set_cap(std::size_t bytes) {
    cap_ = bytes;
    trim_to(bytes);
  }

  std::size_t idle_bytes() const { return idle_bytes_; }
  memory_account& account() { return account_; }

 private:
  struct block {
    void* data = nullptr;
    std::size_t bytes = 0;
  };

  /// Rounded up by at most one part in `parts`, and to whole pages.
  static std::size_t with_margin(std::size_t bytes, std::size_t parts) {
    const std::size_t rounded = detail::round_up(bytes, detail::larger(floor_power_of_two(bytes) / parts, 4096));
    return detail::larger(rounded, bytes);
  }

  void* acquire(std::size_t bytes) {
    void* const data = allocate_or_throw(bytes, [&] { return memory_.allocate(bytes); });
    ++account_.system_allocations;
    account_.add(bytes);
    return data;
  }

  void release(const block& unwanted) {
    memory_.release(unwanted.data);
    account_.held_bytes -= unwanted.bytes;
  }

  /// The smallest idle block that is large enough, or else the largest.
  block take_best_fit(std::size_t bytes) {
    const std::lock_guard<std::mutex> lock(mutex_);
    if (idle_.empty()) return {};
    auto best = idle_.begin();
    for (auto other = best; other != idle_.end(); ++other) {
      if (best->bytes < bytes ? other->bytes > best->bytes : other->bytes >= bytes && other->bytes <= best->bytes) {
        best = other;
      }
    }
    return remove(best);
  }

  block remove(typename std::vector<block>::iterator position) {
    const block removed = *position;
    idle_.erase(position);
    idle_bytes_ -= removed.bytes;
    return removed;
  }

  static void give_back(void* owner, void* data, std::size_t bytes) noexcept {
    auto& cache = *static_cast<scratch_cache*>(owner);
    const std::lock_guard<std::mutex> lock(cache.mutex_);
    if (bytes > cache.cap_) return cache.release({data, bytes});
    while (!cache.idle_.empty() && (cache.idle_bytes_ + bytes > cache.cap_ || cache.idle_.size() == most_idle_blocks)) {
      cache.release(cache.remove(cache.idle_.begin()));
    }
    cache.idle_.push_back({data, bytes});
    cache.idle_bytes_ += bytes;
  }

  static constexpr std::size_t most_idle_blocks = 1024;  // reserved up front, so that giving back cannot throw

  Memory memory_;
  memory_account account_;
  std::atomic<std::size_t> cap_;
  std::mutex mutex_;
  std::vector<block> idle_;
  std::atomic<std::size_t> idle_bytes_{0};
};

}  // namespace detail
IMPEL_NAMESPACE_END
