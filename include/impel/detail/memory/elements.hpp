// Constructs, copies, moves and destroys ranges of a container's elements, in whichever memory its allocator uses.
//
// On a GPU, bytewise copyable elements need no kernel, so a plain C++ file can own a vector of them.
#pragma once

#include <algorithm>

#include "../algorithms/common/copy_between.hpp"
#include "../primitives/for_each.hpp"
#include "../primitives/map.hpp"
#include "allocator_traits.hpp"

IMPEL_NAMESPACE_BEGIN

/// Asks a vector for new elements that are initialised as by `T x;`, which leaves numbers indeterminate.
struct default_init_t {};
/// Like default_init_t, but a type whose default constructor is not trivial is a compile error.
struct no_init_t {};
inline constexpr default_init_t default_init{};
inline constexpr no_init_t no_init{};

namespace detail {
namespace lifetime {

template <class Allocator, class T, class... Args>
using construct_call_t = decltype(std::declval<Allocator&>().construct(std::declval<T*>(), std::declval<Args>()...));
template <class Allocator, class T>
using destroy_call_t = decltype(std::declval<Allocator&>().destroy(std::declval<T*>()));

/// Whether an allocator has its own construct or destroy. Those of std::allocator do nothing special, and are ignored.
template <template <class...> class Call, class Allocator, class T, class... Args>
inline constexpr bool is_customised_v =
    !std::is_same_v<Allocator, std::allocator<T>> && is_detected_v<Call, Allocator, T, Args...>;

template <class T, class Allocator, bool OnGpu>
struct constructing_through {
  T* data;
  mutable Allocator allocator;

  template <class... Args>
  IMPEL_INLINE void operator()(index i, Args&&... args) const {
    placement<OnGpu>::construct_through(allocator, data + i, static_cast<Args&&>(args)...);
  }
};

template <class T, class Allocator>
struct destroying_through {
  T* data;
  mutable Allocator allocator;

  IMPEL_INLINE void operator()(index i) const { allocator.destroy(data + i); }
};

/// A source that returns one value by reference, so that each element costs one copy.
template <class T>
struct prototype {
  using value_type = T;
  T value;

  IMPEL_INLINE const T& operator()(index /*i*/) const { return value; }
};

/// A source that moves from its elements. It copies them if a move could throw, which would leave both arrays
/// incomplete.
template <class T>
struct moving {
  T* data;

  IMPEL_INLINE decltype(std::move_if_noexcept(*data)) operator()(index i) const { return static_cast<T&&>(data[i]); }
};

}  // namespace lifetime

template <class T, class Allocator>
class elements {
  using held_policy = decltype(detail::policy_of(std::declval<Allocator&>()));
  using policy_type = remove_cvref_t<held_policy>;
  using backend_type = backend_t<policy_type>;
  static constexpr bool on_gpu = backend_type::is_gpu;

  template <class... Args>
  static constexpr bool allocator_constructs_v =
      lifetime::is_customised_v<lifetime::construct_call_t, Allocator, T, Args...>;
  // clang 22 refuses allocator_constructs_v<>.
  static constexpr bool allocator_default_constructs =
      lifetime::is_customised_v<lifetime::construct_call_t, Allocator, T>;
  static constexpr bool allocator_destroys = lifetime::is_customised_v<lifetime::destroy_call_t, Allocator, T>;

 public:
  explicit elements(Allocator& allocator) : allocator_(allocator), policy_(detail::policy_of(allocator)) {}

  // ---- Construction in raw memory.

  void construct(T* first, index n) {
    if constexpr (on_gpu && is_bytewise_v<T> && !allocator_default_constructs) {
      const T value = T();  // on the host, because many such types have constructors that a kernel cannot call
      backend().fill_bytes(first, __builtin_addressof(value), sizeof(T), static_cast<std::size_t>(n));
    } else {
      construct_with(sink<>(first),
                     [&](const auto& worker, const auto& make) { primitives::for_each_index(worker, n, make); });
    }
  }

  void construct([[maybe_unused]] T* first, [[maybe_unused]] index n, default_init_t /*how*/) {
    if constexpr (!std::is_trivially_default_constructible_v<T>) construct(first, n);
  }

  void construct(T* /*first*/, index /*n*/, no_init_t /*how*/) {
    static_assert(std::is_trivially_default_constructible_v<T>,
                  "impel: no_init needs a trivial default constructor. Use default_init");
  }

  void construct(T* first, index n, const T& value) {
    if constexpr (fills_bytes()) {
      backend().fill_bytes(first, __builtin_addressof(value), sizeof(T), static_cast<std::size_t>(n));
    } else if constexpr (std::is_arithmetic_v<T> && !allocator_constructs_v<const T&>) {
      primitives::map(backend(), n, repeated<T>{value}, span<T>{first});
    } else if constexpr (on_gpu) {
      copying::on_one_backend<T>(backend(), n, lifetime::prototype<T>{value}, sink<const T&>(first));
    } else {
      construct_with(sink<const T&>(first), [&](const auto& worker, const auto& make) {
        primitives::for_each_index(
            worker, n, transfer_element<lifetime::prototype<const T&>, std::decay_t<decltype(make)>>{{value}, make});
      });
    }
  }

  template <class Input>
  void copy(T* first, index n, Input source) {
    using system = iterator_system_t<Input>;
    construct_with(sink<iterator_value_t<Input>>(first), [&](const auto& worker, const auto& make) {
      if constexpr (std::is_same_v<system, any_system_tag>) {
        copying::copy_range(policy_, source, n, worker, make);
      } else {
        system from{};
        copying::copy_range(from, source, n, worker, make);
      }
    });
  }

  /// Move-constructs from the elements at `source`, which the caller must still destroy.
  void move(T* first, index n, T* source) {
    using view = std::conditional_t<is_bytewise_v<T>, span<const T>, lifetime::moving<T>>;
    construct_with(sink<T>(first), [&](const auto& worker, const auto& make) {
      copying::copy<T>(worker, view{source}, n, worker, make);
    });
  }

  void move_from_host(T* at, T& value) {
    if constexpr (on_gpu) {
      copy(at, 1, __builtin_addressof(value));
    } else {
      sink<T>(at)(0, static_cast<T&&>(value));
    }
  }

  // ---- Operations on constructed elements.

  void destroy([[maybe_unused]] T* first, [[maybe_unused]] index n) noexcept {
    if constexpr (allocator_destroys || !std::is_trivially_destructible_v<T>) {
      lifetime::destroy_each(backend(), n, destroyer(first));
    }
  }

  /// Moves [middle, last) in front of [first, middle).
  void rotate(T* first, T* middle, T* last) {
    if (first == middle || middle == last) return;
    if constexpr (shifts_in_place()) {
      std::rotate(first, middle, last);
    } else {
      const copying::gathered_array<T, backend_type> old(backend(), span<const T>{first}, last - first);
      overwrite(first, last - middle, old.data() + (middle - first));
      overwrite(first + (last - middle), middle - first, old.data());
    }
  }

  /// Moves [middle, last) down to `first`.
  void close_gap(T* first, T* middle, T* last) {
    if (first == middle || middle == last) return;
    if constexpr (shifts_in_place()) {
      std::move(middle, last, first);
    } else if (middle - first >= last - middle) {
      overwrite(first, last - middle, middle);
    } else {
      const copying::gathered_array<T, backend_type> tail(backend(), span<const T>{middle}, last - middle);
      overwrite(first, last - middle, tail.data());
    }
  }

 private:
  /// Whether to fill without a kernel. This file may be unable to compile one, and a kernel's arguments must be small.
  static constexpr bool fills_bytes() {
    if constexpr (on_gpu && is_bytewise_v<T> && !allocator_constructs_v<const T&>) {
      return !backend_type::compiles_kernels || sizeof(T) > 256;
    } else {
      return false;
    }
  }

  static constexpr bool shifts_in_place() { return is_serial_policy_v<policy_type> || (!on_gpu && !is_bytewise_v<T>); }

  backend_type backend() { return detail::backend_of(policy_); }

  template <class... Args>
  auto sink(T* first) {
    if constexpr (allocator_constructs_v<Args...>) {
      return lifetime::constructing_through<T, Allocator, on_gpu>{first, allocator_};
    } else {
      return lifetime::constructing<T, on_gpu>{first};
    }
  }

  auto destroyer(T* first) {
    if constexpr (allocator_destroys) {
      return lifetime::destroying_through<T, Allocator>{first, allocator_};
    } else {
      return lifetime::destroying<T, on_gpu>{first};
    }
  }

  template <class Sink, class Construct>
  void construct_with(const Sink& make, Construct construct) {
    lifetime::construct_all_or_none(backend(), make, construct, destroyer(make.data));
  }

  void overwrite(T* first, index n, const T* source) {
    using view = std::conditional_t<is_bytewise_v<T>, lifetime::constructing<T, on_gpu>, span<T>>;
    copying::copy<T>(backend(), span<const T>{source}, n, backend(), view{first});
  }

  Allocator& allocator_;
  held_policy policy_;
};

}  // namespace detail
IMPEL_NAMESPACE_END
