// Makes host-only user code in a kernel a compile error under nvcc.
//
// When a __host__ __device__ function calls a host function, nvcc drops that call from the kernel. It can warn of this,
// but it warns whether or not a kernel ever gets there, so the library keeps that warning off (config.hpp).
//
// Instead, each operation that a kernel will perform on a user's type is repeated in a device-only function, which
// never runs. nvcc rejects that function if the user's code is host-only, and the error names the user's function. A
// check is a class whose run() instantiates such functions. Other compilers reject these calls by themselves, so they
// instantiate no check.
//
// Under the `seq` policy, only the optimiser knows whether a kernel makes the call, so the assembler does the check.
#pragma once

#include <new>
#include <type_traits>
#include <utility>

#include "call_traits.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::device_check {

/// Whether a backend calls user code in kernels. GPU backends do, and any other can declare it in `runs_in_kernels`.
template <class Backend, class = void>
inline constexpr bool applies_to_v = Backend::is_gpu;
template <class Backend>
inline constexpr bool applies_to_v<Backend, std::void_t<decltype(Backend::runs_in_kernels)>> = Backend::runs_in_kernels;

/// The condition under which a check rejects a host-only function.
enum class refusal { always, if_a_kernel_calls_it };

/// Runs several checks.
template <class... Checks>
struct all {
  template <refusal When>
  static IMPEL_INLINE void run() {
    (Checks::template run<When>(), ...);
  }
};

/// IMPEL_DETAIL_DEVICE_CHECK is a statement that runs a check if `applies` is true. IMPEL_DETAIL_EITHER_SIDE_CHECK is
/// for code that may run on either the host or the device.
#if IMPEL_DETAIL_NVCC && IMPEL_DETAIL_DEVICE_PASS
#define IMPEL_DETAIL_DEVICE_CHECK(applies, ...)                                                                     \
  std::conditional_t<(applies), ::impel::detail::device_check::__VA_ARGS__, ::impel::detail::device_check::all<>>:: \
      template run<::impel::detail::device_check::refusal::always>()
#define IMPEL_DETAIL_EITHER_SIDE_CHECK(in_kernel, ...)                                \
  device_check::__VA_ARGS__::template run<(in_kernel) ? device_check::refusal::always \
                                                      : device_check::refusal::if_a_kernel_calls_it>()
#define IMPEL_DETAIL_PTX(...) asm volatile(__VA_ARGS__)
#else
#define IMPEL_DETAIL_DEVICE_CHECK(applies, ...) static_cast<void>(0)
#define IMPEL_DETAIL_EITHER_SIDE_CHECK(in_kernel, ...) static_cast<void>(0)
#define IMPEL_DETAIL_PTX(...) static_cast<void>(0)
#endif

// ---- Operations. `a` is the first operand and `b` the rest. Neither `on_device` nor `probe` ever runs.
//
// nvcc deletes the code that follows a dropped call. In `probe` that code is a label, so the assembler reports the
// label as missing, and its name is the error message.

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and expressions
#define IMPEL_DETAIL_OPERATION(name, expression)                                         \
  struct name {                                                                          \
    template <class A, class... B>                                                       \
    static auto is_valid(A&& a, B&&... b) -> decltype(static_cast<void>(expression), 0); \
    template <class A, class... B>                                                       \
    static IMPEL_DEVICE void on_device(A&& a, [[maybe_unused]] B&&... b) {               \
      static_cast<void>(expression);                                                     \
    }                                                                                    \
    IMPEL_DETAIL_EXEC_CHECK_DISABLE                                                      \
    template <class A, class... B>                                                       \
    static IMPEL_HOST_DEVICE void probe(A&& a, [[maybe_unused]] B&&... b) {              \
      IMPEL_DETAIL_PTX("bra impel_a_kernel_calls_a_host_only_functor_or_operator;");     \
      static_cast<void>(expression);                                                     \
      IMPEL_DETAIL_PTX("impel_a_kernel_calls_a_host_only_functor_or_operator:");         \
    }                                                                                    \
  };
#define IMPEL_DETAIL_BINARY_OPERATION(name, op) \
  IMPEL_DETAIL_OPERATION(name, (static_cast<A&&>(a) op... op static_cast<B&&>(b)))
// NOLINTEND(bugprone-macro-parentheses)

IMPEL_DETAIL_OPERATION(call, a(static_cast<B&&>(b)...))
IMPEL_DETAIL_OPERATION(construct, ::new(static_cast<void*>(a)) std::remove_pointer_t<A>(static_cast<B&&>(b)...))
IMPEL_DETAIL_BINARY_OPERATION(assign, =)

template <class Void, class Operation, class... Operands>
struct operation_if_valid : all<> {};
template <class Operation, class... Operands>
struct operation_if_valid<std::void_t<decltype(Operation::is_valid(std::declval<Operands>()...))>, Operation,
                          Operands...> {
  template <refusal When>
  static IMPEL_INLINE void run() {
    if constexpr (When == refusal::always) {
      if (false) perform(static_cast<std::remove_reference_t<Operands>*>(nullptr)...);  // NOLINT(*-boolean-expr)
    } else {
      // Taking the probe's address makes nvcc assemble it, but only if a kernel reaches this line.
      IMPEL_DETAIL_PTX("" : : "l"(&Operation::template probe<Operands...>));
    }
  }

  static IMPEL_INLINE void perform(std::remove_reference_t<Operands>*... operands) {
    Operation::on_device(static_cast<Operands&&>(*operands)...);
  }
};

/// Checks what an operation on a library type does to the user's types inside it. Tuples specialise this.
template <class Void, class Operation, class... Operands>
struct inner_operations : operation_if_valid<void, Operation, Operands...> {};

/// Checks one operation. Operations on built-in types run no user code and need no check.
template <class Operation, class... Operands>
struct operation : std::conditional_t<(std::is_arithmetic_v<std::remove_reference_t<Operands>> && ...), all<>,
                                      inner_operations<void, Operation, Operands...>> {};

/// Whether constructing a T from a `From` runs no user code. Scalars are tested separately, because nvcc reports any
/// construction of a scalar as trivial, even one that uses a conversion operator.
template <class T, class From>
inline constexpr bool is_plain_copy_v =
    std::is_scalar_v<T> ? std::is_scalar_v<std::remove_reference_t<From>> : std::is_trivially_constructible_v<T, From>;

/// Checks the construction of a T from a `From`.
template <class T, class From>
struct conversion : std::conditional_t<is_plain_copy_v<T, From>, all<>, operation_if_valid<void, construct, T*, From>> {
};

// ---- Functors.

/// Checks the calls that another library's wrapper makes to the functor that it holds.
template <class F, class Void, class... Args>
struct wrapped_calls : all<> {};

/// Checks what one of impel's functors does with its arguments. Each functor that runs user code specialises this.
template <class F, class... Args>
struct inner_calls : wrapped_calls<F, void, Args...> {};

/// The class that declares F's call operator, which may be a base of F.
template <class F, class = void>
struct declarer {
  using type = F;
};
template <class Member, class Class>
Class class_of(Member Class::*);
template <class F>
struct declarer<F, std::void_t<decltype(device_check::class_of(&F::operator()))>> {
  using type = decltype(device_check::class_of(&F::operator()));
};

template <class F>
using declarer_t = typename declarer<std::remove_cv_t<F>>::type;

template <class F, class... Args>
struct functor : all<operation_if_valid<void, call, F&, Args...>, inner_calls<declarer_t<F>, Args...>> {};

/// Checks a functor that is passed to a kernel: its copy and its inner calls. The compiler checks the call itself,
/// because device-only code makes it.
template <class F, class... Args>
struct kernel_argument : all<conversion<F, const F&>, inner_calls<declarer_t<F>, Args...>> {};

// ---- Sources and sinks (views.hpp).

template <class Sink, class Value, class = void>
struct store_to_element : all<> {};
template <class Sink, class Value>
struct store_to_element<Sink, Value, std::void_t<element_t<Sink>>> : operation<assign, element_t<Sink>, Value> {};

/// Checks sink(i, value). A sink that is also a source assigns to its element. A sink that forwards the value
/// specialises this.
template <class Sink, class Value>
struct store : store_to_element<Sink, Value> {};

/// Checks that the elements of a source convert to indices.
template <class Source>
struct positions : conversion<index, element_t<Source>> {};

/// Checks sink(i, source(i)) for each sink.
template <class Source, class... Sinks>
struct transfer : all<store<Sinks, element_t<Source>>...> {};

/// Checks a merge: the elements of two sources go to one sink, and their input positions to another.
template <class A, class B, class Sink, class Origins>
struct merged : all<transfer<A, Sink>, transfer<B, Sink>, store<Origins, index>> {};

/// Checks a reduction or scan: T total = source(i), copies of the total, and sink(i, total).
template <class T, class Source, class Sink>
struct accumulation : all<conversion<T, element_t<Source>>, conversion<T, const T&>, store<Sink, T&>> {};

}  // namespace detail::device_check
IMPEL_NAMESPACE_END
