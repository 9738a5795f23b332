// The arguments of the range algorithms: which overload they choose, and whether their lengths fit.
//
// An operand is a range, or an iterator in a place where the call's first range implies the length. Only the length of
// a range can be checked.
#pragma once

#include <stdexcept>
#include <string>

#include "../../advance.hpp"
#include "../../ranges/results.hpp"
#include "../algorithms/common/stored_count.hpp"
#include "../dispatch/dispatch.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class T>
inline constexpr bool is_operand_v = ranges::is_range_v<T> || is_iterator_v<std::decay_t<T>>;

/// The first iterator of an operand.
template <class Operand>
auto start_of(Operand& operand) {
  if constexpr (ranges::is_range_v<Operand>) {
    return ranges::begin(operand);
  } else {
    return operand;
  }
}
template <class Operand>
using start_t = ranges::borrowed_output_t<Operand&>;

/// The type of the elements that an output iterator stores. An inserter's own value_type is void.
template <class Iterator, class = void>
struct target_of : type_identity<iterator_value_t<Iterator>> {};
template <class Iterator>
struct target_of<Iterator, std::void_t<typename Iterator::container_type>>
    : type_identity<typename Iterator::container_type::value_type> {};

template <class Output>
using operand_value_t = typename target_of<start_t<Output>>::type;

/// How many elements an operand has. An iterator is taken to have enough.
template <class Operand>
index capacity_of([[maybe_unused]] Operand& operand) {
  if constexpr (ranges::is_range_v<Operand>) {
    return ranges::ssize(operand);
  } else {
    return INT64_MAX;
  }
}

/// The policy of a call on these operands that names none.
template <class... Operands>
system_for_t<start_t<Operands>...> system_for_operands() {
  return {};
}

// ---- The last template argument of a range algorithm. It removes an overload unless the arguments are operands and
// functors where the overload has them, and then does what policy_call and iterator_call do (dispatch.hpp).

template <class... Operands>
struct operands {};

template <class Void, class Policy, class Operands, class... Functors>
struct range_signature {};
template <class Policy, class Range, class... Others, class... Functors>
struct range_signature<
    std::enable_if_t<ranges::is_range_v<Range> && (is_operand_v<Others> && ...) && !(is_operand_v<Functors> || ...)>,
    Policy, operands<Range, Others...>, Functors...> {
  using policy = std::conditional_t<std::is_void_v<Policy>, system_for_t<start_t<Range>>, Policy>;
  using type = policy_call<policy, start_t<Range>, start_t<Others>..., Functors...>;
};

template <class Policy, class Operands, class... Functors>
using policy_range_call = typename range_signature<void, Policy, Operands, Functors...>::type;
template <class Operands, class... Functors>
using range_call = typename range_signature<void, void, Operands, Functors...>::type;

// ---- Lengths. `algorithm` is the public name, without "impel::", and `name` is that of the parameter.

[[noreturn]] inline void throw_wrong_length(const char* algorithm, const char* name, index length, const char* relation,
                                            index needed) {
  throw std::invalid_argument(std::string("impel::") + algorithm + ": `" + name + "` has length " +
                              std::to_string(length) + ", and needs " + relation + " " + std::to_string(needed));
}

/// Returns the start of an output, which must have at least `needed` elements.
template <class Operand>
start_t<Operand> with_at_least(index needed, Operand& operand, const char* algorithm, const char* name) {
  const index length = detail::capacity_of(operand);
  if (length < needed) detail::throw_wrong_length(algorithm, name, length, "at least", needed);
  return detail::start_of(operand);
}

/// Returns the start of an input that goes with another, and so must have exactly `needed` elements.
template <class Operand>
start_t<Operand> with_exactly([[maybe_unused]] index needed, Operand& operand, [[maybe_unused]] const char* algorithm,
                              [[maybe_unused]] const char* name) {
  if constexpr (ranges::is_range_v<Operand>) {
    const index length = ranges::ssize(operand);
    if (length != needed) detail::throw_wrong_length(algorithm, name, length, "exactly", needed);
  }
  return detail::start_of(operand);
}

/// The most elements that the count of an `_n` algorithm stands for.
template <class Size>
index bound_of(const Size& n) {
  return static_cast<index>(n);
}
template <class Iterator>
index bound_of(const stored_count_t<Iterator>& n) {
  return n.bound;
}

/// Throws unless `position` is in the range or at its end, as far as its type can tell.
template <class Range>
void require_within([[maybe_unused]] Range& range, [[maybe_unused]] const ranges::iterator_t<Range>& position,
                    [[maybe_unused]] const char* algorithm, [[maybe_unused]] const char* name) {
  if constexpr (is_random_access_v<ranges::iterator_t<Range>>) {
    const index offset = position - ranges::begin(range);
    if (offset >= 0 && offset <= ranges::ssize(range)) return;
    throw std::invalid_argument(std::string("impel::") + algorithm + ": `" + name + "` is outside the range");
  }
}

// ---- Results. Those that run a `call` return nothing if that does, as it does under impel::into.

/// The position `n` elements on, or the same one if `n` is negative.
template <class Iterator>
Iterator position_after(Iterator position, index n) {
  impel::advance(position, detail::max<index>(n, 0));
  return position;
}

/// The `n` elements that a search has found at `first`, or none if that is the end of the range.
template <class Range>
ranges::subrange<ranges::iterator_t<Range>> part_from(Range& range, const ranges::iterator_t<Range>& first, index n) {
  return {first, first == ranges::end(range) ? first : detail::position_after(first, n)};
}

/// Returns Result{known..., call()}. A pair counts as two.
template <template <class...> class Result, class Call, class... Known>
auto result_of(const Call& call, const Known&... known) {
  using returned = decltype(call());
  if constexpr (std::is_void_v<returned>) {
    call();
  } else if constexpr (is_iterator_v<returned>) {
    return Result<Known..., returned>{known..., call()};
  } else {
    const auto both = call();
    return Result<Known..., typename returned::first_type, typename returned::second_type>{known..., both.first,
                                                                                           both.second};
  }
}

/// Returns finish(call()).
template <class Call, class Finish>
auto call_then(const Call& call, [[maybe_unused]] const Finish& finish) {
  if constexpr (std::is_void_v<decltype(call())>) {
    call();
  } else {
    return finish(call());
  }
}

/// Returns the part of the range from call() on.
template <class Range, class Call>
auto tail_of(Range& range, const Call& call) {
  return detail::call_then(call, [&](const auto& first) { return ranges::subrange(first, ranges::end(range)); });
}

}  // namespace detail
IMPEL_NAMESPACE_END
