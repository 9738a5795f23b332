// The stages of a fused pass (pass.hpp) whose output depends on earlier elements. Each is a scan: a `carry` sums up a
// part of the input, and the carries of adjacent parts combine. So a backend can fold the parts in parallel, find the
// carry before each, and then step through the parts in parallel.
//
//   identity(), initial()     The carry of no elements, and the carry before the first element.
//   absorb(carry, x)          Appends one element.
//   combine(left, right)      Appends a carry. It is associative.
//   is_closed(carry)          Whether the stage goes on in the same way, whatever came before that part.
//   step(carry, x, produce)   Appends one element, and may call produce(keep, output) once, which counts if `keep`.
//   flush(carry, produce)     May do the same after the last element. It exists only if `flushes`.
//   is_exact                  Whether every grouping gives the same bits.
//   is_order_free             Whether the carry is an integer that `op` may combine in any order.
#pragma once

#include "../known_operators.hpp"
#include "../tree_order.hpp"
#include "stages.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Totals under an operator, with an identity. A user's operator has none, so its totals are optional.
template <class T, class Op, bool = known::is_order_free_v<Op, T> || std::is_same_v<Op, known::plus>>
struct monoid {
  using total = maybe<T>;
  Op op;

  static IMPEL_INLINE total identity() { return {}; }
  static IMPEL_INLINE const T& value(const total& some) { return *some; }
  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  IMPEL_INLINE void append(total& left, const T& right) const { left.append(op, right); }
  IMPEL_INLINE total operator()(total left, const total& right) const {
    if (right) append(left, *right);
    return left;
  }
};

template <class T, class Op>
struct monoid<T, Op, true> {
  using total = T;
  Op op;

  /// Adding -0.0 changes no number, whereas adding 0.0 changes -0.0.
  static IMPEL_INLINE T identity() {
    if constexpr (std::is_floating_point_v<T>) {
      return -T{0};
    } else {
      return Op::template identity<T>;
    }
  }
  static IMPEL_INLINE const T& value(const T& some) { return some; }
  IMPEL_INLINE void append(T& left, T right) const { left = op(left, right); }
  IMPEL_INLINE T operator()(T left, T right) const { return op(left, right); }
};

/// The base of the stages whose carry is the total of all earlier elements.
template <class T, class Op>
struct running_total {
  static constexpr stage_kind kind = stage_kind::scan;
  static constexpr bool drops = false;
  static constexpr bool flushes = false;
  static constexpr bool is_exact = std::is_integral_v<T>;
  static constexpr bool is_order_free = known::is_order_free_v<Op, T>;
  static constexpr bool may_close = false;
  using carry = typename monoid<T, Op>::total;
  monoid<T, Op> op;
  carry init;

  static IMPEL_INLINE carry identity() { return monoid<T, Op>::identity(); }
  IMPEL_INLINE carry initial() const { return init; }
  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  template <class Input>
  IMPEL_INLINE void absorb(carry& total, const Input& x) const {
    op.append(total, static_cast<T>(x));
  }
  IMPEL_INLINE carry combine(const carry& left, const carry& right) const { return op(left, right); }
  static IMPEL_INLINE bool is_closed(const carry& /*total*/) { return false; }
};

/// `Finish` is inclusive or exclusive. The latter needs an initial value.
template <class T, class Op, class Finish>
struct prefix_stage : running_total<T, Op> {
  using output = T;

  template <class Carry, class Input, class Produce>
  IMPEL_INLINE void step(Carry& total, const Input& x, Produce& produce) const {
    if constexpr (std::is_same_v<Finish, exclusive>) produce(true, this->op.value(total));
    this->absorb(total, x);
    if constexpr (std::is_same_v<Finish, inclusive>) produce(true, this->op.value(total));
  }
};

/// Gives one element, the total of the initial value and all of its input.
template <class T, class Op>
struct total_stage : running_total<T, Op> {
  static constexpr bool drops = true;
  static constexpr bool flushes = true;
  using output = T;

  template <class Carry, class Input, class Produce>
  IMPEL_INLINE void step(Carry& total, const Input& x, Produce& /*produce*/) const {
    this->absorb(total, x);
  }
  template <class Carry, class Produce>
  IMPEL_INLINE void flush(const Carry& total, Produce& produce) const {
    produce(true, this->op.value(total));
  }
};

template <class Stage>
inline constexpr bool is_total_v = false;
template <class T, class Op>
inline constexpr bool is_total_v<total_stage<T, Op>> = true;

/// Gives Output(rank, x), where `rank` is the number of earlier elements.
template <class Output>
struct rank_stage : running_total<index, known::plus> {
  using output = Output;

  template <class Input>
  IMPEL_INLINE void absorb(index& rank, const Input& /*x*/) const {
    ++rank;
  }
  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  template <class Input, class Produce>
  IMPEL_INLINE void step(index& rank, const Input& x, Produce& produce) const {
    produce(true, Output(rank++, x));
  }
};

/// Returns `right` if it has a value, and else `left`. A choice between two references would keep both out of
/// registers.
IMPEL_DETAIL_EXEC_CHECK_DISABLE
template <class T>
IMPEL_INLINE maybe<T> later_of(const maybe<T>& left, const maybe<T>& right) {
  maybe<T> later;
  if (left) later.set(*left);
  if (right) later.set(*right);
  return later;
}

/// Calls rule(previous, x, produce) for each element, where `previous` is a maybe<T> of the element before it.
template <class T, class Output, class Rule>
struct neighbour_stage {
  static constexpr stage_kind kind = stage_kind::scan;
  static constexpr bool drops = true;
  static constexpr bool flushes = false;
  static constexpr bool is_exact = true;
  static constexpr bool is_order_free = false;
  static constexpr bool may_close = true;
  using carry = maybe<T>;
  using output = Output;
  Rule rule;

  static IMPEL_INLINE carry identity() { return {}; }
  static IMPEL_INLINE carry initial() { return {}; }
  static IMPEL_INLINE void absorb(carry& last, const T& x) { last.set(x); }
  static IMPEL_INLINE carry combine(const carry& left, const carry& right) { return detail::later_of(left, right); }
  static IMPEL_INLINE bool is_closed(const carry& last) { return static_cast<bool>(last); }
  template <class Produce>
  IMPEL_INLINE void step(carry& last, const T& x, Produce& produce) const {
    rule(last, x, produce);
    last.set(x);
  }
};

/// What a part of the input of a reduction by key passes on. A head is an element whose key differs from the one
/// before.
template <class Key, class Total>
struct keyed_carry {
  maybe<Key> first;
  maybe<Key> last;
  Total total;    // This covers the values from the last head on, or all of them.
  bool has_head;  // The first element does not count, since its predecessor is not known.
};

/// Compares integers or pointers.
struct same_bits {
  template <class Key>
  IMPEL_INLINE bool operator()(Key left, Key right) const {
    return left == right;
  }
};

/// Takes tuples of a key and a value, and gives Output(one of its keys, total) for each run of equal keys. A run is
/// known to have ended only at the head of the next one, so that is where it is emitted. It has no `absorb` or `step`,
/// since each backend is much faster with a mask of the heads.
template <class Output, class Key, class T, class Equal, class Op>
struct runs_stage {
  static constexpr stage_kind kind = stage_kind::scan;
  static constexpr bool drops = true;
  static constexpr bool flushes = true;
  static constexpr bool is_exact = std::is_integral_v<T>;
  static constexpr bool is_order_free = false;
  static constexpr bool may_close = true;
  static constexpr bool has_plain_keys = std::is_same_v<Equal, same_bits>;
  using carry = keyed_carry<Key, typename monoid<T, Op>::total>;
  using output = Output;
  Equal equal;
  monoid<T, Op> op;

  static IMPEL_INLINE carry identity() { return {{}, {}, monoid<T, Op>::identity(), false}; }
  static IMPEL_INLINE carry initial() { return identity(); }
  static IMPEL_INLINE bool is_closed(const carry& part) { return part.has_head; }

  IMPEL_INLINE carry combine(const carry& left, const carry& right) const {
    const bool restarts = right.has_head || (left.last && right.last && !equal(*left.last, *right.first));
    carry both{detail::later_of(right.first, left.first), detail::later_of(left.last, right.last), right.total,
               left.has_head || restarts};
    if (!restarts) both.total = op(left.total, right.total);
    return both;
  }

  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  template <class Produce>
  IMPEL_INLINE void flush(const carry& all, Produce& produce) const {
    if (all.last) produce(true, Output(*all.last, op.value(all.total)));
  }
};

template <class Stage>
inline constexpr bool is_runs_v = false;
template <class... Parts>
inline constexpr bool is_runs_v<runs_stage<Parts...>> = true;

/// A stage's `combine`, as an operator.
template <class Stage>
struct combine_with {
  using carry = typename Stage::carry;
  const Stage& stage;

  IMPEL_INLINE carry operator()(const carry& left, const carry& right) const { return stage.combine(left, right); }
};

}  // namespace detail
IMPEL_NAMESPACE_END
