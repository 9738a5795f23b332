// Values whose constructors, assignment and destructor are written by hand, as those of many small vector types are.
#include "all_algorithms.hpp"

namespace {

class self_checking {
 public:
  IMPEL_HOST_DEVICE explicit self_checking(int number) : number_(number), complement_(~number) {}
  IMPEL_HOST_DEVICE self_checking(const self_checking& other) : self_checking(other.number()) {}
  // NOLINTNEXTLINE(*-self-assignment): it is harmless
  IMPEL_HOST_DEVICE self_checking& operator=(const self_checking& other) {
    number_ = other.number();
    complement_ = ~number_;
    return *this;
  }
  IMPEL_HOST_DEVICE ~self_checking() { *static_cast<volatile int*>(&complement_) = number_; }

  /// -1 after destruction.
  IMPEL_HOST_DEVICE int number() const { return number_ == ~complement_ ? number_ : -1; }
  friend IMPEL_HOST_DEVICE bool operator==(const self_checking& a, const self_checking& b) {
    return a.number() == b.number();
  }
  friend IMPEL_HOST_DEVICE bool operator<(const self_checking& a, const self_checking& b) {
    return a.number() < b.number();
  }

 private:
  int number_;
  int complement_;
};

struct constructed_values {
  using value = self_checking;
  using argument = const self_checking&;
  using column = user_types::vector_range<constructed_values>;
  using output = column;
  using indices = impel::device_vector<int>;

  IMPEL_HOST_DEVICE static value make(int number) { return value(number); }
  IMPEL_HOST_DEVICE static int number_of(const value& x) { return x.number(); }
};

}  // namespace

TEST_CASE("every algorithm takes values with constructors of their own") {
  user_types::check_all_algorithms<constructed_values>();
}
