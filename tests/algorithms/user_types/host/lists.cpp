// Ranges with no random access.
#include <list>

#include "algorithms/user_types/all_algorithms.hpp"

namespace {

struct linked_lists : kinds::plain_ints {
  struct column : std::list<int> {
    explicit column(const kinds::numbers& contents) : std::list<int>(contents.begin(), contents.end()) {}
    kinds::numbers read() const { return {begin(), end()}; }
  };
  using output = column;
};

}  // namespace

TEST_CASE("every algorithm that needs no random access takes lists") { kinds::check_tour<linked_lists>(1'009); }
