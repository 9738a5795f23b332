// for_each_team starts a team of threads for each index. This header also brings the primitives that a team runs.
#pragma once

#include "../../../../backends/cpu/kernels/tree_scan.hpp"
#include "../../../../backends/gpu/team/backend.hpp"
#include "../../../../backends/gpu/team/launch.hpp"
#include "for_each.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::primitives {

/// The primitives of a team on the host, which is one thread. Unlike `seq`, it combines elements in the tree order.
struct host_team {
  template <class F>
  void for_each_index(index n, const F& f) const {
    seq::for_each_index(n, f);
  }
  template <class Source, class Sink>
  void map(index n, const Source& source, const Sink& sink) const {
    seq::map(n, source, sink);
  }
  template <class Matches>
  index find_first(index n, const Matches& matches, to_caller /*destination*/) const {
    return seq::find_first(n, matches);
  }
  template <class Source, class T, class Op>
  T reduce(index n, const Source& source, const maybe<T>& init, const Op& op, to_caller /*destination*/) const {
    return cpu::tree_reduce(n, source, init, op);
  }
  template <class Source, class T, class Op, class Finish, class Sink>
  void scan(index n, const Source& source, const maybe<T>& init, const Op& op, const Finish& finish,
            const Sink& sink) const {
    if (n > 0) cpu::tree_scanner<T, Source, Op, Finish, Sink>{source, op, finish, sink}.scan({0, n}, init);
  }
  template <class Source, class Keep, class Kept, class Rejected>
  index select(index n, const Source& source, const Keep& keep, const Kept& kept, const Rejected& rejected) const {
    return seq::select(n, source, keep, kept, rejected);
  }
};

/// A GPU calls body(member, i) in every thread of a block or a warp. A CPU calls body(i) in one thread.
template <bool IsBlock, class Backend, class Body>
void for_each_team(const Backend& backend, index n, const Body& body) {
  if constexpr (Backend::is_gpu) {
    gpu::call<typename Backend::vendor> call(backend);
    gpu::for_each_team<IsBlock>(call, n, body);
    call.finish();
  } else {
    primitives::for_each_index(backend, n, body);
  }
}

}  // namespace detail::primitives
IMPEL_NAMESPACE_END
