// The batched_copy primitive. The copies are laid end to end, each with some room for its fixed cost, and the workers
// take equal parts of that line. A large copy is thus shared by several workers.
#pragma once

#include "../../base/argument_error.hpp"
#include "../../base/buffer_copy.hpp"
#include "../../base/merge_path.hpp"
#include "../runtime/scratch_array.hpp"
#include "map.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

template <class Copies>
void batched_copy(const worker_pool& workers, index count, const Copies& copies, error_flag negative_size) {
  constexpr index group = tuning::batched_copy::group;
  const auto length_of = [](index size) { return detail::max<index>(size, 0) + tuning::batched_copy::fixed_cost; };

  // Phase 1: find where each group of copies ends on the line.
  const index groups = detail::divide_up(count, group);
  const scratch_array<index> ends(workers, groups);
  const auto measure = [&](range part) {
    for (index number = part.first; number < part.last; ++number) {
      index length = 0;
      for (index k = number * group; k < detail::min((number + 1) * group, count); ++k) {
        const index size = copies(k).size;
        if (size < 0) negative_size.set();
        length += length_of(size);
      }
      ends[number] = length;
    }
  };
  cpu::for_each_range(workers, groups, cost::uniform, measure, group);
  for (index number = 1; number < groups; ++number) ends[number] += ends[number - 1];

  // Phase 2: walk from the start of the group in which a part begins, and copy what lies in the part.
  cpu::for_each_range(workers, ends[groups - 1], cost_of_v<value_t<Copies>>, [&](range part) {
    const Copies local = copies;
    const index number = detail::bisect(index{0}, groups, [&](index each) { return ends[each] <= part.first; });
    for (index k = number * group, start = number == 0 ? 0 : ends[number - 1]; start < part.last; ++k) {
      const value_t<Copies> copy = local(k);
      const range own{detail::max<index>(part.first - start, 0), detail::min(part.last - start, copy.size)};
      if (own.first < own.last) cpu::map_range(own, /*per_worker=*/0, /*workers=*/1, copy.source, copy.sink);
      start += length_of(copy.size);
    }
  });
}

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
