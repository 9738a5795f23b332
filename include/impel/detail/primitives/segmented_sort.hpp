// sort_short_segments sorts each segment that one block of a GPU, or one thread of a CPU, can sort alone. It moves
// nothing if an offset is wrong. The frontend sorts the longer segments with the other primitives.
#pragma once

#include <mutex>

#include "../../../../backends/cpu/sort/segments.hpp"
#include "../../../../backends/gpu/sort/segmented/segmented_sort.hpp"
#include "find.hpp"
#include "workers.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::primitives {

struct short_segment_result {
  bool all_sorted;
  index longest;  // segments longer than this were left unsorted
};

/// Lets several threads use a policy's allocator, which need not be thread-safe, one at a time.
class locked_allocator {
 public:
  explicit locked_allocator(const scratch_allocator& allocator) : allocator_(allocator) {}

  scratch_allocator erased() {
    return allocator_.self != nullptr ? scratch_allocator{this, allocate, deallocate} : allocator_;
  }

 private:
  static void* allocate(void* self, std::size_t bytes) {
    auto& own = *static_cast<locked_allocator*>(self);
    const std::lock_guard<std::mutex> lock(own.mutex_);
    return own.allocator_.allocate(own.allocator_.self, bytes);
  }
  static void deallocate(void* self, void* block, std::size_t bytes) {
    auto& own = *static_cast<locked_allocator*>(self);
    const std::lock_guard<std::mutex> lock(own.mutex_);
    own.allocator_.deallocate(own.allocator_.self, block, bytes);
  }

  scratch_allocator allocator_;
  std::mutex mutex_;
};

/// `order` is the comparator `before` as a sort would use it (algorithms/common/radix_keys.hpp). A CPU thread sorts a
/// segment by calling sort_one(backend, bounds).
template <class Backend, class Keys, class Values, class Offsets, class Order, class Compare, class SortOne>
short_segment_result sort_short_segments(const Backend& backend, const Keys& keys, const Values& values,
                                         const Offsets& offsets, [[maybe_unused]] const Order& order,
                                         [[maybe_unused]] const Compare& before,
                                         [[maybe_unused]] const SortOne& sort_one) {
  if constexpr (!Backend::is_gpu) {
    const cpu::worker_pool workers = detail::host_workers(backend);
    const index first_wrong =
        primitives::find_first(backend, offsets.count + 1, wrong_offsets<Offsets>{offsets}, to_caller{});
    locked_allocator allocator(workers.allocator);
    const seq::backend one_thread{{allocator.erased(), workers.saves_memory}};
    const auto on_one_thread = [&](const auto& bounds) { sort_one(one_thread, bounds); };
    return {
        first_wrong > offsets.count && cpu::sort_short_segments(workers, keys, values, offsets, before, on_one_thread),
        cpu::longest_short_segment(workers, offsets.n)};
  } else if constexpr (!is_narrow_columns_v<Keys, widest_sorted_key> ||
                       !is_narrow_columns_v<Values, widest_sorted_value>) {
    return {false, 1};
  } else if constexpr (Order::words == 1) {
    const auto encode = order.template encoder<0>();
    const gpu::short_segment_sorter sorter(gpu::with_raw_values(keys, values),
                                           encoded_less<std::decay_t<decltype(encode)>>{encode});
    return {sorter.sort(backend, offsets), sorter.longest};
  } else {
    const gpu::short_segment_sorter sorter(gpu::with_raw_values(gpu::raw_view<Keys>::of(keys), values),
                                           gpu::raw_compare<Keys, Compare>{before});
    return {sorter.sort(backend, offsets), sorter.longest};
  }
}

}  // namespace detail::primitives
IMPEL_NAMESPACE_END
