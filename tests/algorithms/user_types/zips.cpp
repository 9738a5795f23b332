// Rows that lie in several columns, one of them backwards, and are swapped and assigned through tuples of references.
#include "all_algorithms.hpp"

namespace {

struct zipped_rows {
  using value = impel::tuple<int, short, double>;
  using argument = const value&;
  using indices = impel::device_vector<int>;

  IMPEL_HOST_DEVICE static value make(int number) { return {number, static_cast<short>(number % 1001), number * 0.5}; }

  /// -1 for a row whose fields have come apart.
  IMPEL_HOST_DEVICE static int number_of(const value& row) {
    return row == make(impel::get<0>(row)) ? impel::get<0>(row) : -1;
  }

  class column {
   public:
    explicit column(const user_types::numbers& contents)
        : whole_(contents.size()), rest_(contents.size()), half_(contents.size()) {
      const auto rows = support::tabulated(contents.size(), [&](std::size_t i) { return make(contents[i]); });
      impel::copy(rows.begin(), rows.end(), begin());
    }

    using iterator =
        impel::zip_iterator<impel::tuple<impel::device_vector<int>::iterator,
                                         impel::device_vector<short>::reverse_iterator, impel::device_ptr<double>>>;

    iterator begin() { return impel::make_zip_iterator(whole_.begin(), rest_.rbegin(), half_.data()); }
    iterator end() { return begin() + static_cast<std::ptrdiff_t>(whole_.size()); }

    user_types::numbers read() {
      const impel::host_vector<value> rows(begin(), end());
      return support::tabulated(rows.size(), [&](std::size_t i) { return number_of(rows[i]); });
    }

   private:
    impel::device_vector<int> whole_;
    impel::device_vector<short> rest_;
    impel::device_vector<double> half_;
  };
  using output = column;
};

}  // namespace

TEST_CASE("every algorithm keeps the rows of a zip whole") { user_types::check_all_algorithms<zipped_rows>(); }
