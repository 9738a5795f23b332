// Finds the address ranges that a view will touch, as far as its structure shows.
#pragma once

#include "../primitives/views.hpp"
#include "../views/composed_views.hpp"
#include "../views/lower.hpp"
#include "vectors.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

// These views are defined by individual algorithms.
template <class Left, class Right>
struct exchange_at;
template <bool InKernel, class Op, class Source, class Sink>
struct store_difference;
template <class Values1, class Values2, class Sink>
struct values_by_origin;
template <class Test>
struct by_position;

namespace checked {

enum class access {
  read,
  write,
  update,  // a functor takes the element by reference, and so presumably writes it
};

/// The positions of a view that a call touches. With a count of 0, only the data can tell which those are.
struct extent {
  index first;
  index count;
  access how;
  bool is_reversed = false;

  extent to(access other) const { return {first, count, other, is_reversed}; }
  extent unknown() const { return {first, 0, how, is_reversed}; }
};

/// An extent of one array.
struct address_range : extent {
  std::uintptr_t origin;
  index element_bytes;

  std::uintptr_t at(index position) const { return origin + static_cast<std::uintptr_t>(position * element_bytes); }
  bytes memory() const { return {at(first), at(first + count)}; }
  /// An address inside the array. The origin of a reversed view may be one past the end.
  std::uintptr_t inside() const {
    return is_reversed && (first < 0 || count == 0) && origin != 0 ? origin - 1 : origin;
  }

  /// The positions that lie in `elements`.
  position_pair<index> positions_in(const bytes& elements) const {
    return {(static_cast<index>(elements.first) - static_cast<index>(origin)) / element_bytes,
            (static_cast<index>(elements.last) - static_cast<index>(origin)) / element_bytes};
  }
  position_pair<index> positions_in_vector() const {
    return positions_in(vectors::instance().elements_around(inside()));
  }
};

struct everywhere {
  IMPEL_INLINE bool operator()(index /*i*/) const { return true; }
};

// walk(visitor, view, extent) calls visitor.array(range) for each array behind the view, and
// visitor.indexed(base, positions, extent) for each view that is read or written at computed positions.
// visitor.only_where(test) gives the visitor for views that are touched only where test(i) holds.

template <class Visitor, class View>
void walk(Visitor& /*visitor*/, const View& /*opaque*/, const extent& /*where*/) {}

template <class Visitor, class T>
void walk(Visitor& visitor, const span<T>& view, const extent& where) {
  const extent touched = std::is_const_v<T> ? where.to(access::read) : where;
  visitor.array(address_range{touched, reinterpret_cast<std::uintptr_t>(view.data), sizeof(T)});
}

template <class Visitor, class View>
void walk(Visitor& visitor, const shifted<View>& view, const extent& where) {
  walk(visitor, view.view, extent{where.first + view.offset, where.count, where.how, where.is_reversed});
}

template <class Visitor, std::size_t... Positions, class... Views>
void walk(Visitor& visitor, const members<std::index_sequence<Positions...>, Views...>& views, const extent& where) {
  (walk(visitor, detail::view_at<Positions>(views), where), ...);
}

template <class Visitor, class Value, class Reference, class... Columns>
void walk(Visitor& visitor, const zipped<Value, Reference, Columns...>& view, const extent& where) {
  walk(visitor, view.columns, where);
}

template <class Signature>
inline constexpr bool takes_mutable_v = false;
template <class Result, class F, class T>
inline constexpr bool takes_mutable_v<Result (F::*)(T&)> = !std::is_const_v<T>;
template <class Result, class F, class T>
inline constexpr bool takes_mutable_v<Result (F::*)(T&) const> = !std::is_const_v<T>;

/// Whether F is the body of a for_each that says, in its signature, that it changes its element.
template <class F, class = void>
inline constexpr bool updates_v = false;
template <class F>
inline constexpr bool updates_v<device_function<void, F>, std::void_t<decltype(&F::operator())>> =
    takes_mutable_v<decltype(&F::operator())>;
template <class F, bool InKernel>
inline constexpr bool updates_v<host_function<void, F, InKernel>> = updates_v<device_function<void, F>>;

template <class Visitor, class F, class... Sources>
void walk(Visitor& visitor, const mapped<F, Sources...>& view, const extent& where) {
  walk(visitor, view.sources, where.to(updates_v<F> ? access::update : access::read));
}

template <class Visitor, class F, class Sink>
void walk(Visitor& visitor, const premapped<F, Sink>& view, const extent& where) {
  walk(visitor, view.sink, where);
}

template <class Visitor, class Sink>
void walk(Visitor& visitor, const assignable<Sink>& view, const extent& where) {
  walk(visitor, view.sink, where);
}

template <class Visitor, class Keys, class Equal>
void walk(Visitor& visitor, const segment_heads<Keys, Equal>& view, const extent& where) {
  walk(visitor, view.keys, where);
}

template <class Visitor, class Test>
void walk(Visitor& visitor, const by_position<Test>& keep, const extent& where) {
  walk(visitor, keep.holds, where);
}

// ---- Views at computed positions.

template <class Visitor, class Base, class Positions>
void walk_indexed(Visitor& visitor, const Base& base, const Positions& positions, const extent& where) {
  walk(visitor, positions, where.to(access::read));
  walk(visitor, base, extent{0, 0, where.how});
  visitor.indexed(base, positions, where);
}

template <class Visitor, class Value, class View, class Positions>
void walk(Visitor& visitor, const permuted<Value, View, Positions>& view, const extent& where) {
  if constexpr (std::is_same_v<Positions, backwards> || std::is_same_v<Positions, countdown>) {
    const index lowest = view.positions(where.first + where.count - 1);
    walk(visitor, view.view, extent{lowest, where.count, where.how, !where.is_reversed});
  } else {
    checked::walk_indexed(visitor, view.view, view.positions, where);
  }
}

template <class Visitor, class Source, class Positions>
void walk(Visitor& visitor, const mapped<element_of<Source>, Positions>& view, const extent& where) {
  checked::walk_indexed(visitor, view.f.source, detail::view_at<0>(view.sources), where);
}

template <class Visitor, class Sink, class Positions>
void walk(Visitor& visitor, const scattered<Sink, Positions>& view, const extent& where) {
  checked::walk_indexed(visitor, view.sink, view.positions, where);
}

// ---- The bodies of for_each_index.

template <class Visitor, class Source, class Sink>
void walk(Visitor& visitor, const transfer_element<Source, Sink>& body, const extent& where) {
  walk(visitor, body.source, where);
  walk(visitor, body.sink, where.to(access::write));
}

template <class Visitor, bool InKernel, class Op, class Source, class Sink>
void walk(Visitor& visitor, const store_difference<InKernel, Op, Source, Sink>& body, const extent& where) {
  walk(visitor, transfer_element<Source, Sink>{body.source, body.sink}, where);
}

template <class Visitor, class Left, class Right>
void walk(Visitor& visitor, const exchange_at<Left, Right>& body, const extent& where) {
  walk(visitor, body.left, where.to(access::write));
  walk(visitor, body.right, where.to(access::write));
}

template <class Visitor, class Test, class Source, class Sink>
void walk(Visitor& visitor, const conditional_store<Test, Source, Sink>& body, const extent& where) {
  walk(visitor, body.test, where);
  auto guarded = visitor.only_where(body.test);
  walk(guarded, transfer_element<Source, Sink>{body.source, body.sink}, where);
}

}  // namespace checked
}  // namespace detail
IMPEL_NAMESPACE_END
