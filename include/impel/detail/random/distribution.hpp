// The base of the random distributions. Each has two parameters, and draws with its own or with a pair that is passed
// to it.
#pragma once

#include "../../pair.hpp"
#include "random_state.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

namespace adl {
/// Derived supplies `draw(engine, first, second)`.
template <class Derived, class T>
class distribution : random_state<Derived> {
 public:
  using result_type = T;
  using param_type = pair<T, T>;

  IMPEL_HOST_DEVICE distribution(T first, T second) : first_(first), second_(second) {}

  IMPEL_HOST_DEVICE param_type param() const { return {first_, second_}; }
  IMPEL_HOST_DEVICE void param(const param_type& parameters) {
    first_ = parameters.first;
    second_ = parameters.second;
  }

  IMPEL_HOST_DEVICE void reset() {}

  template <class Engine>
  IMPEL_HOST_DEVICE T operator()(Engine& engine) {
    return static_cast<Derived*>(this)->draw(engine, first_, second_);
  }

  template <class Engine>
  IMPEL_HOST_DEVICE T operator()(Engine& engine, const param_type& parameters) {
    return static_cast<Derived*>(this)->draw(engine, parameters.first, parameters.second);
  }

  friend IMPEL_HOST_DEVICE bool operator==(const Derived& a, const Derived& b) { return a.param() == b.param(); }

 private:
  friend random_state<Derived>;

  template <class Visit>
  void visit_state(const Visit& visit) {
    visit(first_);
    visit(second_);
  }

  T first_;
  T second_;
};
}  // namespace adl

/// Thrust's engines have `min` and `max` as constants, and the standard's as functions.
template <class Engine>
struct engine_range {
  template <class Bound>
  static IMPEL_INLINE constexpr typename Engine::result_type value_of(Bound bound) {
    if constexpr (std::is_pointer_v<Bound>) {
      return bound();
    } else {
      return bound;
    }
  }

  static constexpr typename Engine::result_type least = value_of(Engine::min);
  static constexpr typename Engine::result_type width = value_of(Engine::max) - least;
};

/// One draw, scaled from the engine's range to [0, 1). Rounding to float can yield 1.
template <class RealType, class Engine>
IMPEL_HOST_DEVICE RealType draw_fraction(Engine& engine) {
  return static_cast<RealType>(engine() - engine_range<Engine>::least) /
         (1 + static_cast<RealType>(engine_range<Engine>::width));
}

}  // namespace detail
IMPEL_NAMESPACE_END
