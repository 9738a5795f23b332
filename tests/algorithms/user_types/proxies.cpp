// A user's own iterator, whose reference is a proxy that scrambles what it stores.
#include "all_algorithms.hpp"

namespace {

constexpr int mask = 0x2a55'aa55;

class scrambled {
 public:
  IMPEL_HOST_DEVICE explicit scrambled(int* cell) : cell_(cell) {}
  scrambled(const scrambled&) = default;
  ~scrambled() = default;

  IMPEL_HOST_DEVICE operator int() const { return *cell_ ^ mask; }
  IMPEL_HOST_DEVICE scrambled& operator=(int number) {
    *cell_ = number ^ mask;
    return *this;
  }
  // NOLINTNEXTLINE(*-self-assignment): it assigns the element
  IMPEL_HOST_DEVICE scrambled& operator=(const scrambled& other) { return *this = static_cast<int>(other); }

 private:
  int* cell_;
};

class scrambling
    : public impel::iterator_adaptor<scrambling, int*, int, impel::device_system_tag, impel::use_default, scrambled> {
 public:
  using scrambling::iterator_adaptor::iterator_adaptor;

 private:
  friend class impel::iterator_core_access;
  IMPEL_HOST_DEVICE scrambled dereference() const { return scrambled(this->base()); }
};

struct behind_proxies : kinds::plain_ints {
  using argument = const int&;
  using indices = impel::device_vector<int>;

  class column {
   public:
    explicit column(const kinds::numbers& contents) : cells_(flipped(contents)) {}
    scrambling begin() { return scrambling(cells_.data().get()); }
    scrambling end() { return begin() + static_cast<std::ptrdiff_t>(cells_.size()); }
    kinds::numbers read() const { return flipped(impel::host_vector<int>(cells_)); }

   private:
    template <class Numbers>
    static kinds::numbers flipped(const Numbers& items) {
      return support::tabulated(items.size(), [&](std::size_t i) { return items[i] ^ mask; });
    }

    impel::device_vector<int> cells_;
  };
  using output = column;
};

}  // namespace

TEST_CASE("every algorithm reads and writes through a user's proxy") { kinds::check_tour<behind_proxies>(); }
