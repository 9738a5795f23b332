// The private names that libraries built on Thrust's dispatch use, used as they use them.
#include <doctest/doctest.h>
#include <thrust/count.h>
#include <thrust/detail/temporary_array.h>
#include <thrust/detail/use_default.h>
#include <thrust/detail/util/blocking.h>
#include <thrust/detail/vector_base.h>
#include <thrust/device_vector.h>
#include <thrust/remove.h>
#include <thrust/sort.h>
#include <thrust/system/detail/generic/tag.h>
#include <thrust/type_traits/is_execution_policy.h>
#include <thrust/type_traits/is_trivially_relocatable.h>

#include <functional>

namespace {

__THRUST_DEFINE_IS_CALL_POSSIBLE(can_call, operator())

using from_int = std::function<int(int)>;

static_assert(can_call<from_int, long(short)>::value && can_call<from_int, void(int)>::value);
using takes_two = can_call<from_int, void(int, int)>;
static_assert(thrust::detail::and_<thrust::detail::not_<takes_two>, thrust::true_type>::value);
static_assert(!thrust::detail::or_<takes_two, thrust::false_type>::value);
static_assert(!can_call<from_int, char*(int)>::value && !can_call<int, void(int)>::value);

// Thrust 1.x has its own copies of the standard's traits.
// NOLINTBEGIN(modernize-type-traits): it has no shorter forms
static_assert(std::is_convertible_v<thrust::detail::is_const<thrust::detail::add_cv<int>::type>, thrust::true_type>);
static_assert(std::is_same_v<thrust::detail::add_reference<thrust::detail::remove_cv<const int>::type>::type, int&>);
// NOLINTEND(modernize-type-traits)

static_assert(std::is_same_v<thrust::system::__THRUST_HOST_SYSTEM_NAMESPACE::tag, thrust::host_system_tag>);
#ifdef __THRUST_DEVICE_SYSTEM_NAMESPACE
static_assert(std::is_same_v<thrust::system::__THRUST_DEVICE_SYSTEM_NAMESPACE::tag, thrust::device_system_tag>);
#endif

// Programs overload on thrust::true_type, and pass it Thrust's traits and libcu++'s alike.
static_assert(std::is_convertible_v<thrust::is_contiguous_iterator<int*>, thrust::true_type>);
static_assert(std::is_convertible_v<thrust::is_trivially_relocatable_to<int, char>, thrust::detail::false_type>);
static_assert(std::is_convertible_v<thrust::is_execution_policy<thrust::host_system_tag>, thrust::true_type>);
#if IMPEL_USE_LIBCUDACXX
static_assert(std::is_same_v<thrust::true_type, cuda::std::true_type>);
#endif

// clang-format off
__thrust_exec_check_disable__
template <class T>
THRUST_NODISCARD __thrust_forceinline__ IMPEL_HOST_DEVICE THRUST_CONSTEXPR T doubled(T value) THRUST_NOEXCEPT {
  THRUST_IF_CONSTEXPR (std::is_integral_v<T>) value += value;
  return value;
}
// clang-format on
static_assert(doubled(2) == 4 && noexcept(doubled(2)));

}  // namespace

TEST_CASE("the old rounding functions") {
  CHECK(thrust::detail::util::divide_ri(thrust::detail::uint32_t{9}, 4U) == 3);
  CHECK(thrust::detail::util::round_i(9, 4) == 12);
  CHECK(thrust::detail::util::round_z(9, 4) == 8);
}

TEST_CASE("vector_equal compares ranges within a system and across two") {
  const thrust::host_vector<int> here = {1, 2, 3, 9};
  const thrust::device_vector<long> there = {1, 2, 3, 4};
  CHECK(thrust::detail::vector_equal(here.begin(), here.end() - 1, there.begin()));
  CHECK_FALSE(thrust::detail::vector_equal(there.begin(), there.end(), here.begin()));
  CHECK(thrust::detail::vector_equal(there.begin(), there.end(), thrust::make_counting_iterator(1L)));
  CHECK_FALSE(thrust::detail::vector_equal(there.begin(), there.end(), there.rbegin()));
}

TEST_CASE("a temporary_array lives in the system that select_system chose") {
  thrust::device_system_tag device;
  thrust::any_system_tag any;
  auto& chosen = thrust::system::detail::generic::select_system(any, device);
  CHECK(&chosen == &device);

  thrust::detail::temporary_array<int, thrust::device_system_tag> scratch(chosen);
  scratch.allocate(5);
  const thrust::counting_iterator<int> ten(10);
  CHECK(scratch.uninitialized_copy(chosen, ten, ten + 5, scratch.begin()) == scratch.end());
  CHECK(thrust::reduce(scratch.begin(), scratch.end()) == 60);
}

TEST_CASE("a tuple padded with null_type behaves as the tuple of its other elements") {
  using none = thrust::null_type;
  using padded = thrust::tuple<int, long, none, none, none, none, none, none, none, none>;
  static_assert(thrust::tuple_size<padded>::value == 2 && sizeof(padded) == sizeof(thrust::tuple<int, long>));
  static_assert(std::is_same_v<thrust::tuple_element<1, padded>::type, long>);

  padded row = thrust::make_tuple(1, 2);
  CHECK(thrust::get<1>(row) == 2);
  row = thrust::make_tuple(3, 4L);
  const thrust::tuple<int, long> plain = row;
  CHECK((plain == row && row == padded(3, 4) && padded(3, 3) < row && row != padded()));
  CHECK((row == padded(3, 4, none(), none(), none(), none(), none(), none(), none(), none())));

  const thrust::device_vector<padded> rows(3, row);
  CHECK(thrust::count(rows.begin(), rows.end(), row) == 3);
}

TEST_CASE("padding of any length vanishes, and a padded tuple goes to and from a zip's rows") {
  using none = thrust::null_type;
  using padded = thrust::tuple<int, int, none>;
  static_assert(thrust::tuple_size<padded>::value == 2 && thrust::tuple_size<thrust::tuple<int, none>>::value == 1);
  static_assert(thrust::tuple_size<thrust::detail::tuple_of_iterator_references<int&, none, none>>::value == 1);

  thrust::device_vector<int> x = {3, 1, 2}, y = {30, 10, 20};
  const auto rows = thrust::make_zip_iterator(x.begin(), y.begin());
  thrust::device_vector<padded> copies(rows, rows + 3);
  thrust::sort(copies.begin(), copies.end());
  thrust::copy(copies.begin(), copies.end(), rows);
  const padded last = rows[2];
  padded middle;
  middle = rows[1];
  middle = thrust::make_tuple(thrust::get<0>(middle), 0);
  middle = padded(middle);
  CHECK((middle < last && middle >= thrust::make_tuple(2, 0)));
  CHECK((last == padded(3, 30, none())));
  rows[0] = last;
  CHECK(y == thrust::device_vector<int>{30, 20, 30});

  long first = 0, second = 0;
  thrust::tie(first, second) = last;
  CHECK((first == 3 && second == 30));
  int left = 0, right = 0;
  thrust::tie(left, right) = padded(4, 40);
  CHECK((left == 4 && right == 40));
}

TEST_CASE("a tuple takes fewer values than it has elements") {
  using row = thrust::tuple<long, float, const int*>;
  CHECK((row(1) == row(1, 0.0F, nullptr) && row(1, 2.0F) == row(1, 2.0F, nullptr)));
  static_assert(!std::is_convertible_v<int, row> && !std::is_constructible_v<row, int, int*>);
  static_assert(!std::is_constructible_v<thrust::tuple<int, int&>, int>);
}

TEST_CASE("make_pair and make_tuple take variables when the element types are named") {
  unsigned state = 3;  // NOLINT(misc-const-correctness): an lvalue of the element's own type
  const long days = 4;
  const auto two = thrust::make_pair<unsigned, bool>(state, true);
  const auto three = thrust::make_tuple<unsigned, long, bool>(state, days, false);
  static_assert(std::is_same_v<decltype(three), const thrust::tuple<unsigned, long, bool>>);
  CHECK((two.first == 3 && two.second && three == thrust::make_tuple(3U, 4L, false)));

  CHECK((thrust::make_pair<int, long>(1, 2) == thrust::make_pair(1, 2L)));
  CHECK((thrust::make_tuple<int, long>(1, 2) == thrust::make_tuple(1, 2L)));
  CHECK((thrust::make_pair<unsigned&, const long&>(state, days).second == 4));
}

namespace {

template <class A, class B, class None = thrust::null_type>
using padded_row = thrust::detail::tuple_of_iterator_references<A, B, None, None, None, None, None, None, None, None>;
static_assert(thrust::tuple_size<padded_row<int&, int&>>::value == 2);

/// It is overloaded for the zips that it may be given.
struct doubles_into_second {
  IMPEL_HOST_DEVICE void operator()(const padded_row<int&, thrust::null_type>& row) const { thrust::get<0>(row) = 0; }
  IMPEL_HOST_DEVICE void operator()(padded_row<int&, long&> row) const {
    thrust::get<1>(row) = 2L * thrust::get<0>(row);
  }
};

}  // namespace

TEST_CASE("a functor may take a zip's row as a padded tuple of references") {
  thrust::device_vector<int> ints = {1, 2, 3};
  thrust::device_vector<long> longs(3);
  thrust::for_each_n(thrust::make_zip_iterator(ints.begin(), longs.begin()), 3, doubles_into_second());
  thrust::for_each_n(thrust::make_zip_iterator(ints.begin()), 2, doubles_into_second());
  CHECK(longs == thrust::device_vector<long>{2, 4, 6});
  CHECK(ints == thrust::device_vector<int>{0, 0, 3});
}

namespace {

struct uninitialised_ints : thrust::detail::vector_base<int, thrust::device_allocator<int>> {
  explicit uninitialised_ints(size_type n) {
    m_storage.allocate(n);
    m_size = n;
  }
};

}  // namespace

TEST_CASE("a derived vector gets room through vector_base's protected members") {
  uninitialised_ints first(5);
  thrust::fill(first.begin(), first.end(), 2);
  uninitialised_ints moved = std::move(first);
  moved.push_back(3);
  CHECK(thrust::reduce(moved.begin(), moved.end()) == 13);
}

/// Like Eigen's matrices, it has a constructor that takes anything.
struct edge {
  int to;
  edge() = default;
  template <class T>
  IMPEL_HOST_DEVICE explicit edge(const T& from) : to(from) {}
};

/// The same, but not trivially copyable, which kernels hold in another way.
struct copied_edge {
  int to;
  copied_edge() = default;
  IMPEL_HOST_DEVICE copied_edge(const copied_edge& other) : to(other.to) {}  // NOLINT(modernize-use-equals-default)
  copied_edge& operator=(const copied_edge&) = default;
  template <class T>
  IMPEL_HOST_DEVICE explicit copied_edge(const T& from) : to(from) {}
};

namespace {

template <class Edge>
struct leads_to_two {
  IMPEL_HOST_DEVICE bool operator()(const thrust::tuple<Edge>& row) const { return thrust::get<0>(row).to == 2; }
};

}  // namespace

TEST_CASE_TEMPLATE("a row of a zip of one range is not mistaken for its element", Edge, edge, copied_edge) {
  thrust::device_vector<Edge> edges(3, Edge(1));
  edges[1] = Edge(2);
  const auto rows = thrust::make_zip_iterator(edges.begin());
  CHECK(thrust::remove_if(rows, rows + 3, leads_to_two<Edge>()) - rows == 2);
}
