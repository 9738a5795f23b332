// What every random engine and distribution shares: `!=`, and saving to and restoring from a stream.
#pragma once

#include <iosfwd>

#include "../config.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

namespace adl {
/// Derived supplies `==`, and `visit_state(visit)`, which calls `visit` on each number or engine that it holds. The
/// text format is Thrust's: decimal numbers separated by spaces, with enough digits to restore a floating-point value
/// exactly.
template <class Derived>
class random_state {
  friend IMPEL_HOST_DEVICE bool operator!=(const Derived& a, const Derived& b) { return !(a == b); }

  template <class Char, class Traits>
  friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out, const Derived& object) {
    const auto flags = out.flags(out.dec | out.left);
    const auto precision = out.precision(21);
    const char* separator = "";
    Derived copy = object;
    random_state::visit(copy, [&](const auto& part) {
      out << separator << part;
      separator = " ";
    });
    out.precision(precision);
    out.flags(flags);
    return out;
  }

  /// If reading fails, the object is unchanged.
  template <class Char, class Traits>
  friend std::basic_istream<Char, Traits>& operator>>(std::basic_istream<Char, Traits>& in, Derived& object) {
    const auto flags = in.flags(in.dec | in.skipws);
    Derived copy = object;
    random_state::visit(copy, [&](auto& part) { in >> part; });
    if (in) object = copy;
    in.flags(flags);
    return in;
  }

  template <class Visit>
  static void visit(Derived& object, const Visit& visitor) {
    object.visit_state(visitor);
  }
};
}  // namespace adl

}  // namespace detail
IMPEL_NAMESPACE_END
