// The partition of a scatter_reduce's items into buckets of consecutive slots. As in IPS4o, a worker has a buffer for
// each bucket, and writes it out as a block when it is full. So the input is read once, and need not be counted first.
//
// A block of the input whose items all share a bucket, as they do if the indices are sorted, stays where it is.
#pragma once

#include "../../runtime/parallel_loop.hpp"
#include "slot_table.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

/// The blocks of one bucket. An entry k is stored block k, and an entry ~k is block k of the input.
template <class T, class Input>
struct bucket_blocks {
  const index* entries;
  const item_block<T>* stored;
  Input input;  // Its window is the bucket.

  template <class Visit>
  bool for_each(range numbers, const Visit& visit) const {
    constexpr int ahead = tuning::scatter_reduce::prefetch_blocks;
    for (index k = numbers.first; k < numbers.last; ++k) {
      if (k + ahead < numbers.last && entries[k + ahead] >= 0) {
        const span<const char> bytes{reinterpret_cast<const char*>(stored + entries[k + ahead])};
        seq::prefetch<seq::access::read, sizeof(item_block<T>)>(bytes, 0);
      }
      if (entries[k] >= 0) {
        visit(stored[entries[k]]);
      } else {
        input.for_each({~entries[k], ~entries[k] + 1}, visit);
      }
    }
    return true;
  }
};

/// The items of the input, as blocks that each belong to one bucket, and whose slots count from its start.
template <class T>
class partitioned_items {
  using block = item_block<T>;

 public:
  /// A window's dummy slot also needs a bucket.
  partitioned_items(const worker_pool& workers, index input_blocks, index slot_count, int bucket_bits)
      : workers_(workers),
        bits_(bucket_bits),
        buckets_((slot_count >> bucket_bits) + 1),
        pitch_(buckets_ + tuning::scatter_reduce::gap),
        capacity_(detail::divide_up<index>(input_blocks, workers.size()) + buckets_),
        blocks_(workers, workers.size() * capacity_),
        bucket_of_block_(workers, workers.size() * capacity_),
        entries_(workers, workers.size() * capacity_),
        sorted_(workers, workers.size() * capacity_),
        buffers_(workers, workers.size() * buckets_ * buffer_words),
        fills_(workers, workers.size() * pitch_),
        cursors_(workers, workers.size() * pitch_),
        written_(workers, workers.size()),
        starts_(workers, buckets_ + 1) {}

  /// Returns whether all the indices are in range.
  template <class Input>
  bool partition(const Input& input) const {
    // Phase 1: each worker turns its slice into blocks.
    std::atomic<bool> are_in_range{true};
    workers_.run([&](int worker) {
      writer own(*this, worker);
      const range slice = range{0, input.count()}.part(worker, workers_.size());
      index number = slice.first;
      if (!input.for_each(slice, [&](const block& items) { own.add(items, number++); })) are_in_range = false;
      written_[worker] = own.close();
    });

    // Phase 2: a counting sort of the blocks' entries by bucket.
    index total = 0;
    for (index bucket = 0; bucket < buckets_; ++bucket) {
      starts_[bucket] = total;
      for (int worker = 0; worker < workers_.size(); ++worker)
        total += std::exchange(cursors_[worker * pitch_ + bucket], total);
    }
    starts_[buckets_] = total;
    workers_.run([&](int worker) {
      for (index k = worker * capacity_; k < worker * capacity_ + written_[worker]; ++k)
        sorted_[cursors_[worker * pitch_ + bucket_of_block_[k]]++] = entries_[k];
    });
    return are_in_range;
  }

  /// `slot_range` is one bucket's slots.
  template <class Input>
  bucket_blocks<T, Input> blocks(Input input, range slot_range) const {
    input.window.first = static_cast<std::uint64_t>(slot_range.first);
    input.window.count = static_cast<std::uint32_t>(slot_range.size());
    return {sorted_.data(), blocks_.data(), input};
  }
  range blocks_of(index bucket) const { return {starts_[bucket], starts_[bucket + 1]}; }

 private:
  /// An item in a buffer is two words, its slot and then its value, so that one store moves it.
  using word = unsigned_of<(sizeof(T) <= 4 ? 4 : 8)>;
  using value_bits = unsigned_of<sizeof(T)>;
  static constexpr int buffer_words = 2 * block::size;

  class writer {
   public:
    writer(const partitioned_items& all, int worker)
        : bits_(all.bits_),
          buckets_(all.buckets_),
          buffers_(&all.buffers_[worker * all.buckets_ * buffer_words]),
          fills_(&all.fills_[worker * all.pitch_]),
          counts_(&all.cursors_[worker * all.pitch_]),
          first_block_(worker * all.capacity_),
          blocks_(&all.blocks_[first_block_]),
          entries_(&all.entries_[first_block_]),
          bucket_of_block_(&all.bucket_of_block_[first_block_]) {
      std::fill_n(counts_, buckets_, 0);
      for (index bucket = 0; bucket < buckets_; ++bucket)
        fills_[bucket] = static_cast<std::uint32_t>(bucket * buffer_words);
    }

    /// Adds block `number` of the input.
    void add(const block& items, index number) {
      cpu::with_wide_vectors([this, &items, number](auto /*conversions*/) {
        alignas(block) std::uint32_t buckets[block::size];
        alignas(block) word words[buffer_words];
        std::uint32_t differences = 0;
        for (int k = 0; k < block::size; ++k) {
          buckets[k] = items.slot_ids[k] >> bits_;
          differences |= items.slot_ids[k] ^ items.slot_ids[0];
        }
        if (differences >> bits_ == 0) return append_entry(buckets[0], ~number);
        for (index k = 0; k < block::size; ++k) {
          words[2 * k] = items.slot_ids[k];
          words[2 * k + 1] = detail::bit_cast<value_bits>(items.values[k]);
        }
        word* const buffers = buffers_;
        std::uint32_t* const fills = fills_;
        IMPEL_DETAIL_HOST_UNROLL(8)
        for (index k = 0; k < block::size; ++k) {
          const std::uint32_t bucket = buckets[k];
          const std::uint32_t place = fills[bucket];
          std::memcpy(buffers + place, words + 2 * k, 2 * sizeof(word));
          fills[bucket] = place + 2;
          if (IMPEL_EXPECT((place + 2) % buffer_words == 0, 0)) write(bucket);
        }
      });
    }

    /// Writes what is left in the buffers, and returns the number of all the blocks.
    index close() {
      for (index bucket = 0; bucket < buckets_; ++bucket) {
        const std::uint32_t used = fills_[bucket] % buffer_words;
        if (used == 0) continue;
        std::fill_n(buffers_ + fills_[bucket], buffer_words - used, 0);
        write(bucket);
        block& last = blocks_[written_ - 1];
        std::fill(last.slot_ids + used / 2, last.slot_ids + block::size, std::uint32_t{1} << bits_);
      }
      return written_;
    }

   private:
    static void unpack(const word* __restrict from, block* __restrict to, std::uint32_t mask) {
      for (index k = 0; k < block::size; ++k) {
        to->slot_ids[k] = static_cast<std::uint32_t>(from[2 * k]) & mask;
        to->values[k] = detail::bit_cast<T>(static_cast<value_bits>(from[2 * k + 1]));
      }
    }

    IMPEL_NOINLINE void write(index bucket) {
      const word* const from = buffers_ + bucket * buffer_words;
      block* const to = blocks_ + written_;
      const std::uint32_t mask = (std::uint32_t{1} << bits_) - 1;
      seq::prefetch<seq::access::write, sizeof(block)>(span<char>{reinterpret_cast<char*>(to)},
                                                       tuning::scatter_reduce::prefetch_blocks * sizeof(block));
      cpu::with_wide_vectors([from, to, mask](auto /*conversions*/) { unpack(from, to, mask); });
      fills_[bucket] = static_cast<std::uint32_t>(bucket * buffer_words);
      append_entry(bucket, first_block_ + written_);
    }

    void append_entry(index bucket, index entry) {
      entries_[written_] = entry;
      bucket_of_block_[written_++] = static_cast<std::uint32_t>(bucket);
      ++counts_[bucket];
    }

    int bits_;
    index buckets_;
    word* buffers_;
    std::uint32_t* fills_;  // The next place in each bucket's buffer.
    index* counts_;
    index first_block_;
    block* blocks_;
    index* entries_;
    std::uint32_t* bucket_of_block_;
    index written_ = 0;
  };

  worker_pool workers_;
  int bits_;
  index buckets_;
  index pitch_;
  index capacity_;  // The most blocks that one worker writes.
  scratch_array<block> blocks_;
  scratch_array<std::uint32_t> bucket_of_block_;
  scratch_array<index> entries_;  // As in bucket_blocks.
  scratch_array<index> sorted_;
  scratch_array<word> buffers_;
  scratch_array<std::uint32_t> fills_;
  scratch_array<index> cursors_;
  scratch_array<index> written_;
  scratch_array<index> starts_;
};

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
