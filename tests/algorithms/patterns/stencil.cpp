// Stencils and tiles, against plain loops.
#include <impel/fill.hpp>
#include <impel/stencil.hpp>
#include <impel/tiles.hpp>

#include <array>

#include "support/examples.hpp"
#include "support/sizes.hpp"

namespace {

using namespace support;
using shape = std::array<int, 3>;

constexpr int outside = -5;

struct tap {
  int weight, dz, dy, dx;
};

/// Two corners, the centre and one more neighbour.
IMPEL_HOST_DEVICE tap tap_of(int k, int r) {
  const tap all[] = {{1, -r, -r, -r}, {3, r, -r, r}, {7, 0, 0, 0}, {11, -r / 2, r, r / 2}};
  return all[k];
}

template <int N>
struct probe {
  int r;

  IMPEL_HOST_DEVICE int operator()(impel::window<int, N> window) const {
    int sum = 1'000 * static_cast<int>(window.position(N - 1));
    for (int k = 0; k < 4; ++k) {
      const tap each = tap_of(k, r);
      if constexpr (N == 1) sum += each.weight * window(each.dx);
      if constexpr (N == 2) sum += each.weight * window(each.dy, each.dx);
      if constexpr (N == 3) sum += each.weight * window(each.dz, each.dy, each.dx);
    }
    return sum;
  }
};

/// Rules 0 to 3 are clamp, wrap, mirror and constant.
int beyond(int rule, int p, int n) {
  if (rule == 0) return std::clamp(p, 0, n - 1);
  if (rule == 1) return (p % n + n) % n;
  while (rule == 2 && (p < 0 || p >= n)) p = p < 0 ? -1 - p : 2 * n - 1 - p;
  return p >= 0 && p < n ? p : -1;
}

template <int N>
impel::grid<int, N> grid_over(device_numbers& memory, const shape& size, int pitch) {
  if constexpr (N == 1)
    return {memory.data(), size[2]};
  else if constexpr (N == 2)
    return impel::grid(memory.data(), size[1], size[2]).with_pitch(pitch);
  else
    return impel::grid(memory.data(), size[0], size[1], size[2]).with_pitch(pitch);
}

template <int N>
void check_stencil(const shape& size, int radius) {
  generator random(static_cast<std::uint64_t>(size[2] + radius));
  const int pitch = size[2] + 3;
  const int elements = size[0] * size[1] * pitch;
  const auto volume = static_cast<std::size_t>(elements);
  const numbers in = tabulated(volume, [&](std::size_t /*i*/) { return static_cast<int>(random.below(10'000)); });
  device_numbers device_in = in;
  for (int rule = 0; rule < 4; ++rule) {
    INFO(size[0], " x ", size[1], " x ", size[2], ", radius ", radius, ", rule ", rule);
    device_numbers device_out(volume, -1);
    const auto run = [&](auto boundary) {
      impel::stencil(grid_over<N>(device_in, size, pitch), grid_over<N>(device_out, size, pitch), radius, boundary,
                     probe<N>{radius});
    };
    rule < 3 ? run(std::array{impel::boundary::clamp, impel::boundary::wrap, impel::boundary::mirror}[rule])
             : run(impel::boundary::constant(outside));
    REQUIRE_SAME(device_out, tabulated(volume, [&](std::size_t i) {
                   const shape at = {static_cast<int>(i) / pitch / size[1], static_cast<int>(i) / pitch % size[1],
                                     static_cast<int>(i) % pitch};
                   if (at[2] >= size[2]) return -1;
                   int sum = 1'000 * at[2];
                   for (int k = 0; k < 4; ++k) {
                     const auto [weight, dz, dy, dx] = tap_of(k, radius);
                     const int z = N > 2 ? beyond(rule, at[0] + dz, size[0]) : 0;
                     const int y = N > 1 ? beyond(rule, at[1] + dy, size[1]) : 0;
                     const int x = beyond(rule, at[2] + dx, size[2]);
                     sum += weight * (z < 0 || y < 0 || x < 0 ? outside : in[(z * size[1] + y) * pitch + x]);
                   }
                   return sum;
                 }));
  }
}

struct label_tile {
  IMPEL_HOST_DEVICE void operator()(impel::team team, impel::tile<int, 2> part) const {
    impel::fill(team, part.begin(), part.end(), static_cast<int>(part.number()));
    team.single([&] { part(part.extent(0) - 1, 0) = static_cast<int>(-1'000 * part.origin(0) - part.origin(1)); });
  }
};

}  // namespace

TEST_SUITE_BEGIN("stencil");

TEST_CASE("stencils of every dimension, boundary and width of halo") {
  for (const int radius : {0, 2, 4'000}) check_stencil<1>({1, 1, radius < 10 ? 17'000 : 700}, radius);
  for (const int radius : {1, 13, 45}) check_stencil<2>({1, radius < 10 ? 70 : 40, radius < 10 ? 1'100 : 131}, radius);
  for (const int radius : {0, 4, 5}) check_stencil<2>({1, 100, 388}, radius);
  check_stencil<2>({1, 1, 2}, 5);
  for (const int radius : {1, 9}) check_stencil<3>({radius < 5 ? 35 : 6, 17, 37}, radius);
}

TEST_CASE("a stencil refuses grids that differ or overlap, but takes the halves of one image") {
  device_numbers memory(200, 1);
  const auto blur = [&](impel::grid<int, 2> in, impel::grid<int, 2> out) {
    impel::stencil(in, out, 0, impel::boundary::clamp, probe<2>{0});
  };
  const auto left = impel::grid(memory.data(), 10, 10).with_pitch(20);
  CHECK_THROWS_WITH(blur(left, {memory.data() + 100, 10, 9}),
                    "impel::stencil: the input is 10 x 10, but the output is 10 x 9");
  CHECK_THROWS_WITH(blur(left, impel::grid(memory.data() + 9, 10, 10).with_pitch(20)),
                    "impel::stencil: the input and the output overlap");
  CHECK_THROWS_AS(left.with_pitch(9), std::invalid_argument);
  CHECK_THROWS_AS(impel::grid(memory.data(), 3, -1), std::invalid_argument);
  blur(left, impel::grid(memory.data() + 10, 10, 10).with_pitch(20));
  CHECK(memory[199] == 9'022);
}

TEST_CASE("tiles cover a grid, with partial tiles at its edges") {
  constexpr int rows = 70;
  constexpr int columns = 101;
  for (const auto& sides : {std::pair{3, 4}, {16, 33}, {64, 500}}) {
    const int down = sides.first;
    const int across = sides.second;
    const int tiles_across = (columns + across - 1) / across;
    device_numbers memory(rows * columns);
    const impel::grid image(memory.data(), rows, columns);
    if (down > 3) impel::for_each_tile(image, {down, across}, label_tile());
    if (down == 3) impel::for_each_tile(image, {down, across}, label_tile(), impel::team_per_warp);

    numbers sums(static_cast<std::size_t>(tiles_across * ((rows + down - 1) / down)), 5);
    REQUIRE_SAME(memory, tabulated(rows * columns, [&](std::size_t i) {
                   const int y = static_cast<int>(i) / columns;
                   const int x = static_cast<int>(i) % columns;
                   const int number = y / down * tiles_across + x / across;
                   const bool is_marked = x % across == 0 && (y % down == down - 1 || y == rows - 1);
                   const int label = is_marked ? -1'000 * (y - y % down) - x : number;
                   sums[number] += label;
                   return label;
                 }));
    device_numbers device_sums(sums.size());
    CHECK(impel::reduce_tiles(image, {down, across}, device_sums.begin(), 5) == device_sums.end());
    REQUIRE_SAME(device_sums, sums);
  }
}

TEST_SUITE_END;
