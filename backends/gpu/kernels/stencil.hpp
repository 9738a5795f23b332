// stencil computes each point of a grid of 1, 2 or 3 dimensions from its neighbours.
//
// Each block loads one tile and its halo into shared memory, resolving the grid's boundary as it does so, and computes
// the tile from there. Full interior tiles of a 2D grid take a faster path, in which all sizes are constants.
#pragma once

#include "../../base/box.hpp"
#include "../block/words.hpp"
#include "../runtime/call.hpp"
#include "../tuning/tuning.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

/// Writes f(pointer to the centre, row pitch, plane pitch, position) at each position.
template <int Dimensions, class T, class U, class F>
struct stencil_kernel {
  using table = tuning::stencil;
  static constexpr int threads = table::threads;
  static constexpr int resident_blocks = table::resident_blocks;
  static constexpr int capacity = detail::max(table::shared_bytes / int{sizeof(T)}, 1);
  static constexpr int row_threads = Dimensions == 1 ? threads : table::row_threads;
  static constexpr int batch = table::loads(sizeof(T), Dimensions);

  static constexpr bool has_interior_path = Dimensions == 2 && sizeof(T) <= 4;
  static constexpr int interior_rows = table::tile_2d[0];
  static constexpr int interior_columns = table::tile_2d[1];
  static constexpr int interior_halo = table::max_interior_halo;
  static_assert(!has_interior_path || batch * row_threads >= interior_columns + 2 * interior_halo);

  template <int Width>
  struct storage {
    slot<T> staged[capacity];
  };

  unbounded_box<T> in;
  box<U> out;
  tiling tiles;
  unsigned tiles_x;
  unsigned tiles_y;
  F f;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    // Locate the tile.
    const auto block = static_cast<unsigned>(group.block());
    const triple origin = tiles.origin({block / tiles_x / tiles_y, block / tiles_x % tiles_y, block % tiles_x});
    const shape own(tiles.size_at(origin));
    const shape padded(in.padded(tiles.size_at(origin)));
    if constexpr (has_interior_path) {
      if (is_interior(origin, own)) return compute_interior(group, origin, padded, shared.staged);
    }

    // Load it with its halo.
    stage(group, origin, padded, shared.staged);
    group.sync();

    // Compute its points.
    const shape halo(in.halo);
    IMPEL_NO_UNROLL
    for (int row = group.rank() / row_threads; row < own.z * own.y; row += threads / row_threads) {
      const int z = own.plane_of(row);
      const int y = row - z * own.y;
      const T* const centres =
          __builtin_addressof(shared.staged[((z + halo.z) * padded.y + y + halo.y) * padded.x + halo.x].value);
      U* const results = out.at(origin + triple{z, y, 0});
      for (int x = group.rank() % row_threads; x < own.x; x += row_threads) {
        results[x] = f(centres + x, padded.x, padded.y * padded.x, origin + triple{z, y, x});
      }
    }
  }

  /// The largest tile that fits with its halo, or an empty one if a tile would be nearly all halo.
  static triple tile_for(const unbounded_box<T>& in) {
    const triple wanted = Dimensions == 1   ? triple{1, 1, table::tile_1d}
                          : Dimensions == 2 ? triple{1, interior_rows, interior_columns}
                                            : triple{table::tile_3d[0], table::tile_3d[1], table::tile_3d[2]};
    triple tile = tiling{in.inside.size, wanted}.size_at({});
    while (in.padded(tile).volume() > capacity) {
      if (tile.volume() <= table::min_tile) return {};
      index& longest = tile.x > 4 * detail::max(tile.y, tile.z) ? tile.x : tile.z >= tile.y ? tile.z : tile.y;
      longest = detail::divide_up(longest, 2);
    }
    return tile;
  }

 private:
  /// A size within a tile, for which 32 bits are enough.
  struct shape {
    int z, y, x;

    IMPEL_KERNEL_CODE explicit shape(const triple& size)
        : z(static_cast<int>(size.z)), y(static_cast<int>(size.y)), x(static_cast<int>(size.x)) {}
    IMPEL_KERNEL_CODE int plane_of(int row) const { return Dimensions == 3 ? row / y : 0; }
  };

  /// Whether the tile is full, and has a narrow halo that lies inside the grid.
  IMPEL_KERNEL_CODE bool is_interior(const triple& origin, const shape& own) const {
    const auto has_halo = [](index first, index size, index halo, index end) {
      return halo <= interior_halo && first >= halo && first + size + halo <= end;
    };
    return own.y == interior_rows && own.x == interior_columns && has_halo(origin.y, own.y, in.halo.y, out.size.y) &&
           has_halo(origin.x, own.x, in.halo.x, out.size.x);
  }

  /// With no boundary to resolve, all of a thread's loads are in flight at once. With a constant pitch, the compiler
  /// sees that the windows of a thread's rows overlap, and reads each neighbour once.
  template <class Group>
  IMPEL_KERNEL_CODE void compute_interior(const Group& group, const triple& origin, const shape& padded,
                                          slot<T>* staged) const {
    constexpr int pitch = interior_columns + 2 * interior_halo;
    constexpr int rows_per_step = threads / row_threads;
    constexpr int loaded_rows = detail::divide_up(interior_rows + 2 * interior_halo, rows_per_step);
    constexpr int own_rows = interior_rows / rows_per_step;
    const shape halo(in.halo);
    const int x = group.rank() % row_threads;
    const int y = group.rank() / row_threads;

    // Load the tile and its halo.
    const T* const corner = in.inside.at(origin + triple{0, y - halo.y, x - halo.x});
    slot<T> items[loaded_rows][batch];
    const auto for_each_item = [&](const auto& visit) {
      IMPEL_UNROLL
      for (int row = 0; row < loaded_rows; ++row) {
        IMPEL_UNROLL
        for (int k = 0; k < batch; ++k) {
          const bool has_row = row < own_rows || y + row * rows_per_step < padded.y;
          const bool has_column = k < interior_columns / row_threads || x + k * row_threads < padded.x;
          if (has_row && has_column) visit(items[row][k], row * rows_per_step, k * row_threads);
        }
      }
    };
    IMPEL_UNROLL
    for (auto& row : items) gpu::zero_fill(row);
    for_each_item([&](slot<T>& item, int dy, int dx) { item.put(corner[dy * in.inside.row_pitch + dx]); });
    for_each_item([&](slot<T>& item, int dy, int dx) { staged[(y + dy) * pitch + x + dx].put(item.value); });
    group.sync();

    // Each thread computes a few consecutive rows of each of its columns.
    IMPEL_NO_UNROLL
    for (int column = x; column < interior_columns; column += row_threads) {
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
    for (int first = group.rank() % row_threads; first < padded.x; first += batch * row_threads) {
      index columns[batch];
      IMPEL_UNROLL
      for (int k = 0; k < batch; ++k) {
        columns[k] =
            first + k * row_threads < padded.x ? in.column(origin.x - in.halo.x + first + k * row_threads) : -1;
      }
      IMPEL_NO_UNROLL
      for (int row = group.rank() / row_threads; row < padded.z * padded.y; row += threads / row_threads) {
        const int z = padded.plane_of(row);
        const T* const source = in.row(origin.z - in.halo.z + z, origin.y - in.halo.y + (row - z * padded.y));
        slot<T> items[batch];
        IMPEL_UNROLL
        for (int k = 0; k < batch; ++k) items[k].put(in.element(source, columns[k]));
        IMPEL_UNROLL
        for (int k = 0; k < batch; ++k) {
          if (first + k * row_threads < padded.x) staged[row * padded.x + first + k * row_threads].put(items[k].value);
        }
      }
    }
  }
};

/// Returns false, and does nothing, if the halo is too wide for shared memory.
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
