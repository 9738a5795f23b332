// stencil: each block brings a tile and its halo into shared memory, and computes the tile from there.
#pragma once

#include "../../base/box.hpp"
#include "../block/words.hpp"
#include "../runtime/call.hpp"
#include "../tuning/tuning.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

/// Writes f(centre, row pitch, plane pitch, position).
template <int Dimensions, class T, class U, class F>
struct stencil_kernel {
  static constexpr int threads = 256;
  static constexpr int resident_blocks = 4;
  /// Holds 128 x 32 floats with a halo of 5 (H100).
  static constexpr int room = static_cast<int>(detail::max<std::size_t>((24 << 10) / sizeof(T), 1));
  /// Threads side by side in a row, and the columns that each of them loads at once: a full row with its halo.
  static constexpr int across = Dimensions == 1 ? threads : 32;
  static constexpr int batch = sizeof(T) > 8 ? 1 : Dimensions == 3 ? 2 : 5;

  /// Nearly all tiles of a large image are regular.
  static constexpr bool has_regular_tiles = Dimensions == 2 && sizeof(T) <= 4;
  static constexpr int regular_rows = 32;
  static constexpr int regular_columns = 128;
  static constexpr int regular_halo = 4;

  template <int Width>
  struct storage {
    slot<T> staged[room];
  };

  unbounded_box<T> in;
  box<U> out;
  tiling tiles;
  unsigned tiles_across;
  unsigned tiles_down;
  F f;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    const auto block = static_cast<unsigned>(group.block());
    const triple origin =
        tiles.origin({block / tiles_across / tiles_down, block / tiles_across % tiles_down, block % tiles_across});
    const shape own(tiles.size_at(origin));
    const shape padded(in.padded(tiles.size_at(origin)));
    if constexpr (has_regular_tiles) {
      if (is_regular(origin, own)) return run_regular(group, origin, padded, shared.staged);
    }
    stage(group, origin, padded, shared.staged);
    group.sync();

    const shape halo(in.halo);
    IMPEL_NO_UNROLL
    for (int row = group.rank() / across; row < own.z * own.y; row += threads / across) {
      const int z = own.plane_of(row);
      const int y = row - z * own.y;
      const T* const centres =
          __builtin_addressof(shared.staged[((z + halo.z) * padded.y + y + halo.y) * padded.x + halo.x].value);
      U* const results = out.at(origin + triple{z, y, 0});
      for (int x = group.rank() % across; x < own.x; x += across) {
        results[x] = f(centres + x, padded.x, padded.y * padded.x, origin + triple{z, y, x});
      }
    }
  }

  /// The largest tile that fits with its halo, or one of no elements if a tile would be nearly all halo.
  static triple tile_for(const unbounded_box<T>& in) {
    const triple wanted = Dimensions == 1   ? triple{1, 1, 4096}
                          : Dimensions == 2 ? triple{1, regular_rows, regular_columns}
                                            : triple{8, 8, 32};
    triple tile = tiling{in.inside.size, wanted}.size_at({});
    while (in.padded(tile).volume() > room) {
      if (tile.volume() <= 64) return {};
      index& longest = tile.x > 4 * detail::max(tile.y, tile.z) ? tile.x : tile.z >= tile.y ? tile.z : tile.y;
      longest = detail::divide_up(longest, 2);
    }
    return tile;
  }

 private:
  /// Within a tile, 32 bits do.
  struct shape {
    int z, y, x;

    IMPEL_KERNEL_CODE explicit shape(const triple& size)
        : z(static_cast<int>(size.z)), y(static_cast<int>(size.y)), x(static_cast<int>(size.x)) {}
    IMPEL_KERNEL_CODE int plane_of(int row) const { return Dimensions == 3 ? row / y : 0; }
  };

  /// Whole, with a narrow halo that lies inside the grid.
  IMPEL_KERNEL_CODE bool is_regular(const triple& origin, const shape& own) const {
    const auto has_halo = [](index first, index size, index halo, index end) {
      return halo <= regular_halo && first >= halo && first + size + halo <= end;
    };
    return own.y == regular_rows && own.x == regular_columns && has_halo(origin.y, own.y, in.halo.y, out.size.y) &&
           has_halo(origin.x, own.x, in.halo.x, out.size.x);
  }

  /// With no edges to resolve, all of a thread's loads are in flight at once. With a constant pitch, the compiler sees
  /// that the windows of a thread's rows overlap, and reads each neighbour once.
  template <class Group>
  IMPEL_KERNEL_CODE void run_regular(const Group& group, const triple& origin, const shape& padded,
                                     slot<T>* staged) const {
    constexpr int pitch = regular_columns + 2 * regular_halo;
    constexpr int down = threads / across;
    constexpr int loaded_rows = detail::divide_up(regular_rows + 2 * regular_halo, down);
    constexpr int own_rows = regular_rows / down;
    const shape halo(in.halo);
    const int x = group.rank() % across;
    const int y = group.rank() / across;

    const T* const corner = in.inside.at(origin + triple{0, y - halo.y, x - halo.x});
    slot<T> items[loaded_rows][batch];
    const auto for_each_item = [&](const auto& visit) {
      IMPEL_UNROLL
      for (int row = 0; row < loaded_rows; ++row) {
        IMPEL_UNROLL
        for (int k = 0; k < batch; ++k) {
          const bool has_row = row < own_rows || y + row * down < padded.y;
          const bool has_column = k < regular_columns / across || x + k * across < padded.x;
          if (has_row && has_column) visit(items[row][k], row * down, k * across);
        }
      }
    };
    IMPEL_UNROLL
    for (auto& row : items) gpu::zero_fill(row);
    for_each_item([&](slot<T>& item, int dy, int dx) { item.put(corner[dy * in.inside.row_pitch + dx]); });
    for_each_item([&](slot<T>& item, int dy, int dx) { staged[(y + dy) * pitch + x + dx].put(item.value); });
    group.sync();

    IMPEL_NO_UNROLL
    for (int column = x; column < regular_columns; column += across) {
      const T* const centre = __builtin_addressof(staged[(y * own_rows + halo.y) * pitch + column + halo.x].value);
      const triple position = origin + triple{0, y * own_rows, column};
      U* const result = out.at(position);
      IMPEL_UNROLL
      for (int row = 0; row < own_rows; ++row) {
        result[row * out.row_pitch] = f(centre + row * pitch, pitch, 0, position + triple{0, row, 0});
      }
    }
  }

  template <class Group>
  IMPEL_KERNEL_CODE void stage(const Group& group, const triple& origin, const shape& padded, slot<T>* staged) const {
    IMPEL_NO_UNROLL
    for (int first = group.rank() % across; first < padded.x; first += batch * across) {
      index columns[batch];
      IMPEL_UNROLL
      for (int k = 0; k < batch; ++k) {
        columns[k] = first + k * across < padded.x ? in.column(origin.x - in.halo.x + first + k * across) : -1;
      }
      IMPEL_NO_UNROLL
      for (int row = group.rank() / across; row < padded.z * padded.y; row += threads / across) {
        const int z = padded.plane_of(row);
        const T* const source = in.row(origin.z - in.halo.z + z, origin.y - in.halo.y + (row - z * padded.y));
        slot<T> items[batch];
        IMPEL_UNROLL
        for (int k = 0; k < batch; ++k) items[k].put(in.element(source, columns[k]));
        IMPEL_UNROLL
        for (int k = 0; k < batch; ++k) {
          if (first + k * across < padded.x) staged[row * padded.x + first + k * across].put(items[k].value);
        }
      }
    }
  }
};

/// False, with nothing done, if the halo is too wide for shared memory.
template <int Dimensions, class Vendor, class T, class U, class F>
bool stencil_on_chip(const call_options<Vendor>& options, const unbounded_box<T>& in, const box<U>& out, const F& f) {
  using kernel = stencil_kernel<Dimensions, T, U, F>;
  const tiling tiles{out.size, kernel::tile_for(in)};
  if (tiles.tile.volume() == 0 || tiles.counts().volume() > INT32_MAX) return false;
  const triple counts = tiles.counts();
  call<Vendor> call(options);
  call.launch(counts.volume(),
              kernel{in, out, tiles, static_cast<unsigned>(counts.x), static_cast<unsigned>(counts.y), f});
  call.finish();
  return true;
}

IMPEL_TUNED_NAMESPACE_END
