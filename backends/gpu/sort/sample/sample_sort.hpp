// Sample sort, the comparison sort for large inputs. It moves each item twice, where a merge sort moves it a dozen
// times.
//
// A sorted random sample gives the splitters. Each item is tagged with the number of its bucket (classify.hpp), the
// tags are radix sorted, and each bucket is gathered and sorted in shared memory (buckets.hpp). Every step is stable,
// and the result is a permutation of the input whatever the comparator does.
#pragma once

#include "../../kernels/for_each.hpp"
#include "../../runtime/results.hpp"
#include "../merge/merge_sort.hpp"
#include "../radix/radix_sorter.hpp"
#include "buckets.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN
namespace sample {

/// Takes a stratified sample: item i of `to` is a random item from the i-th of many equal parts of `from`.
template <class Keys, class Values>
struct pick_sample {
  key_value_view<Keys, Values> from;
  key_value_view<Keys, Values> to;
  std::uint64_t part;  // the length of a part in fixed point, with 32 bits of fraction

  IMPEL_KERNEL_CODE void operator()(index i) const {
    const auto number = static_cast<std::uint64_t>(i);
    const std::uint64_t offset = (detail::scrambled(number) >> 32) * (part >> 32);
    to.store(i, from.load(static_cast<index>((number * part + offset) >> 32)));
  }
};

/// The splitters are every `stride`-th key of the sorted sample.
template <class Keys>
struct pick_splitter {
  Keys sorted_sample;
  aligned_splitter<Keys>* splitters;
  int stride;

  IMPEL_KERNEL_CODE void operator()(index i) const { splitters[i].key = sorted_sample((i + 1) * stride - 1); }
};

/// The radix code of a bucket number is the number itself.
struct bucket_encoder {
  using bits = std::uint32_t;
  static constexpr int bit_count = 24;

  IMPEL_INLINE bits operator()(bits bucket) const { return bucket; }
};

}  // namespace sample

template <class Vendor, class Keys, class Values, class Compare>
class sample_sorter {
  using classify_kernel = sample::classify_kernel<Keys, Values, Compare>;
  using bucket_kernel = sample::bucket_kernel<Keys, Values, Compare>;
  using words = span<std::uint32_t>;

  static constexpr int oversampling = tuning::sample_sort::oversampling;
  static constexpr int mean_bucket = tuning::sample_sort::mean_bucket(bucket_kernel::tile);
  static constexpr int max_mean_bucket = tuning::sample_sort::max_mean_bucket(bucket_kernel::tile);
  /// With this many splitters or fewer, bucket numbers have 16 bits, and the tags need only two radix passes.
  static constexpr int most_for_two_passes = (1 << 15) - 1;

 public:
  sample_sorter(call<Vendor>& call, index n, const Compare& before)
      : n_(n),
        splitter_count_(splitters_for(n)),
        before_(before),
        sample_sorter_(call, sample_count(), before),
        tag_sorter_(call, n, {}) {}

  void lay_out(arena& memory, const key_value_view<Keys, Values>& user) {
    user_ = user;
    packed_ = memory.take<sample::packed_item<Keys, Values>>(n_);
    tags_ = sample::tags::allocate(memory, n_);
    tag_sorter_.lay_out(memory, tags_);
    samples_ = key_value_view<Keys, Values>::allocate(memory, sample_count());
    sample_sorter_.lay_out(memory, samples_);
    splitters_ = memory.take<sample::aligned_splitter<Keys>>(splitter_count_);
  }

  /// The call must block. The sort gives up if a bucket overflows, and equal keys are then still in their original
  /// order.
  sort_outcome sort(call<Vendor>& call, std::uint64_t* counters) {
    std::uint32_t& needs_fallback = gpu::pinned_flag(call);

    // Choose the splitters.
    gpu::for_each_index(
        call, sample_count(),
        sample::pick_sample<Keys, Values>{user_, samples_, (static_cast<std::uint64_t>(n_) << 32) / sample_count()});
    sample_sorter_.sort(call);
    gpu::for_each_index(call, splitter_count_, sample::pick_splitter<Keys>{samples_.keys, splitters_, oversampling});

    // Tag the items, and sort the tags.
    const index blocks = call.template blocks_for<classify_kernel>(detail::divide_up<index>(n_, classify_kernel::tile));
    call.launch(blocks, classify_kernel{n_, blocks, user_, before_, splitters_, splitter_count_, packed_, tags_});
    tag_sorter_.sort_lsd(call, counters, splitter_count_ <= most_for_two_passes ? 2 : 3);

    // Sort the buckets.
    const int stride = bucket_kernel::tile - static_cast<int>(n_ / splitter_count_);
    call.launch(detail::divide_up<index>(n_, stride),
                bucket_kernel{n_, stride, user_, before_, packed_, tags_, &needs_fallback});
    call.finish();
    return needs_fallback == 0 ? sort_outcome::finished : sort_outcome::gave_up;
  }

 private:
  static int splitters_for(index n) {
    const index preferred = n / mean_bucket;
    const bool saves_a_pass = preferred > most_for_two_passes && n / most_for_two_passes <= max_mean_bucket;
    return saves_a_pass ? most_for_two_passes : static_cast<int>(preferred);
  }

  index sample_count() const { return index{splitter_count_ + 1} * oversampling; }

  index n_;
  int splitter_count_;
  Compare before_;
  merge_sorter<Keys, Values, Compare> sample_sorter_;
  radix_sorter<Vendor, words, words, sample::bucket_encoder> tag_sorter_;
  key_value_view<Keys, Values> user_{};
  key_value_view<Keys, Values> samples_{};
  sample::aligned_splitter<Keys>* splitters_ = nullptr;
  sample::tags tags_{};
  sample::packed_item<Keys, Values>* packed_ = nullptr;
};

IMPEL_TUNED_NAMESPACE_END
