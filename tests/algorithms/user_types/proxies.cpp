// A user's own iterator, whose reference is a proxy that scrambles what it stores.
#include "all_algorithms.hpp"

namespace {

constexpr int mask = 0x2a55'aa55;

class scrambled {
 public:
  IMPEL_HOST_DEVICE explicit scrambled(int* word) : word_(word) {}
  scrambled(const scrambled&) = default;
  ~scrambled() = default;

  IMPEL_HOST_DEVICE operator int() const { return *word_ ^ mask; }
  IMPEL_HOST_DEVICE scrambled& operator=(int number) {
    *word_ = number ^ mask;
    return *this;
  }
  // NOLINTNEXTLINE(*-self-assignment): it assigns the element
  IMPEL_HOST_DEVICE scrambled& operator=(const scrambled& other) { return *this = static_cast<int>(other); }

 private:
  int* word_;
};

class scrambling
    : public impel::iterator_adaptor<scrambling, int*, int, impel::device_system_tag, impel::use_default, scrambled> {
 public:
  using scrambling::iterator_adaptor::iterator_adaptor;

 private:
  friend class impel::iterator_core_access;
  IMPEL_HOST_DEVICE scrambled dereference() const { return scrambled(this->base()); }
};

struct behind_proxies : user_types::plain_ints {
  using argument = const int&;
  using indices = impel::device_vector<int>;

  class column {
   public:
    explicit column(const user_types::numbers& contents) : words_(flipped(contents)) {}
    scrambling begin() { return scrambling(words_.data().get()); }
    scrambling end() { return begin() + static_cast<std::ptrdiff_t>(words_.size()); }
    user_types::numbers read() const { return flipped(impel::host_vector<int>(words_)); }

   private:
    template <class Numbers>
    static user_types::numbers flipped(const Numbers& items) {
      return support::tabulated(items.size(), [&](std::size_t i) { return items[i] ^ mask; });
    }

    impel::device_vector<int> words_;
  };
  using output = column;
};

}  // namespace

TEST_CASE("every algorithm reads and writes through a user's proxy") {
  user_types::check_all_algorithms<behind_proxies>();
}
