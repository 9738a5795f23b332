// find_first: workers take chunks from left to right, and stop once a match lies before theirs.
#pragma once

#include "for_each.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

/// The first match in `part`, or its end. Each element is tested at most once.
template <class Matches>
index find_in(range part, Matches matches) {
  // A block has no early exit, so that the compiler can test it a vector at a time.
  constexpr int block = 64;
  index first = part.first;
  for (; first + block <= part.last; first += block) {
    unsigned remaining = 0;  // from the first match to the block's end
    for (int k = 0; k < block; ++k) {
      const unsigned mask = matches(first + k) ? ~0U : 0U;
      remaining = detail::max(remaining, mask & static_cast<unsigned>(block - k));
    }
    if (remaining != 0) return first + block - remaining;
  }
  while (first < part.last && !matches(first)) ++first;
  return first;
}

template <class Matches>
index find_first(const worker_pool& workers, index n, const Matches& matches) {
  std::atomic<index> lowest{n};
  const auto search = [&](range part) __attribute__((noinline)) {
    const index found = part.first < lowest.load() ? cpu::find_in(part, matches) : part.last;
    if (found == part.last) return;
    for (index seen = lowest.load(); found < seen && !lowest.compare_exchange_weak(seen, found);) {
    }
  };

  // The start of the range comes first, since a match is often early. At a uniform cost, that takes no fork.
  constexpr index least_chunk = 1 << 12;
  constexpr cost kind = cost_of_v<Matches>;
  const worker_pool helpers = kind == cost::uniform ? workers.for_pass(n, 4) : workers;
  index start = n;
  if (kind == cost::uniform && helpers.size() > 1) start = least_chunk;
  if (kind == cost::unknown && helpers.size() > 1 && n > 32 * least_chunk) start = 4 * least_chunk;
  cpu::for_each_range(helpers, start, kind, search);
  if (lowest.load() <= start) return lowest.load();

  const index chunks_each = kind == cost::uniform ? 4 : tasks_per_share;
  const index chunk = detail::clamp<index>(n / helpers.size() / chunks_each, least_chunk, 1 << 16);
  std::atomic<index> next{start};
  helpers.run([&](int /*worker*/) {
    for (index first = 0; (first = next.fetch_add(chunk)) < lowest.load();) {
      search(range{first, detail::min(first + chunk, n)});
    }
  });
  return lowest.load();
}

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
