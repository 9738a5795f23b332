// The comparison sort for large inputs. Where merging moves every row a dozen times, this moves it twice.
//
// A sorted sample gives splitters. Each row is tagged with its bucket, the tags go through a radix sort, and the
// buckets are gathered and sorted on chip. Every step is stable, and a permutation whatever the comparator does.
#pragma once

#include "../../kernels/map.hpp"
#include "../merge/merge_sort.hpp"
#include "../radix/radix_sort.hpp"
#include "buckets.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
namespace sample {

/// to(i) = a random row of the i-th equal part of `from`.
template <class Keys, class Values>
struct pick_sample {
  rows<Keys, Values> from;
  rows<Keys, Values> to;
  std::uint64_t part;  // its length, with 32 bits of fraction

  IMPEL_KERNEL_CODE void operator()(index i) const {
    const auto number = static_cast<std::uint64_t>(i);
    const std::uint64_t offset = (detail::scrambled(number) >> 32) * (part >> 32);
    to.store(i, from.load(static_cast<index>((number * part + offset) >> 32)));
  }
};

template <class Keys>
struct pick_splitter {
  Keys sorted_sample;
  splitter_row<Keys>* splitters;
  int stride;

  IMPEL_KERNEL_CODE void operator()(index i) const { splitters[i].key = sorted_sample((i + 1) * stride - 1); }
};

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

  // With eight samples to a bucket, about one bucket in 10^7 grows to four times the mean, and one in 10^11 to 5.5
  // times.
  static constexpr int oversampling = 8;
  static constexpr int usual_bucket = bucket_kernel::tile * 2 / 11;
  static constexpr int largest_mean_bucket = bucket_kernel::tile / 4;
  static constexpr int splitters_of_two_digits = (1 << 15) - 1;

 public:
  /// Merging holds out longer the cheaper a row is to move and to compare. And it takes a host that waits to recover
  /// from a bucket that overflows.
  static bool suits(call<Vendor>& call, index n) {
    constexpr index most = index{usual_bucket} << (sample::bucket_encoder::bit_count - 2);
    const bool may_read_memory = sizeof(Compare) >= sizeof(void*);
    const index least = may_read_memory ? 4000 : row_bytes_v<Keys> + row_bytes_v<Values> >= 8 ? 12000 : 40000;  // H100
    return call.blocks() && n >= least * call.multiprocessors() && n <= detail::min<index>(most, UINT32_MAX);
  }

  sample_sorter(call<Vendor>& call, index n, const Compare& before)
      : n_(n),
        splitter_count_(splitters_for(n)),
        before_(before),
        sample_sorter_(call, sample_count(), before),
        tag_sorter_(call, n, {}) {}

  void lay_out(arena& memory, const rows<Keys, Values>& user) {
    user_ = user;
    packed_ = memory.take<sample::packed_row<Keys, Values>>(n_);
    tags_ = tags_.twin(memory, n_);
    tag_sorter_.lay_out(memory, tags_);
    samples_ = user.twin(memory, sample_count());
    sample_sorter_.lay_out(memory, samples_);
    splitters_ = memory.take<sample::splitter_row<Keys>>(splitter_count_);
  }

  /// Returns whether it sorted the rows. If not, it has kept equal keys in their order.
  bool sort(call<Vendor>& call) {
    std::uint32_t& spoiled = call.pinned_flag();
    gpu::for_each_index(
        call, sample_count(),
        sample::pick_sample<Keys, Values>{user_, samples_, (static_cast<std::uint64_t>(n_) << 32) / sample_count()});
    sample_sorter_.sort(call);
    gpu::for_each_index(call, splitter_count_, sample::pick_splitter<Keys>{samples_.keys, splitters_, oversampling});

    const index blocks = call.template blocks_for<classify_kernel>(detail::divide_up<index>(n_, classify_kernel::tile));
    call.launch(blocks, classify_kernel{n_, blocks, user_, before_, splitters_, splitter_count_, packed_, tags_});
    tag_sorter_.sort_low_digits(call, splitter_count_ <= splitters_of_two_digits ? 2 : 3);

    const int stride = bucket_kernel::tile - static_cast<int>(n_ / splitter_count_);
    call.launch(detail::divide_up<index>(n_, stride),
                bucket_kernel{n_, stride, user_, before_, packed_, tags_, &spoiled});
    call.finish();
    return spoiled == 0;
  }

 private:
  static int splitters_for(index n) {
    const index usual = n / usual_bucket;
    const bool saves_a_pass = usual > splitters_of_two_digits && n / splitters_of_two_digits <= largest_mean_bucket;
    return saves_a_pass ? splitters_of_two_digits : static_cast<int>(usual);
  }

  index sample_count() const { return index{splitter_count_ + 1} * oversampling; }

  index n_;
  int splitter_count_;
  Compare before_;
  merge_sorter<Keys, Values, Compare> sample_sorter_;
  radix_sorter<Vendor, words, words, sample::bucket_encoder> tag_sorter_;
  rows<Keys, Values> user_{};
  rows<Keys, Values> samples_{};
  sample::splitter_row<Keys>* splitters_ = nullptr;
  sample::tags tags_{};
  sample::packed_row<Keys, Values>* packed_ = nullptr;
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
