/// \file
/// `columns(x, y, z)` groups several vectors of the same length, to be used together as keys or as values. As keys, the
/// elements at one index form a tuple.
#pragma once

#include <tuple>

#include "../detail/algorithms/common/algorithm.hpp"
#include "../detail/memory/vector_base.hpp"
#include "../detail/primitives/runtime.hpp"
#include "../detail/primitives/views.hpp"
#include "../iterator/zip_iterator.hpp"
#include "detail/communicator.hpp"

IMPEL_NAMESPACE_BEGIN
namespace mpi {

template <class... Vectors>
struct columns_t {
  std::tuple<Vectors&...> vectors;
};

template <class First, class... Rest>
columns_t<First, Rest...>
columns(First& first, Rest&... rest) {
  return {{first, rest...}};
}

}  // namespace mpi

namespace detail::mpi {

// A table is a single vector, several columns, or `discard`.

template <class Vector, class F>
void
for_each_vector(Vector& vector, const F& f) {
  f(vector);
}
template <class... Vectors, class F>
void
for_each_vector(impel::mpi::columns_t<Vectors...>& table, const F& f) {
  std::apply([&](Vectors&... each) { (mpi::for_each_vector(each, f), ...); }, table.vectors);
}
template <class F>
void
for_each_vector(discard& /*table*/, const F& /*f*/) {}

template <class Vector>
auto
begin_of(Vector& vector) {
  mpi::require_bytewise<typename Vector::value_type>();
  if constexpr (std::is_pointer_v<decltype(vector.data())>) {
    return vector.data();
  } else {
    return vector.begin();
  }
}
template <class... Vectors>
auto
begin_of(impel::mpi::columns_t<Vectors...>& table) {
  return std::apply([](Vectors&... each) { return impel::make_zip_iterator(mpi::begin_of(each)...); }, table.vectors);
}
inline not_a_range
begin_of(discard& /*table*/) {
  return {};
}

template <class Backend, class Table>
auto
view_of([[maybe_unused]] const Backend& backend, [[maybe_unused]] Table& table) {
  if constexpr (is_discard_v<Table>) {
    return discard{};
  } else {
    return detail::lower(backend, mpi::begin_of(table));
  }
}

template <class Keys, class Values>
struct key_value_views {
  Keys keys;
  Values values;
};

/// The views stay valid until a vector's capacity changes.
template <class Backend, class Keys, class Values>
auto
views_of(const Backend& backend, Keys& keys, Values& values) {
  return key_value_views<decltype(mpi::view_of(backend, keys)), decltype(mpi::view_of(backend, values))>{
      mpi::view_of(backend, keys), mpi::view_of(backend, values)};
}

template <class Backend, class Columns>
void
copy_columns_back(const Backend& backend, index n, const Columns& from, const Columns& to) {
  const auto copy = [&](const auto* source, auto* target) {
    backend.copy_bytes(target, source, static_cast<std::size_t>(n) * sizeof(*source));
  };
  if (n > 0) detail::for_each_column(copy, from, to);
}

/// The backend that can access all of these iterators.
template <class... Iterators>
auto
backend_over() {
  return detail::backend_of(detail::system_for<Iterators...>());
}
template <class... Tables>
auto
backend_over_tables(Tables&... tables) {
  return mpi::backend_over<decltype(mpi::begin_of(tables))...>();
}

template <class... Tables>
index
common_length(Tables&... tables) {
  index length = -1;
  const auto compare = [&](const auto& vector) {
    const auto own = static_cast<index>(vector.size());
    if (length >= 0 && own != length) {
      throw std::invalid_argument("the vectors differ in length: " + std::to_string(length) + " and " +
                                  std::to_string(own));
    }
    length = own;
  };
  (mpi::for_each_vector(tables, compare), ...);
  return length;
}

template <class... Tables>
void
reserve_all(index n, Tables&... tables) {
  (mpi::for_each_vector(tables, [&](auto& vector) { vector.reserve(static_cast<std::size_t>(n)); }), ...);
}

/// Resizes within the capacity. New elements are zero bytes that are about to be overwritten, so their type needs no
/// default constructor.
template <class... Tables>
void
resize_all(index n, Tables&... tables) {
  const auto resize = [&](auto& vector) {
    slot<typename std::decay_t<decltype(vector)>::value_type> zero;
    gpu::zero_fill(zero);
    vector.resize(static_cast<std::size_t>(n), zero.value);
  };
  (mpi::for_each_vector(tables, resize), ...);
}

}  // namespace detail::mpi
IMPEL_NAMESPACE_END
