// Calls of user code from the side that it does not exist on. nvcc must refuse each, and name its type.
//
// By default kernels meet host functions. With ON_THE_HOST, host algorithms meet device functions. With VALID too, host
// algorithms meet the host functions, which must work and raise no warning.
#include <impel/impel.hpp>

#include <algorithm>
#if IMPEL_USE_LIBCUDACXX
#include <cuda/std/array>
#endif

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and annotations
#define NUMBER(name, SIDE)                                                 \
  struct name {                                                            \
    int value;                                                             \
    SIDE bool operator<(const name& b) const { return value < b.value; }   \
    SIDE bool operator==(const name& b) const { return value == b.value; } \
    SIDE name operator+(const name& b) const { return {value + b.value}; } \
    SIDE name operator-(const name& b) const { return {value - b.value}; } \
  }
#define FUNCTOR(name, SIDE)                                       \
  struct name {                                                   \
    SIDE int operator()(int a, int b = 0) const { return a + b; } \
  }
#define CONVERTED(name)                                                                  \
  struct name {                                                                          \
    int value;                                                                           \
    operator int() const { return value - 1; } /* NOLINT(google-explicit-constructor) */ \
  }
#define ASSIGNED(name)                                            \
  struct name {                                                   \
    int value;                                                    \
    name& operator=(int number) { return value = number, *this; } \
  }
// NOLINTEND(bugprone-macro-parentheses)

#if defined(ON_THE_HOST) && !defined(VALID)

FUNCTOR(device_only_functor, IMPEL_DEVICE);
FUNCTOR(device_only_negated, IMPEL_DEVICE);
FUNCTOR(device_only_upload, IMPEL_DEVICE);
FUNCTOR(device_only_source, IMPEL_DEVICE);

void calls(int* first, int* last) {
  impel::for_each(impel::host, first, last, device_only_functor());
  impel::count_if(first, last, impel::not_fn(device_only_negated()));
  const auto computed = impel::make_transform_iterator(first, device_only_upload());
  impel::copy_n(computed, 2, impel::device_pointer_cast(first));
  const auto source = impel::make_transform_iterator(first, device_only_source());
  const impel::device_vector<int> uploaded(source, source + 2);
}

#else

NUMBER(host_only_sort, );
NUMBER(host_only_sum, );
NUMBER(host_only_scan, );
NUMBER(host_only_unique, );
NUMBER(host_only_extremum, );
NUMBER(host_only_search, );
NUMBER(host_only_count, );
NUMBER(host_only_difference, );
NUMBER(host_only_field, );
NUMBER(host_only_key, );
NUMBER(host_only_placeholder, );
NUMBER(host_only_inherited, );
NUMBER(host_only_array, );
FUNCTOR(host_only_zipped, );
FUNCTOR(host_only_negated, );
FUNCTOR(host_only_adapted, );
FUNCTOR(host_only_proclaimed, );
FUNCTOR(host_only_inverted, );
FUNCTOR(host_only_referenced, );
FUNCTOR(host_only_bound, );
CONVERTED(host_only_term);
CONVERTED(host_only_gathered);
CONVERTED(host_only_scattered);
CONVERTED(host_only_permuted);
CONVERTED(host_only_stencil);
ASSIGNED(host_only_fill);
ASSIGNED(host_only_scatter);
ASSIGNED(host_only_column);
ASSIGNED(host_only_filter);

struct host_only_total {
  int value;
  host_only_total(int number) : value(number) {}  // NOLINT(google-explicit-constructor)
};
struct add_totals {
  IMPEL_HOST_DEVICE host_only_total operator()(host_only_total a, host_only_total b) const {
    a.value += b.value;
    return a;
  }
};

struct inherited_less : impel::less<host_only_inherited> {};

template <class Base>
struct host_only_facade : impel::iterator_adaptor<host_only_facade<Base>, Base> {
  using host_only_facade::iterator_adaptor::iterator_adaptor;
  int& dereference() const { return *this->base(); }
};

template <class Base>
struct plain_adaptor : impel::iterator_adaptor<plain_adaptor<Base>, Base> {
  using plain_adaptor::iterator_adaptor::iterator_adaptor;
};

/// Two elements. The calls that use them either run on the host or do not compile.
template <class T>
T* two() {
  static T elements[2] = {T{2}, T{1}};
  return elements;
}

template <class Policy>
void calls(const Policy& on) {
  using impel::placeholders::_1;
  int* const ints = two<int>();
  impel::sort(on, two<host_only_sort>(), two<host_only_sort>() + 2);
  impel::reduce(on, two<host_only_sum>(), two<host_only_sum>() + 2);
  impel::inclusive_scan(on, two<host_only_scan>(), two<host_only_scan>() + 2, two<host_only_scan>());
  impel::unique(on, two<host_only_unique>(), two<host_only_unique>() + 2);
  impel::max_element(on, two<host_only_extremum>(), two<host_only_extremum>() + 2);
  impel::lower_bound(on, two<host_only_search>(), two<host_only_search>() + 1, host_only_search{});
  impel::count(on, two<host_only_count>(), two<host_only_count>() + 2, host_only_count{});
  impel::adjacent_difference(on, two<host_only_difference>(), two<host_only_difference>() + 2,
                             two<host_only_difference>());
  const auto rows = impel::make_zip_iterator(ints, two<host_only_field>());
  impel::is_sorted(on, rows, rows + 2);
  impel::is_sorted(on, two<host_only_key>(), two<host_only_key>() + 2, impel::order_by(impel::identity<>()));
  impel::count_if(on, two<host_only_placeholder>(), two<host_only_placeholder>() + 2, !(_1 < _1));
  impel::is_sorted(on, two<host_only_inherited>(), two<host_only_inherited>() + 2, inherited_less());

  impel::for_each_n(on, impel::make_zip_iterator(ints, ints), 2, impel::make_zip_function(host_only_zipped()));
  impel::count_if(on, ints, ints + 2, impel::not_fn(host_only_negated()));
#if IMPEL_USE_LIBCUDACXX
  const host_only_referenced referenced;
  impel::count_if(on, ints, ints + 2, cuda::proclaim_return_type<int>(host_only_proclaimed()));
  impel::count_if(on, ints, ints + 2, cuda::std::not_fn(host_only_inverted()));
  impel::count_if(on, ints, ints + 2, cuda::std::cref(referenced));
  impel::count_if(on, ints, ints + 2, cuda::std::bind_front(host_only_bound(), 1));
  using array = cuda::std::array<host_only_array, 1>;
  impel::is_sorted(on, two<array>(), two<array>() + 2);
#endif
  const auto computed = impel::make_transform_iterator(ints, host_only_adapted());
  const plain_adaptor<std::decay_t<decltype(computed)>> adapted(computed);
  impel::reduce(on, adapted, adapted + 2);
  impel::reduce(on, host_only_facade<int*>(ints), host_only_facade<int*>(ints + 2));

  impel::reduce(on, ints, ints + 2, host_only_total(0), add_totals());
  impel::reduce(on, two<host_only_term>(), two<host_only_term>() + 2, 0);
  int moved[2] = {};
  impel::gather(on, two<host_only_gathered>(), two<host_only_gathered>() + 2, ints, moved);
  impel::scatter(on, ints, ints + 2, two<host_only_scattered>(), moved);
  impel::copy_n(on, impel::make_permutation_iterator(ints, two<host_only_permuted>()), 2, moved);
  impel::gather_if(on, ints + 1, ints + 2, two<host_only_stencil>(), ints, moved);
  impel::fill_n(on, two<host_only_fill>(), 2, 1);
  impel::scatter(on, ints, ints + 2, impel::counting_iterator<int>(0), two<host_only_scatter>());
  impel::copy_n(on, impel::make_zip_iterator(ints), 2, impel::make_zip_iterator(two<host_only_column>()));
  impel::copy_if(on, ints, ints + 2, two<host_only_filter>(), _1 > 0);
}

int main() {
#ifdef VALID
  calls(impel::host);
  calls(impel::seq);
  std::sort(two<host_only_key>(), two<host_only_key>() + 2, impel::less<host_only_key>());
  return two<host_only_sort>()->value == 1 && two<host_only_key>()->value == 1 ? 0 : 1;
#else
  calls(impel::device);
#endif
}

#endif
