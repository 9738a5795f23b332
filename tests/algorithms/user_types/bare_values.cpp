// Values that offer as little as they may, functors that take them by plain reference, and outputs that cannot be read.
#include "all_algorithms.hpp"

namespace hostile {

/// No default constructor, and no address. The template argument brings std into argument-dependent lookup.
template <class>
struct bare {
  int number;

  IMPEL_HOST_DEVICE explicit bare(int from) : number(from) {}
  void operator&() const = delete;
  template <class T>
  void operator,(T&&) const = delete;
  friend IMPEL_HOST_DEVICE bool operator==(const bare& a, const bare& b) { return a.number == b.number; }
  friend IMPEL_HOST_DEVICE bool operator<(const bare& a, const bare& b) { return a.number < b.number; }
};

// An unqualified call from the library finds these, and stops the build. A call with a policy has more arguments.
// clang-format off
#define TRAP(name) template <class... Ts> std::enable_if_t<sizeof...(Ts) <= 3> name(Ts&&...) = delete;
TRAP(addressof) TRAP(advance) TRAP(copy) TRAP(copy_n) TRAP(distance) TRAP(fill) TRAP(forward) TRAP(iter_swap)
TRAP(lower_bound) TRAP(make_pair) TRAP(make_tuple) TRAP(max) TRAP(min) TRAP(move) TRAP(next) TRAP(prev)
#undef TRAP
// clang-format on

}  // namespace hostile

namespace {

struct bare_values {
  using value = hostile::bare<std::pair<int, int>>;
  using argument = value&;
  using column = kinds::stored<bare_values>;
  using indices = impel::device_vector<int>;

  IMPEL_HOST_DEVICE static value make(int number) { return value(number); }
  IMPEL_HOST_DEVICE static int number_of(const value& x) { return x.number; }

  struct unwrap {
    explicit unwrap(int /*needed*/) {}
    IMPEL_HOST_DEVICE int operator()(const value& x) const { return x.number; }
  };

  class output {
   public:
    explicit output(const kinds::numbers& contents) : items_(contents) {}
    auto begin() { return impel::make_transform_output_iterator(items_.begin(), unwrap(0)); }
    kinds::numbers read() const { return items_.read(); }

   private:
    kinds::stored<kinds::plain_ints, impel::device_vector<int>> items_;
  };
};

}  // namespace

TEST_CASE("every algorithm takes bare values, mutable functors and write-only outputs") {
  kinds::check_tour<bare_values>();
}
