// Ranges with no random access.
#include <list>

#include "algorithms/user_types/all_algorithms.hpp"

namespace {

struct linked_lists : user_types::plain_ints {
  struct column : std::list<int> {
    explicit column(const user_types::numbers& contents) : std::list<int>(contents.begin(), contents.end()) {}
    user_types::numbers read() const { return {begin(), end()}; }
  };
  using output = column;
};

}  // namespace

TEST_CASE("every algorithm that needs no random access takes lists") {
  user_types::check_all_algorithms<linked_lists>(1'009);
}
