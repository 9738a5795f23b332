// The undocumented names for memory that Thrust's headers declare, used as programs use them.
#include <doctest/doctest.h>
#include <thrust/allocate_unique.h>
#include <thrust/detail/allocator/destroy_range.h>
#include <thrust/detail/allocator/fill_construct_range.h>
#include <thrust/detail/allocator/value_initialize_range.h>
#include <thrust/detail/caching_allocator.h>
#include <thrust/detail/numeric_traits.h>
#include <thrust/detail/type_traits/pointer_traits.h>
#include <thrust/device_vector.h>
#include <thrust/universal_vector.h>

#include <memory>
#include <stdexcept>

namespace {

int alive = 0;

/// Its fourth construction throws.
struct counted {
  explicit counted(int /*value*/) {
    if (alive == 3) throw std::runtime_error("no more");
    ++alive;
  }
  counted(const counted&) = delete;
  ~counted() { --alive; }
};

struct release_four {
  void operator()(counted* block) const { std::allocator<counted>().deallocate(block, 4); }
};

static_assert(
    std::is_same_v<thrust::universal_host_pinned_ptr<int>, thrust::universal_host_pinned_vector<int>::pointer>);
static_assert(std::is_same_v<thrust::detail::numeric_difference<unsigned char>::type, int>);

}  // namespace

TEST_CASE("uninitialized_construct makes all the objects or none, and destroy ends them") {
  const std::unique_ptr<counted, thrust::tagged_deleter<counted*, release_four>> room(
      std::allocator<counted>().allocate(4), thrust::make_tagged_deleter<counted*>(release_four()));
  thrust::uninitialized_construct_n(room.get(), 3, 7);
  CHECK(alive == 3);
  CHECK(thrust::destroy_n(room.get(), 1) == room.get() + 1);
  thrust::destroy(room.get() + 1, room.get() + 3);
  CHECK(alive == 0);
  CHECK_THROWS_AS(thrust::uninitialized_construct(room.get(), room.get() + 4, 7), std::runtime_error);
  CHECK(alive == 0);
}

TEST_CASE("a range is constructed in an allocator's own memory") {
  thrust::device_allocator<int> allocator;
  const auto first = allocator.allocate(5);
  thrust::detail::fill_construct_range(allocator, first, 5, 3);
  thrust::detail::value_initialize_range(allocator, first, 2);
  auto cache = thrust::detail::single_device_tls_caching_allocator();
  CHECK(thrust::reduce(thrust::device(cache), first, first + 5) == 9);
  thrust::detail::destroy_range(allocator, first, 5);
  allocator.deallocate(first, 5);
}
