// The two ways to give an iterator its stride.
#pragma once

#include "../../detail/config.hpp"

IMPEL_NAMESPACE_BEGIN

template <class T>
struct runtime_value {
  T value;
};

template <auto Value>
struct compile_time_value {
  static constexpr decltype(Value) value = Value;
};

IMPEL_NAMESPACE_END
