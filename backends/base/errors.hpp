// The two exceptions that backends throw.
#pragma once

#include <new>
#include <stdexcept>
#include <string>
#include <system_error>

#include "config.hpp"

IMPEL_NAMESPACE_BEGIN
namespace system {

/// A failure that a device runtime reported. code() holds the vendor's own number.
class system_error : public std::system_error {
 public:
  using std::system_error::system_error;
};

namespace detail {

/// A std::bad_alloc whose message says what was requested.
class bad_alloc : public std::bad_alloc {
 public:
  explicit bad_alloc(const std::string& cause) : message_("std::bad_alloc: " + cause) {}
  const char* what() const noexcept override { return message_.what(); }

 private:
  std::runtime_error message_;  // a string that copies without throwing
};

}  // namespace detail
}  // namespace system

using system::system_error;

namespace detail {

[[noreturn]] inline void throw_out_of_memory(std::size_t bytes) {
  throw system::detail::bad_alloc("out of memory for " + std::to_string(bytes) + " bytes");
}

}  // namespace detail
IMPEL_NAMESPACE_END
