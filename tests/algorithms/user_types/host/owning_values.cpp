// Values that own memory, and functors that throw.
#include <atomic>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

#include "algorithms/user_types/all_algorithms.hpp"

namespace {

constexpr int length = 8'209;  // just enough for every algorithm to use several threads

struct counters {
  static inline std::atomic<long> live_values{0};
  static inline std::atomic<long> calls_left{0};  // the call that takes this to zero throws
};

/// Its number lies on the heap, so a copy of its bytes, or a use after a move or destruction, shows.
class owner {
 public:
  explicit owner(int number) : number_(std::make_unique<int>(number)) { ++counters::live_values; }
  owner(const owner& other) : owner(other.number()) {}
  owner(owner&& other) noexcept : number_(std::move(other.number_)) { ++counters::live_values; }
  owner& operator=(const owner& other) { return *this = owner(other); }
  owner& operator=(owner&& other) noexcept {
    number_.reset();  // as std::vector does, it forgets its contents when moved onto itself
    number_ = std::move(other.number_);
    return *this;
  }
  ~owner() { --counters::live_values; }

  int number() const { return number_ ? *number_ : -1; }
  friend bool operator==(const owner& a, const owner& b) { return a.number() == b.number(); }
  friend bool operator<(const owner& a, const owner& b) { return a.number() < b.number(); }

 private:
  std::unique_ptr<int> number_;
};

struct owners {
  using value = owner;
  using argument = owner;  // by value, so an element that the library moved into a functor would be lost
  using column = user_types::vector_range<owners>;
  using output = column;
  using indices = impel::device_vector<int>;

  static owner make(int number) { return owner(number); }
  static int number_of(const owner& x) {
    if (--counters::calls_left == 0) throw std::domain_error("refused");
    return x.number();
  }
};

}  // namespace

TEST_CASE("every algorithm constructs, moves and destroys values that own memory") {
  user_types::check_all_algorithms<owners>(length);
  CHECK(counters::live_values == 0);
}

TEST_CASE("an output that is a view refers to what a functor's reference does, and not to a copy") {
  const std::vector<std::string> names(length, "a name too long to be stored in place");
  const auto name_at = [&](std::ptrdiff_t i) -> const std::string& { return names[static_cast<std::size_t>(i)]; };
  const auto same = [](const std::string& name) -> const std::string& { return name; };
  std::vector<std::string_view> views;
  const auto check = [&](const auto& call, std::ptrdiff_t step) {
    views.assign(length, {});
    call();
    for (std::ptrdiff_t i = 0; i < length; ++i)
      REQUIRE(static_cast<const void*>(views[i].data()) == name_at(i * step).data());
  };
  const auto always = [](const std::string& /*name*/) { return true; };
  check([&] { impel::transform(impel::device, names.begin(), names.end(), views.begin(), same); }, 1);
  check([&] { impel::transform_if(impel::device, names.begin(), names.end(), views.begin(), same, always); }, 1);
  check([&] { impel::tabulate(impel::device, views.begin(), views.end(), name_at); }, 1);
  check([&] { impel::generate(impel::device, views.begin(), views.end(), [&]() -> auto& { return names[0]; }); }, 0);
}

TEST_CASE("a functor's exception reaches the caller of every algorithm, and no value leaks") {
  const user_types::inputs start(length);
  for (const auto& call : user_types::all_calls<owners>()) {
    long calls = 0;
    {
      user_types::fixture<owners> undisturbed(start);
      counters::calls_left = 0;
      call.run(undisturbed);
      calls = -counters::calls_left;
    }
    for (const long fatal : {calls / 3, calls - calls / 50}) {
      INFO(call.text, ", at call ", fatal, " of ", calls);
      {
        user_types::fixture<owners> disturbed(start);
        counters::calls_left = fatal;
        bool caught = false;
        try {
          call.run(disturbed);
        } catch (const std::domain_error&) {
          caught = true;
        }
        // A search that ends early makes more or fewer calls from run to run.
        CHECK(caught == (fatal > 0 && counters::calls_left <= 0));
        counters::calls_left = 0;
      }
      CHECK(counters::live_values.exchange(0) == 0);
    }
  }
}
