// find_first: workers take chunks from left to right, and stop once a match lies before theirs.
#pragma once

#include "team.hpp"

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
      remaining = detail::larger(remaining, mask & static_cast<unsigned>(block - k));
    }
    if (remaining != 0) return first + block - remaining;
  }
  while (first < part.last && !matches(first)) ++first;
  return first;
}

template <class Matches>
index find_first(const team& workers, index n, const Matches& matches) {
  constexpr index prelude = 1 << 12;  // an early match costs no fork
  const team helpers = workers.for_pass(n, 4);
  const index alone = helpers.size() == 1 ? n : prelude;
  if (const index found = cpu::find_in({0, alone}, matches); found < alone || alone == n) return found;

  const index chunk = detail::clamped<index>(n / helpers.size() / 4, prelude, 1 << 16);
  std::atomic<index> next{alone};
  std::atomic<index> lowest{n};
  helpers.run([&](int /*worker*/) {
    for (index first = 0; (first = next.fetch_add(chunk)) < lowest.load();) {
      const index last = detail::smaller(first + chunk, n);
      const index found = cpu::find_in({first, last}, matches);
      if (found == last) continue;
      for (index seen = lowest.load(); found < seen && !lowest.compare_exchange_weak(seen, found);) {
      }
    }
  });
  return lowest.load();
}

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
