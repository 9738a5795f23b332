// The sort for inputs too small to fill a device, where time goes to launches and to waiting for memory.
//
// Short tiles are sorted on chip. Each pass then merges eight runs at once: a row's place is the sum of its ranks in
// all of them. That is many times the work of a merge, but it needs a third of the launches and no barrier.
#pragma once

#include "../block_sort.hpp"
#include "serial_merges.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

template <class Keys, class Values, class Compare>
struct rank_kernel {
  using key = value_t<Keys>;
  using pass_type = ping_pong<Keys, Values, !is_trusted_order_v<Compare, key>>;
  static constexpr int threads = 128;
  static constexpr int resident_blocks = 1;
  static constexpr int ways = 8;
  template <int Width>
  using storage = no_storage;

  pass_type pass;
  int run;
  Compare before;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, no_storage& /*shared*/) const {
    const int i = static_cast<int>(group.block()) * threads + group.rank();
    if (i >= pass.n || pass.is_cancelled(group)) return;
    const int side = pass.source_side();
    const rows<Keys, Values> from = pass.sides.side(side);
    auto own = from.load(i);
    const int place = place_of(from.keys, i, own.key);
    if constexpr (pass_type::is_checked) {
      // Each place counts the rows that it has had, in all passes.
      if (group.add(pass.claims + place, 1) != static_cast<std::uint32_t>(pass.number)) return pass.reject(group);
    }
    pass.sides.side(side + 1).store(place, own);
  }

 private:
  /// Bisects all other runs in step, so that their loads are in flight together.
  IMPEL_KERNEL_CODE int place_of(const Keys& keys, int i, key& own) const {
    constexpr int others = ways - 1;
    const auto n = static_cast<int>(pass.n);
    const int earlier_runs = i / run % ways;
    const int first = (i / run - earlier_runs) * run;
    int place = i - earlier_runs * run;
    int passed[others];
    int ends[others];
    IMPEL_UNROLL
    for (int k = 0; k < others; ++k) {
      passed[k] = detail::min(first + (k < earlier_runs ? k : k + 1) * run, n);
      ends[k] = detail::min(passed[k] + run, n);
      place -= passed[k];
    }
    IMPEL_NO_UNROLL
    for (int step = detail::floor_power_of_two(run); step > 0; step /= 2) {
      slot<key> probes[others];
      IMPEL_UNROLL
      for (int k = 0; k < others; ++k) probes[k].put(keys(detail::min(passed[k] + step, ends[k]) - 1));
      IMPEL_UNROLL
      for (int k = 0; k < others; ++k) {
        const bool precedes = k < earlier_runs ? !before(own, probes[k].value) : before(probes[k].value, own);
        if (precedes) passed[k] = detail::min(passed[k] + step, ends[k]);
      }
    }
    IMPEL_UNROLL
    for (const int position : passed) place += position;
    return place;
  }
};

template <class Keys, class Values, class Compare, class TileKernel>
class rank_sorter {
  using pass_kernel = rank_kernel<Keys, Values, Compare>;

 public:
  /// The passes check each row with a word of scratch, and these should stay under a mebibyte.
  static constexpr index most_rows = 250'000;

  /// A tile of more than `longest_tile` rows would take its one block more time than another pass takes the device.
  rank_sorter(index n, const Compare& before, int longest_tile) : first_{{n, 0}, static_cast<int>(n), before} {
    for (; first_.run > detail::min(TileKernel::tile, longest_tile); ++first_.pass.passes) {
      first_.run = detail::divide_up(first_.run, pass_kernel::ways);
    }
  }

  void lay_out(arena& memory, const rows<Keys, Values>& user) {
    const index n = first_.pass.n;
    first_.pass.lay_out(memory, user, detail::divide_up<index>(n, tile()), n);
  }

  template <class Vendor>
  void sort(call<Vendor>& call) const {
    TileKernel::launch(call, first_pass(), tile(), first_.before);
    merge_tiles(call);
  }

  const auto& first_pass() const { return first_.pass; }
  int tile() const { return first_.run; }

  template <class Vendor>
  void merge_tiles(call<Vendor>& call) const {
    pass_kernel next = first_;
    for (; next.pass.number < next.pass.passes; ++next.pass.number, next.run *= pass_kernel::ways) {
      call.launch(detail::divide_up<index>(next.pass.n, pass_kernel::threads), next);
    }
    serial_merges_kernel<Keys, Values, Compare>::launch(call, first_.pass, tile(), detail::log2_of(pass_kernel::ways),
                                                        first_.before);
  }

 private:
  pass_kernel first_;
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
