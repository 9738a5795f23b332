// Values whose constructors, assignment and destructor are written by hand, as those of many small vector types are.
#include "all_algorithms.hpp"

namespace {

class guarded {
 public:
  IMPEL_HOST_DEVICE explicit guarded(int number) : number_(number), complement_(~number) {}
  IMPEL_HOST_DEVICE guarded(const guarded& other) : guarded(other.number()) {}
  // NOLINTNEXTLINE(*-self-assignment): it is harmless
  IMPEL_HOST_DEVICE guarded& operator=(const guarded& other) {
    number_ = other.number();
    complement_ = ~number_;
    return *this;
  }
  IMPEL_HOST_DEVICE ~guarded() { *static_cast<volatile int*>(&complement_) = number_; }

  /// -1 after destruction.
  IMPEL_HOST_DEVICE int number() const { return number_ == ~complement_ ? number_ : -1; }
  friend IMPEL_HOST_DEVICE bool operator==(const guarded& a, const guarded& b) { return a.number() == b.number(); }
  friend IMPEL_HOST_DEVICE bool operator<(const guarded& a, const guarded& b) { return a.number() < b.number(); }

 private:
  int number_;
  int complement_;
};

struct constructed_values {
  using value = guarded;
  using argument = const guarded&;
  using column = kinds::stored<constructed_values>;
  using output = column;
  using indices = impel::device_vector<int>;

  IMPEL_HOST_DEVICE static value make(int number) { return value(number); }
  IMPEL_HOST_DEVICE static int number_of(const value& x) { return x.number(); }
};

}  // namespace

TEST_CASE("every algorithm takes values with constructors of their own") { kinds::check_tour<constructed_values>(); }
