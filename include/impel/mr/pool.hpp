/// \file
/// Pools: resources that keep what is freed, and serve later requests from it.
///
/// All keep their records apart from the memory that they pool, so any of them suits device memory. The disjoint ones
/// take the resource for those records as an argument; the others use operator new.
#pragma once

#include <mutex>

#include "../detail/memory/block_pool.hpp"
#include "new.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

namespace adl {
template <class Upstream, class Mutex>
struct default_bookkeeping_pool : block_pool<Upstream, mr::new_delete_resource, Mutex> {
  using base = block_pool<Upstream, mr::new_delete_resource, Mutex>;

  default_bookkeeping_pool(mr::pool_options options = base::get_default_options()) : base(options) {}
  default_bookkeeping_pool(Upstream* upstream, mr::pool_options options = base::get_default_options())
      : base(upstream, mr::get_global_resource<mr::new_delete_resource>(), options) {}
};
}  // namespace adl

}  // namespace detail

namespace mr {

template <class Upstream>
struct unsynchronized_pool_resource final : detail::default_bookkeeping_pool<Upstream, detail::no_mutex> {
  using detail::default_bookkeeping_pool<Upstream, detail::no_mutex>::default_bookkeeping_pool;
};

template <class Upstream>
struct synchronized_pool_resource : detail::default_bookkeeping_pool<Upstream, std::mutex> {
  using detail::default_bookkeeping_pool<Upstream, std::mutex>::default_bookkeeping_pool;
};

template <class Upstream, class Bookkeeper>
struct disjoint_unsynchronized_pool_resource final : detail::block_pool<Upstream, Bookkeeper, detail::no_mutex> {
  using detail::block_pool<Upstream, Bookkeeper, detail::no_mutex>::block_pool;
};

template <class Upstream, class Bookkeeper>
struct disjoint_synchronized_pool_resource : detail::block_pool<Upstream, Bookkeeper, std::mutex> {
  using detail::block_pool<Upstream, Bookkeeper, std::mutex>::block_pool;
};

/// The calling thread's own pool. The first call on each thread makes it, and must give its resources.
template <class Upstream, class Unused = void>
unsynchronized_pool_resource<Upstream>&
tls_pool(Upstream* upstream = nullptr) {
  static thread_local unsynchronized_pool_resource<Upstream> pool(upstream);
  return pool;
}

template <class Upstream, class Bookkeeper>
disjoint_unsynchronized_pool_resource<Upstream, Bookkeeper>&
tls_disjoint_pool(Upstream* upstream = nullptr, Bookkeeper* bookkeeper = nullptr) {
  static thread_local disjoint_unsynchronized_pool_resource<Upstream, Bookkeeper> pool(upstream, bookkeeper);
  return pool;
}

}  // namespace mr
IMPEL_NAMESPACE_END
