// Launches a fused pass: as a single pass if blocks may wait for each other and the host knows the length, and
// otherwise in chunks (schedule.hpp).
#pragma once

#include "kernel.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

/// Calls f(stage number, part) for each stage of a kernel that has a carry.
template <int S = 0, class Kernel, class F>
void for_each_carry([[maybe_unused]] Kernel& kernel, [[maybe_unused]] const F& f) {
  using pass = decltype(kernel.pass);
  if constexpr (S < pass::stage_count) {
    if constexpr (pass::has_carry(S)) f(std::integral_constant<int, S>{}, gpu::part_at<S>(kernel.parts));
    gpu::for_each_carry<S + 1>(kernel, f);
  }
}

template <class Vendor, class T, class F>
const index* find_first_segments(call<Vendor>& call, const expansion<T, F>& source, index tiles, index tile_size) {
  first_segments_kernel<T> kernel{source.segments, source.size, tile_size, nullptr};
  const index blocks = detail::divide_up<index>(tiles, kernel.tiles_per_block);
  call.take_scratch(
      [&](arena& memory) { kernel.first_segments = memory.take<index>(blocks * kernel.tiles_per_block); });
  call.launch(blocks, kernel);
  return kernel.first_segments;
}

template <class Vendor, class Kernel>
void launch_single_pass(call<Vendor>& call, Kernel& kernel, index tiles) {
  index words = 0;
  gpu::for_each_carry(kernel, [&](auto /*stage*/, auto& part) { words += part.look_back.words(tiles); });
  grid_state state = call.take_grid_state(1, words);
  gpu::for_each_carry(kernel, [&](auto /*stage*/, auto& part) {
    part.look_back.status = {state.status, state.epoch};
    state.status += part.look_back.words(tiles);
  });
  kernel.schedule.next_tile = state.counters;
  kernel.schedule.blocks = static_cast<std::uint32_t>(call.template blocks_for<Kernel>(tiles));
  if constexpr (is_expansion_v<decltype(kernel.pass.source)>) {
    if (kernel.pass.n != unknown_length && tiles > kernel.schedule.blocks) {
      kernel.first_segments = gpu::find_first_segments(call, kernel.pass.source, tiles, Kernel::shape::tile);
    }
  }
  call.launch(kernel.schedule.blocks, kernel);
}

/// `tiles` may be more than there are.
template <class Vendor, class Kernel>
void launch_in_chunks(call<Vendor>& call, Kernel& kernel, index tiles) {
  using table = tuning::pipeline;
  const index most_chunks = detail::min<index>(table::chunk_scan_threads * table::chunks_per_thread,
                                               table::chunks_per_multiprocessor * call.multiprocessors());
  const index chunks = detail::min(tiles, most_chunks);
  kernel.schedule.blocks = static_cast<std::uint32_t>(chunks);
  if (chunks > 1) {
    const int levels = kernel.schedule.log_chunk(tiles);
    call.take_scratch([&](arena& memory) {
      gpu::for_each_carry(kernel, [&](auto /*stage*/, auto& part) { part.chunks.lay_out(memory, chunks, levels); });
    });
    gpu::for_each_carry(kernel, [&](auto stage, auto& part) {
      kernel.schedule.last_stage = stage;
      call.launch(chunks, kernel);
      const auto carrying = kernel.template carrying_stage<decltype(stage)::value>();
      using scan_kernel = chunk_scan_kernel<std::remove_const_t<decltype(carrying)>>;
      call.launch(1, scan_kernel{carrying, part.chunks.of_chunk, static_cast<int>(chunks)});
    });
    kernel.schedule.last_stage = Kernel::last + 1;
  }
  call.launch(chunks, kernel);
}

template <class Vendor, class Pass>
void run_pass(call<Vendor>& call, const Pass& pass) {
  using shape = pass_shape<Pass>;
  pass_kernel<Pass> kernel{
      pass, gpu::is_vector_aligned<shape::items>(pass.source), {nullptr, 1, Pass::stage_count}, {}, nullptr};
  const bool has_length = pass.n != unknown_length;
  const index tiles = has_length ? shape::tiles(pass.n) : index{INT32_MAX};
  constexpr bool has_carries = Pass::carries_before(Pass::stage_count) > 0;
  if (tiles > 1 && (!has_carries || (has_length && call.is_single_pass(tuning::default_progress)))) {
    gpu::launch_single_pass(call, kernel, tiles);
  } else {
    gpu::launch_in_chunks(call, kernel, tiles);
  }
}

IMPEL_TUNED_NAMESPACE_END
