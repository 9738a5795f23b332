// The exceptions of a checked build. Their messages name the algorithm that the user called.
#pragma once

#include <stdexcept>
#include <string>

#include "../config.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::checked {

/// Records the name of the running algorithm. Scopes nest, because a functor may call another algorithm.
class algorithm_scope {
 public:
  explicit algorithm_scope(const char* name) : outer_(std::exchange(current(), name)) {}
  algorithm_scope(const algorithm_scope&) = delete;
  ~algorithm_scope() { current() = outer_; }

  static const char*& current() {
    thread_local const char* name = "vector";
    return name;
  }

 private:
  const char* outer_;
};

struct usage_error : std::logic_error {
  explicit usage_error(const std::string& cause)
      : std::logic_error(std::string("impel::") + algorithm_scope::current() + ": " + cause) {}
};

/// An error that is found by reading the elements. Queued work reports it at the next wait.
struct data_error : usage_error {
  using usage_error::usage_error;
};

}  // namespace detail::checked
IMPEL_NAMESPACE_END
