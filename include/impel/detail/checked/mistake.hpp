// How a checked build reports a mistake: by the name of the algorithm that the user called.
#pragma once

#include <stdexcept>
#include <string>

#include "../config.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::checked {

/// Names the running algorithm while it lives. A functor may call another.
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

struct mistake : std::logic_error {
  explicit mistake(const std::string& cause)
      : std::logic_error(std::string("impel::") + algorithm_scope::current() + ": " + cause) {}
};

/// One that only a look at the elements shows. Queued work reports it at the next wait.
struct mistake_in_data : mistake {
  using mistake::mistake;
};

}  // namespace detail::checked
IMPEL_NAMESPACE_END
