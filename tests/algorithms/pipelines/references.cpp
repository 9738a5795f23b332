// A result that points into its argument points into the user's range, whatever stages lie between the two.
#include <impel/ranges/bin_terminals.hpp>
#include <impel/ranges/copy.hpp>
#include <impel/ranges/multi_reduce.hpp>
#include <impel/ranges/reduce.hpp>
#include <impel/ranges/scan.hpp>
#include <impel/ranges/transform.hpp>
#include <impel/views.hpp>

#include <iterator>
#include <list>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "support/compare.hpp"
#include "support/values.hpp"

namespace ranges = impel::ranges;
namespace views = impel::views;
using numbers = std::vector<int>;

namespace {

constexpr int row_count = 9000;

struct part {
  int values[3];
};

struct row {
  int id;
  part inner;
};

/// Keeps the address of what it is made from, as a string_view does.
struct view {
  const void* address = nullptr;

  view() = default;
  IMPEL_HOST_DEVICE view(const row& viewed) : address(&viewed) {}   // NOLINT(google-explicit-constructor)
  IMPEL_HOST_DEVICE view(const part& viewed) : address(&viewed) {}  // NOLINT(google-explicit-constructor)
};

struct to_view {
  template <class T>
  IMPEL_HOST_DEVICE view operator()(const T& element) const {
    return view(element);
  }
};

struct view_of_second {
  template <class First>
  IMPEL_HOST_DEVICE view operator()(const First& /*first*/, const row& second) const {
    return view(second);
  }
};

struct view_in_tuple {
  template <class Tuple>
  IMPEL_HOST_DEVICE const row* operator()(const Tuple& both) const {
    return &impel::get<1>(both);
  }
};

struct part_of_second {
  IMPEL_HOST_DEVICE const part& operator()(std::ptrdiff_t /*number*/, const row& second) const { return second.inner; }
};

struct is_even {
  IMPEL_HOST_DEVICE bool operator()(int number) const { return number % 2 == 0; }
  IMPEL_HOST_DEVICE bool operator()(const row& element) const { return element.id % 2 == 0; }
  IMPEL_HOST_DEVICE bool operator()(const part& element) const { return element.values[0] % 2 == 0; }
  IMPEL_HOST_DEVICE bool operator()(std::ptrdiff_t /*number*/, const row& element) const { return element.id % 2 == 0; }
};

struct is_set {
  IMPEL_HOST_DEVICE bool operator()(view any) const { return any.address != nullptr; }
};

struct same_pair {
  IMPEL_HOST_DEVICE bool operator()(const row& a, const row& b) const { return a.id / 2 == b.id / 2; }
};

struct once_if_even {
  IMPEL_HOST_DEVICE int operator()(const row& element) const { return 1 - element.id % 2; }
};

struct part_of {
  IMPEL_HOST_DEVICE const part& operator()(const row& element, std::ptrdiff_t /*k*/) const { return element.inner; }
};

struct later {
  IMPEL_HOST_DEVICE view operator()(view /*earlier*/, view last) const { return last; }
};

struct note_address {
  view* places;
  IMPEL_HOST_DEVICE void operator()(const row& element) const { places[element.id / 2] = view(element); }
};

/// A result of a class type, which could hold a pointer but does not.
struct wide_id {
  double id;
};

struct widen {
  IMPEL_HOST_DEVICE wide_id operator()(const part& element) const { return {static_cast<double>(element.values[0])}; }
};

struct same_id {
  IMPEL_HOST_DEVICE bool operator()(const wide_id& a, const wide_id& b) const { return a.id == b.id; }
};

struct next_id {
  IMPEL_HOST_DEVICE wide_id operator()(const wide_id& x) const { return {x.id + 1}; }
};

struct make_row {
  IMPEL_HOST_DEVICE row operator()(int id) const { return {id, {{id, 0, 0}}}; }
};

struct id_address {
  IMPEL_HOST_DEVICE view operator()(const int& id) const { return view(reinterpret_cast<const row&>(id)); }
};

struct view_of_key {
  IMPEL_HOST_DEVICE view operator()(const row& key, int /*total*/) const { return view(key); }
};

struct view_of_number {
  IMPEL_HOST_DEVICE view operator()(const int& id, int /*other*/) const { return id_address()(id); }
};

struct row_at {
  const row* rows;
  IMPEL_HOST_DEVICE const row& operator()(int position) const { return rows[position]; }
};

struct table {
  impel::device_vector<row> rows =
      views::iota(0, row_count) | views::transform(make_row()) | ranges::to<impel::device_vector>();

  /// The row into which a view points.
  int position(view viewed) const {
    const auto bytes = reinterpret_cast<std::uintptr_t>(viewed.address) -
                       reinterpret_cast<std::uintptr_t>(impel::raw_pointer_cast(rows.data()));
    return static_cast<int>(std::min<std::uintptr_t>(bytes / sizeof(row), row_count));
  }

  template <class View>
  numbers positions(const View& pointers) const {
    const auto stored = ranges::to<std::vector>(pointers);
    return support::tabulated(stored.size(), [&](std::size_t i) { return position(as_view(stored[i])); });
  }

  static view as_view(view same) { return same; }
  static view as_view(const row* pointer) {
    view made;
    made.address = pointer;
    return made;
  }
};

numbers sequence(int first, int step, int count) {
  return support::tabulated(count, [&](std::size_t i) { return first + step * static_cast<int>(i); });
}

numbers even_rows() { return sequence(0, 2, row_count / 2); }

}  // namespace

TEST_SUITE_BEGIN("references");

TEST_CASE_FIXTURE(table, "a transform after stages that choose elements") {
  const auto even = rows | views::filter(is_even());
  const auto viewed = views::transform(to_view());
  CHECK(positions(even | viewed) == even_rows());
  CHECK(positions(even | views::transform(impel::identity<>()) | viewed) == even_rows());
  CHECK(positions(rows | views::transform(impel::identity<>()) | viewed) == sequence(0, 1, row_count));
  CHECK(positions(rows | viewed | views::filter(is_set())) == sequence(0, 1, row_count));
  CHECK(positions(even | views::drop(5) | views::stride(3) | views::take(1000) | viewed) == sequence(10, 6, 1000));
  CHECK(positions(rows | views::unique(same_pair()) | viewed) == even_rows());
  CHECK(positions(views::iota(0, row_count) | views::filter(is_even()) | views::gather(rows) | viewed) == even_rows());

  impel::device_vector<row> copies(row_count / 2);
  CHECK(positions(even | views::tee(copies) | viewed) == even_rows());
  CHECK(row(copies.back()).id == row_count - 2);
}

TEST_CASE_FIXTURE(table, "the fields of a tuple") {
  const auto even = rows | views::filter(is_even());
  const auto second = views::transform(view_of_second());
  CHECK(positions(rows | views::enumerate | second) == sequence(0, 1, row_count));
  CHECK(positions(rows | views::adjacent<2> | views::transform(view_in_tuple())) == sequence(1, 1, row_count - 1));
  CHECK(positions(rows | views::enumerate | views::filter(is_even()) | second) == even_rows());
  CHECK(positions(even | views::enumerate | views::transform(view_in_tuple())) == even_rows());
  const auto picked = views::transform(impel::placeholders::_2) | views::transform(to_view());
  CHECK(positions(rows | views::enumerate | picked) == sequence(0, 1, row_count));
  CHECK(positions(even | views::enumerate | picked) == even_rows());
  CHECK(positions(even | views::adjacent<2> | second) == sequence(2, 2, row_count / 2 - 1));
}

TEST_CASE_FIXTURE(table, "a reference that a stage returns") {
  const auto even = views::filter(is_even());
  const auto viewed = views::transform(to_view());
  CHECK(positions(rows | even | views::transform(&row::inner) | viewed) == even_rows());
  CHECK(positions(rows | views::transform(&row::inner) | even | viewed) == even_rows());
  CHECK(positions(rows | views::enumerate | views::transform(part_of_second()) | viewed) == sequence(0, 1, row_count));
  CHECK(positions(rows | views::enumerate | views::transform(part_of_second()) | even | viewed) == even_rows());
  CHECK(positions(rows | views::expand(once_if_even(), part_of()) | viewed) == even_rows());
}

TEST_CASE_FIXTURE(table, "a member that is a number, and the key of a run") {
  const auto ids = views::transform(&row::id) | views::transform(id_address());
  CHECK(positions(rows | ids) == sequence(0, 1, row_count));
  CHECK(positions(rows | views::filter(is_even()) | ids) == even_rows());
  const auto numbered = rows | views::transform(&row::id) | views::enumerate;
  const auto picked = views::transform(impel::placeholders::_2) | views::transform(id_address());
  CHECK(positions(numbered | picked) == sequence(0, 1, row_count));
  CHECK(positions(numbered | views::filter(impel::placeholders::_1 % 2 == 0) | picked) == even_rows());
  CHECK(impel::get<0>(ranges::multi_reduce(rows, ranges::reduction(0, impel::maximum<>(), &row::id))) == row_count - 1);

  const auto runs = views::zip(rows, views::iota(0, row_count)) | views::reduce_by_key(impel::plus<>(), same_pair());
  CHECK(positions(runs | views::transform(view_of_key())) == even_rows());
  const auto ones = views::zip(rows | views::transform(&row::id), views::iota(0, row_count)) | views::reduce_by_key();
  CHECK(positions(ones | views::transform(view_of_number())) == sequence(0, 1, row_count));
}

TEST_CASE_FIXTURE(table, "a range algorithm's projection, or a reference that its functor returns") {
  const numbers all = sequence(0, 1, row_count);
  impel::device_vector<view> stored(row_count);
  const auto taken = [&] { return positions(std::exchange(stored, impel::device_vector<view>(row_count))); };
  const auto ids = views::iota(0, row_count);

  ranges::transform(rows, stored, id_address(), &row::id);
  CHECK(taken() == all);
  ranges::transform(rows, ids, stored, view_of_number(), &row::id);
  CHECK(taken() == all);
  ranges::transform(rows, stored, &row::inner);
  CHECK(taken() == all);
  ranges::transform(rows, ids, stored, part_of());
  CHECK(taken() == all);
  ranges::transform_inclusive_scan(rows, stored, &row::inner, view(), later());
  CHECK(taken() == all);

  CHECK(position(ranges::reduce(rows, view(), later(), &row::inner)) == row_count - 1);
  CHECK(position(ranges::transform_reduce(rows, impel::identity<>(), view(), later())) == row_count - 1);
  CHECK(position(ranges::transform_reduce(ids, row_at{rows.data().get()}, view(), later())) == row_count - 1);
}

TEST_CASE("lambdas, which nvcc's two passes see as different types") {
  const table all;
  const int step = all.rows.empty() ? 1 : 2;  // not a constant, so that it is captured
  const auto even = all.rows | views::filter([step] IMPEL_HOST_DEVICE(row element) { return element.id % step == 0; });
  const auto near = [step] IMPEL_HOST_DEVICE(const row& element) { return &element + (step - 2); };
  CHECK(all.positions(even | views::transform(near)) == even_rows());
  const auto second = [] IMPEL_HOST_DEVICE(std::ptrdiff_t /*number*/, const row& element) { return &element; };
  CHECK(all.positions(all.rows | views::enumerate | views::transform(second)) == sequence(0, 1, row_count));
}

TEST_CASE("a member of a temporary is copied") {
  const auto last_id = [](const auto& made) {
    const auto parts = made | views::transform(&row::inner) | views::filter(is_even()) | views::drop(1);
    return ranges::to<std::vector>(parts | views::transform(widen())).back().id;
  };
  const auto ids = views::iota(0, row_count);
  CHECK(last_id(ids | views::transform(make_row())) == row_count - 2);
  CHECK(last_id(ids | views::filter(is_even()) | views::transform(make_row())) == row_count - 2);
}

TEST_CASE_FIXTURE(table, "a conversion in a scan or a terminal, and for_each") {
  const auto even = rows | views::filter(is_even());
  impel::device_vector<view> stored(row_count / 2);
  ranges::copy(even, stored);
  CHECK(positions(stored) == even_rows());
  impel::device_vector<view> teed(row_count / 2);
  CHECK(ranges::count(even | views::tee(teed)) == row_count / 2);
  CHECK(positions(teed) == even_rows());
  CHECK(positions(ranges::to<impel::device_vector<view>>(even)) == even_rows());
  CHECK(positions(even | views::inclusive_scan(view(), later())) == even_rows());
  CHECK(position(ranges::reduce(even, view(), later())) == row_count - 2);
  CHECK(position(impel::get<0>(ranges::multi_reduce(rows, ranges::reduction(view(), later(), to_view())))) ==
        row_count - 1);

  impel::device_vector<view> slot(1);
  ranges::scatter_reduce(views::zip(views::iota(0, 1), rows), slot, later());
  CHECK(positions(slot) == numbers{0});

  impel::device_vector<view> noted(row_count / 2);
  ranges::for_each(even | views::take(row_count), note_address{noted.data().get()});
  CHECK(positions(noted) == even_rows());
}

TEST_CASE("a copy over its own input, whose stages read neighbours through their addresses") {
  constexpr int n = 300'000;
  impel::device_vector<wide_id> ids =
      support::tabulated(n, [](std::size_t i) { return wide_id{static_cast<double>(i)}; });
  CHECK(ranges::copy(ids | views::unique(same_id()) | views::transform(next_id()), ids).out == ids.end());
  CHECK(wide_id(ids.back()).id == n);
}

#ifndef __NVCC__  // std::string is host-only
TEST_CASE("string_views of strings") {
  const auto words = support::tabulated(5000, [](std::size_t i) { return std::to_string(i); });
  const auto long_words = words | views::filter([](const std::string& word) { return word.size() == 4; });
  CHECK(ranges::to<std::vector<std::string_view>>(long_words).back().data() == words.back().data());

  std::list<std::string_view> inserted;
  ranges::copy(long_words, std::back_inserter(inserted));
  CHECK(inserted.back().data() == words.back().data());

  const auto second = [](std::ptrdiff_t /*i*/, const std::string& word) { return std::string_view(word); };
  CHECK((words | views::enumerate | views::transform(second)).begin()[7].data() == words[7].data());
}

TEST_CASE("a view of a string that a functor or a member pointer refers to") {
  struct named {
    std::string name;
  };
  std::vector<named> all(3, {std::string(40, 'x')});
  const std::vector<const named*> pointers = {&all[0], &all[2]};
  const auto last = [](std::string_view /*earlier*/, std::string_view name) { return name; };
  const auto name_of = [](named& one) -> std::string& { return one.name; };
  CHECK(ranges::transform_reduce(pointers, &named::name, std::string_view(), last).data() == all[2].name.data());
  CHECK(ranges::transform_reduce(all, name_of, std::string_view(), last).data() == all[2].name.data());

  const auto owners = views::iota(0, 3) | views::transform([&](int i) { return std::make_shared<named>(all[i]); });
  std::vector<std::string> names(3);
  ranges::transform(impel::seq, owners, names, impel::identity<>(), &named::name);
  CHECK(names[2] == all[2].name);

  names[0] = "first";
  ranges::copy(names, names | views::reverse);
  CHECK(names[2] == "first");
}

TEST_CASE("scans of no strings") {
  const std::vector<std::string> none;
  CHECK(ranges::to<std::vector>(none | views::inclusive_scan(impel::maximum<>())).empty());
  CHECK(ranges::count(views::exclusive_scan(none, std::string("x"), impel::maximum<>())) == 0);
}

TEST_CASE("a functor that takes `auto&` gets an element that it may change") {
  std::vector<row> rows(3);
  const auto pointers = rows | views::transform([](auto& element) { return &element; });
  ranges::for_each(pointers | views::filter([&](const row* p) { return p != rows.data(); }), [](row* p) { p->id = 1; });
  CHECK(ranges::to<std::vector>(pointers | views::transform(&row::id)) == numbers{0, 1, 1});
}

TEST_CASE("elements that can only be moved") {
  std::vector<std::unique_ptr<int>> owners(100);
  owners[42] = std::make_unique<int>(7);
  const auto present = owners | views::filter([](const auto& owner) { return owner != nullptr; });
  CHECK(ranges::to<std::vector>(present | views::transform([](const auto& owner) { return *owner; })) == numbers{7});
}
#endif
