// A stencil with cache blocking. A block reads the input in place, unless its halo crosses an edge of the grid. Then
// the block and its halo are first copied to a buffer, with the boundary condition applied.
#pragma once

#include "../../base/box.hpp"
#include "../runtime/worker_pool.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

/// The block at `origin` with its halo, as a box whose first element is the halo's corner.
template <class T>
box<const T> with_halo(const unbounded_box<T>& in, const triple& origin, const triple& size, slot<T>* buffer) {
  const triple corner{origin.z - in.halo.z, origin.y - in.halo.y, origin.x - in.halo.x};
  const triple padded = in.padded(size);
  const triple end = corner + padded;
  const triple& whole = in.inside.size;
  if (corner.z >= 0 && corner.y >= 0 && corner.x >= 0 && end.z <= whole.z && end.y <= whole.y && end.x <= whole.x) {
    return {in.inside.at(corner), padded, in.inside.row_pitch, in.inside.plane_pitch};
  }
  slot<T>* next = buffer;
  for (index z = corner.z; z < end.z; ++z) {
    for (index y = corner.y; y < end.y; ++y) {
      const T* const row = in.row(z, y);
      for (index x = corner.x; x < end.x; ++x) next++->put(in.element(row, in.column(x)));
    }
  }
  return detail::packed_box<const T>(&buffer->value, padded);
}

/// Chooses blocks that fit in the cache. In a small grid they shrink until each worker has several, since the cost of
/// the user's function is unknown. The x axis is divided last, because the loop over it vectorises.
inline tiling stencil_blocks(const triple& size, int workers) {
  using sizes = tuning::stencil;
  const triple wanted = size.z > 1   ? triple{sizes::block_3d[0], sizes::block_3d[1], sizes::block_3d[2]}
                        : size.y > 1 ? triple{1, sizes::block_2d[0], sizes::block_2d[1]}
                                     : triple{1, 1, sizes::block_1d};
  tiling blocks{size, tiling{size, wanted}.size_at({})};
  triple& tile = blocks.tile;
  while (workers > 1 && blocks.counts().volume() < sizes::min_blocks_per_worker * workers && tile.volume() > 1) {
    index& side = tile.z > tile.y ? tile.z : tile.y > 1 ? tile.y : tile.x;
    side = detail::divide_up(side, 2);
  }
  return blocks;
}

/// Writes f(pointer to the centre, row pitch, plane pitch, position) at each position of `out`.
template <class T, class U, class F>
void stencil(const worker_pool& pool, const unbounded_box<T>& in, const box<U>& out, const F& f) {
  const tiling blocks = cpu::stencil_blocks(out.size, pool.size());
  const worker_pool workers = pool.at_most(blocks.counts().volume());
  const index buffer_size = detail::round_up(in.padded(blocks.tile).volume(), 64);
  const scratch_array<slot<T>> copies(workers, workers.size() * buffer_size);

  const auto compute = [&](int worker, index block) {
    const F local = f;
    const triple origin = blocks.origin(blocks.counts().position(block));
    const triple size = blocks.size_at(origin);
    const box<const T> source = cpu::with_halo(in, origin, size, &copies[worker * buffer_size]);
    for (index z = 0; z < size.z; ++z) {
      for (index y = 0; y < size.y; ++y) {
        const T* const centres = source.at(in.halo + triple{z, y, 0});
        U* __restrict const results = out.at(origin + triple{z, y, 0});
        for (index x = 0; x < size.x; ++x) {
          results[x] = local(centres + x, source.row_pitch, source.plane_pitch, origin + triple{z, y, x});
        }
      }
    }
  };
  task_queues queues({0, blocks.counts().volume()}, workers.size());
  workers.run(queues.workers(), [&](int worker) { queues.drain(worker, [&](int block) { compute(worker, block); }); });
}

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
