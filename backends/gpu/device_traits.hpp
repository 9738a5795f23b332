// What a vendor supplies. Every GPU primitive is written against these types and nothing else.
//
// A kernel is a copyable functor with a constant `threads` (a multiple of 64), a constant `resident_blocks` (how many
// blocks should fit a multiprocessor, to bound registers; 0 lets the compiler choose), a class template
// `storage<Width>` for its shared memory (at most 48 KiB, never constructed) and
// `operator()(const Group&, storage<Group::width>&) const`.
//
// The vendor, all static:
//   stream                               a cheap handle to an in-order queue
//   compiles_kernels                     false under a plain C++ compiler, where only the memory calls exist
//   divergent_block_threads              the size of a block whose warps each go their own way
//   orders_allocations                   whether allocate_ordered and release_ordered exist
//   default_stream()
//   stream_key(stream)                   a number that is the same for two handles exactly if they are one stream
//   device_count(), current_device(), set_device(number)       the current device is one host thread's
//   context(stream)                      a number for the stream's device, which changes when the device is reset
//   describe(stream)                     a device_info; asked once for each context
//   reaches(stream, address)             whether a kernel may touch it
//   allocate(stream, bytes, kind)        aligned to 256 bytes, or null when memory is out
//   release(stream, block, kind)         never throws; first waits for all of the device's work
//   release_idle(stream, block)          the same for device memory that no work uses, so it need not wait
//   copy(stream, to, from, bytes)        any direction, also between devices; queued, like the next four
//   clear(stream, block, bytes)
//   launch(stream, block_range, kernel, launch_order)          at most `most_threads` threads
//   call_back(stream, function, context) on the host
//   follow(stream, leader)               the stream's later work waits for what `leader` holds now
//   wait(stream)                         throws system_error for a fault; so may every call that is not noexcept
//   is_idle(stream), is_capturing(stream)                      neither waits
//   create_stream(), destroy_stream(stream)                    a stream that is ordered with no other
//   group, thread                        the next type, and the one that seq/thread.hpp describes
// and if orders_allocations:
//   allocate_ordered(stream, bytes), release_ordered(stream, block)      device memory in stream order; null as above
//   pooled_bytes(), trim_pool(bytes), limit_pool(bytes)                  what the current device keeps for those
//
// The group, one block's view of itself, derives from group_defaults<Group, Width> and adds:
//   rank(), block()                      the thread's number in its block, and the block's in its launch
//   sync(), sync_warp()                  barriers, which also order memory among the threads that they join
//   shuffle_word(word, lane), ballot(vote)
//   add_shared(word*, n)                 atomic within the block; returns the old value
//   add(word*, n), atomic_max(word*, n)       atomic sum and maximum within the device, relaxed; add returns the old
//   value load(word*), store(word*, value)     relaxed atomics within the device fence() acquire and release within the
//   device
// where shared words have 32 bits and global ones 32 or 64. Every lane of a warp takes part in each collective.
#pragma once

#include "../base/error_slot.hpp"
#include "../base/scratch.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

/// How tiles learn what came before them. Both ways give the same bits.
enum class progress {
  device_default,
  single_pass,   // a tile waits for earlier ones, which assumes that a block that has started keeps running
  multi_launch,  // no block ever waits for another
};

struct device_info {
  int multiprocessors;
  std::size_t memory_bytes;
  progress default_progress;
  bool host_may_poll = false;         // it sees `store_for_host` while a kernel runs, and may spin; needs `is_idle`
  bool driver_reclaims_pool = false;  // an allocation that would fail takes the stream-ordered pool's idle memory
};

/// How much idle memory the stream-ordered pool may keep.
inline std::size_t default_pool_cap(const device_info& device) {
  return device.driver_reclaims_pool ? device.memory_bytes / 8 : most_resident_idle_bytes;
}

/// The blocks of one launch. A grid may go in several, each when the one before it has ended.
struct block_range {
  index first;
  index count;
  error_slot* errors = nullptr;  // what thread::errors_of_launch() gives in them
};

enum class launch_order {
  first,
  after_own_kernel,  // the stream's previous work is a kernel of this call, so a vendor may overlap the launch with it
};

/// What every vendor gets for free, and may hide with something faster.
template <class Group, int Width>
struct group_defaults {
  static_assert(Width == 16 || Width == 32 || Width == 64);
  static constexpr int width = Width;
  using mask = std::conditional_t<Width == 64, std::uint64_t, std::uint32_t>;

  IMPEL_KERNEL_CODE int lane() const { return static_cast<int>(static_cast<unsigned>(self().rank()) % Width); }
  IMPEL_KERNEL_CODE int warp() const { return static_cast<int>(static_cast<unsigned>(self().rank()) / Width); }
  IMPEL_KERNEL_CODE mask lanes_below() const { return (mask{1} << self().lane()) - 1; }

  static IMPEL_KERNEL_CODE int popcount(std::uint32_t bits) { return __builtin_popcount(bits); }
  static IMPEL_KERNEL_CODE int popcount(std::uint64_t bits) { return __builtin_popcountll(bits); }
  /// The position of the highest set bit. There must be one.
  static IMPEL_KERNEL_CODE int highest_bit(std::uint32_t bits) { return 31 - __builtin_clz(bits); }
  static IMPEL_KERNEL_CODE int highest_bit(std::uint64_t bits) { return 63 - __builtin_clzll(bits); }

  /// The lanes whose `digit` equals this lane's in its low Bits bits.
  template <int Bits>
  IMPEL_KERNEL_CODE mask match(std::uint32_t digit) const {
    mask peers = ~mask{0} >> (8 * sizeof(mask) - Width);
    IMPEL_UNROLL
    for (int bit = 0; bit < Bits; ++bit) {
      const bool set = (digit >> bit & 1) != 0;
      const mask votes = self().ballot(set);
      peers &= set ? votes : ~votes;
    }
    return peers;
  }

  template <class Word>
  IMPEL_KERNEL_CODE Word warp_max(Word value) const {
    auto high = static_cast<std::uint32_t>(value >> 8 * (sizeof(Word) - 4));
    if constexpr (sizeof(Word) == 8) {
      const std::uint32_t highest = self().warp_max(high);
      return Word{highest} << 32 | self().warp_max(high == highest ? static_cast<std::uint32_t>(value) : 0U);
    } else {
      IMPEL_UNROLL
      for (int distance = 1; distance < Width; distance *= 2) {
        high = detail::max(high, self().shuffle_word(high, self().lane() ^ distance));
      }
      return high;
    }
  }

  IMPEL_KERNEL_CODE std::uint32_t warp_sum(std::uint32_t value) const {
    IMPEL_UNROLL
    for (int distance = 1; distance < Width; distance *= 2)
      value += self().shuffle_word(value, self().lane() ^ distance);
    return value;
  }

  /// `value`, but the compiler must not know. It then computes what follows from it where that is used, and does not
  /// carry it in registers from one use to the next.
  static IMPEL_KERNEL_CODE std::uint32_t opaque(std::uint32_t value) { return value; }

  /// A store to pinned memory, which the host sees at the latest when the kernel ends.
  IMPEL_KERNEL_CODE void store_for_host(std::uint64_t* word, std::uint64_t value) const { *word = value; }

  /// The host sees all stores that this thread has made or seen before it sees this thread's later ones. Only a
  /// vendor whose host may poll needs it.
  IMPEL_KERNEL_CODE void fence_for_host() const {}

  /// A hint, from one thread, that some block will soon read these bytes.
  IMPEL_KERNEL_CODE void prefetch(const void* /*first*/, int /*bytes*/) const {}

 private:
  IMPEL_KERNEL_CODE const Group& self() const { return static_cast<const Group&>(*this); }
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
