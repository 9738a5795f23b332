// The primitives that a team runs together inside a kernel. Each starts and ends with a barrier, so it sees what any
// member wrote before it, and every member sees its output.
#pragma once

#include "reduce.hpp"
#include "sort.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

template <class Group>
struct team_primitives {
  team_member<Group> member;

  template <class F>
  IMPEL_KERNEL_CODE void for_each_index(index n, const F& f) const {
    member.sync();
    for (index i = member.rank(); i < n; i += member.size()) f(i);
    member.sync();
  }

  template <class Source, class Sink>
  IMPEL_KERNEL_CODE void map(index n, const Source& source, const Sink& sink) const {
    using T = value_t<Source>;
    member.sync();
    index done = 0;
    if constexpr (is_bytewise_v<T> && sizeof(T) <= 16) {
      constexpr int run = detail::min(run_length_v<Source, Sink>, 4);
      if (run > 1 && gpu::has_aligned_runs<run>(source) && gpu::has_aligned_runs<run>(sink)) {
        done = map_tiles<run, 2>(n, source, sink);
      } else {
        done = map_tiles<1, 4>(n, source, sink);
      }
    }
    IMPEL_NO_UNROLL
    for (index i = done + member.rank(); i < n; i += member.size()) sink(i, source(i));
    member.sync();
  }

  template <class Source, class T, class Op>
  IMPEL_KERNEL_CODE T reduce(index n, const Source& source, const maybe<T>& init, const Op& op,
                             to_caller /*every member*/) const {
    member.sync();
    const T total = gpu::team_reduce(member, n, source, init, op);
    member.sync();
    return total;
  }

  template <class Matches>
  IMPEL_KERNEL_CODE index find_first(index n, const Matches& matches, to_caller /*every member*/) const {
    member.sync();
    index first = 0;
    for (; first < n; first += member.size()) {
      const bool found = first + member.rank() < n && matches(first + member.rank());
      const auto found_so_far = member.count(found);
      if (found_so_far.total == 0) continue;
      first += member.count(!found && found_so_far.before == 0).total;
      break;
    }
    member.sync();
    return detail::min(first, n);
  }

  template <class Source, class T, class Op, class Finish, class Sink>
  IMPEL_KERNEL_CODE void scan(index n, const Source& source, const maybe<T>& init, const Op& op, const Finish& finish,
                              const Sink& sink) const {
    member.sync();
    gpu::team_scan(member, n, source, init, op, finish, sink);
    member.sync();
  }

  template <class Source, class Keep, class Kept, class Rejected>
  IMPEL_KERNEL_CODE index select(index n, const Source& source, const Keep& keep, const Kept& kept,
                                 const Rejected& rejected) const {
    index count = 0;
    member.sync();
    for (index first = 0; first < n; first += member.size()) {
      const index i = first + member.rank();
      maybe<value_t<Source>> item;
      if (i < n) item.set(source(i));
      const bool keeps = i < n && keep(i, *item);
      const auto keepers = member.count(keeps);
      member.sync();  // in place, all have read before any writes
      if (keeps) kept(count + keepers.before, *item);
      if (!keeps && i < n) rejected(i - count - keepers.before, *item);
      count += keepers.total;
      member.sync();
    }
    return count;
  }

  template <class Keys, class Values, class Compare>
  IMPEL_KERNEL_CODE void sort(index n, const Keys& keys, const Values& values, const Compare& before) const {
    member.sync();
    team_sorter<team_member<Group>, Keys, Values, Compare>(member, keys, values, before).sort(n);
    member.sync();
  }

 private:
  /// Maps the whole tiles in which each member has Rows aligned runs in flight, and returns where they end.
  template <int Run, int Rows, class Source, class Sink>
  IMPEL_KERNEL_CODE index map_tiles(index n, const Source& source, const Sink& sink) const {
    const int row_size = member.size() * Run;
    index first = 0;
    for (; n - first >= Rows * row_size; first += Rows * row_size) {
      const index own = first + member.rank() * Run;
      slot<value_t<Source>> items[Rows][Run];
      IMPEL_UNROLL
      for (int row = 0; row < Rows; ++row) {
        const auto from = run_at<Run>(source, own + row * row_size);
        IMPEL_UNROLL
        for (int k = 0; k < Run; ++k) items[row][k].put(from(k));
      }
      IMPEL_UNROLL
      for (int row = 0; row < Rows; ++row) {
        const auto to = run_at<Run>(sink, own + row * row_size);
        IMPEL_UNROLL
        for (int k = 0; k < Run; ++k) to(k, items[row][k].value);
      }
    }
    return first;
  }

  template <int Run, class View>
  static IMPEL_KERNEL_CODE auto run_at(const View& view, index first) {
    if constexpr (Run > 1) {
      return detail::aligned_from<Run>(view, first);
    } else {
      return shifted<View>{view, first};
    }
  }
};

IMPEL_TUNED_NAMESPACE_END
