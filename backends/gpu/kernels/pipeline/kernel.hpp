// The kernel of a fused pass (base/pipeline/pass.hpp). A block keeps a tile in registers from the source to the end.
//
// Each thread has consecutive positions, with a bit for each that says whether its element is still there. Transforms
// and filters work on each item alone. A stage with a carry folds each thread's items, scans the carries over the block
// and the earlier tiles (block_scan.hpp), and then steps through the items (thread_scan.hpp).
//
// A store at the end of a pass is deferred: the block publishes its count, leaves the elements in shared memory, and
// writes them during its next tile. By then the earlier tiles have published theirs, so that look-back seldom waits.
// If the pass has a scan, those writes also fill the time in which the scan would wait.
//
// A block waits only for tiles before its current one, and every ticket before that belongs to a running block which
// reaches its tile without waiting for a later one. So nothing deadlocks. In the shared buffer, the barrier at the top
// of the loop separates a `pack` from its writes, and the next `count`, or a barrier after `write_deferred`, frees it
// again.
#pragma once

#include "load.hpp"
#include "outputs.hpp"
#include "thread_scan.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

/// The part of a kernel that belongs to a stage that needs none.
struct no_stage_part {
  template <int Warps>
  using storage = no_storage;

  template <class Group>
  IMPEL_KERNEL_CODE void start(const Group& /*group*/, no_storage& /*shared*/) const {}
};

template <class Pass, int S, stage_kind = Pass::facts(S).kind, class Stage = typename Pass::template stage_t<S>>
struct stage_part : type_identity<no_stage_part> {};
template <class Pass, int S, class Stage>
struct stage_part<Pass, S, stage_kind::scan, Stage>
    : std::conditional<Stage::is_order_free, unordered_block_scan<Stage>, ordered_block_scan<Stage>> {};
template <class Pass, int S, class Stage>
struct stage_part<Pass, S, stage_kind::store, Stage> : type_identity<tile_store<Stage, Pass::is_dense(S)>> {};
template <class Pass, int S, class Stage>
struct stage_part<Pass, S, stage_kind::histogram, Stage> : type_identity<tile_histogram> {};

/// Member S of a `bundle`, for writing.
template <std::size_t S, class Part>
IMPEL_INLINE Part& part_at(member<S, Part>& bundled) {
  return bundled.view;
}

template <class Pass, class = std::make_integer_sequence<int, Pass::stage_count>>
struct pass_kernel;

template <class Pass, int... Stages>
struct pass_kernel<Pass, std::integer_sequence<int, Stages...>> {
  using shape = pass_shape<Pass>;
  using loader = tile_loader<Pass>;
  static constexpr int threads = shape::threads;
  static constexpr int resident_blocks = shape::resident_blocks;
  static constexpr int items = shape::items;
  static constexpr int last = Pass::stage_count - 1;
  static constexpr int scans = Pass::count_before(Pass::stage_count, stage_kind::scan);
  static constexpr bool defers_store = Pass::facts(last).kind == stage_kind::store && !Pass::is_dense(last) &&
                                       Pass::count_before(last, stage_kind::store) == 0;

  static constexpr int output_bytes = [] {
    int most = 0;
    ((most = detail::max(most, Pass::facts(Stages).kind != stage_kind::store
                                   ? 0
                                   : padded_buffer<typename Pass::template input_t<Stages>>::bytes(shape::tile))),
     ...);
    return most;
  }();
  /// Where the outputs start in the buffer. They share the memory of the input unless they must outlast it.
  static constexpr int output_offset =
      defers_store && !shape::loads_vectors && loader::buffer_bytes + output_bytes <= shape::table::max_buffer_bytes
          ? loader::buffer_bytes
          : 0;

  template <int Width>
  static constexpr bool has_room = Width <= 32 && (is_runs_v<typename Pass::template stage_t<Stages>> || ...) &&
                                   items * shape::held_bytes <= 128 && Pass::facts(last).kind != stage_kind::histogram;

  template <int Width>
  struct storage {
    alignas(
        32) unsigned char buffer[detail::max(detail::max(int{loader::buffer_bytes}, output_offset + output_bytes), 1)];
    bundle<typename stage_part<Pass, Stages>::type::template storage<threads / Width>...> parts;
    typename loader::template storage<Width> load;
    std::conditional_t<has_room<Width>, register_room<Width>, no_storage> room;
    pass_progress progress;
  };

  Pass pass;
  bool is_aligned;
  pass_schedule schedule;
  bundle<typename stage_part<Pass, Stages>::type...> parts;
  const index* first_segments;  // For an expansion, the first of each tile. It may be null.

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    (detail::view_at<Stages>(parts).start(group, gpu::part_at<Stages>(shared.parts)), ...);
    if (group.rank() == 0) start(group, shared.progress);
    block_state state;
    IMPEL_NO_UNROLL
    while (true) {
      // Get the next tile.
      group.sync();
      const std::uint32_t tile = shared.progress.next_tile;
      const bool is_over = tile >= shared.progress.tiles;
      const index first = index{tile} * shape::tile;
      const int count = shared.progress.positions(tile, shape::tile);
      const bool loads_vectors = shape::loads_vectors && is_aligned && count == shape::tile;
      if (defers_store && (is_over || (output_offset == 0 && !loads_vectors))) {
        write_deferred(group, shared, state);
        group.sync();
      }
      if (is_over) break;
      if constexpr (shape::prefetched_positions > 0) {
        const index ahead = first + shape::prefetched_positions;
        if (group.rank() == threads - 1 && schedule.is_single_pass())
          gpu::prefetch(group, pass.source, ahead, count, pass.n);
      }

      // Load it, and run the stages.
      held_items<typename loader::T, items> own;
      const auto opaque = gpu::with_opaque_rank<threads>(group);
      if constexpr (is_expansion_v<typename Pass::source_type>) {
        shared.load.segments.prepare(opaque, pass.source, first_segments, tile, count);
      }
      if (!loads_vectors) {
        loader::load_stripes(opaque, shared.load, shared.buffer, pass, first, count, own);
      } else if constexpr (shape::loads_vectors) {
        loader::load_vectors(opaque, pass, first, own);
      }
      if (scans == 0) take_ticket(group, state);
      run<loader::next_stage>(group, shared, tile, own, state);
      if constexpr (Pass::carries_before(Pass::stage_count) == 0) group.sync();
      if (takes_tickets(group)) shared.progress.next_tile = tile_after(group, shared.progress, tile, state);
    }
    if constexpr (Pass::facts(last).kind == stage_kind::histogram) {
      tile_histogram::finish(group, gpu::part_at<last>(shared.parts), pass.template stage<last>());
    }
  }

 private:
  struct block_state {
    std::uint32_t deferred_tile = UINT32_MAX;
    std::uint32_t deferred_count = 0;
    std::uint32_t ticket = 0;
  };

  template <class Group>
  IMPEL_KERNEL_CODE void start(const Group& group, pass_progress& progress) const {
    progress.n = pass.n;
    if constexpr (is_expansion_v<typename Pass::source_type>) progress.n = pass.source.size->outputs;
    progress.full_tiles = static_cast<std::uint32_t>(progress.n / shape::tile);
    progress.rest = static_cast<int>(progress.n % shape::tile);
    progress.groups = detail::divide_up<index>(progress.n, items);
    progress.tiles = static_cast<std::uint32_t>(shape::tiles(progress.n));
    if (schedule.is_single_pass()) {
      progress.next_tile = schedule.redeem(group, schedule.take_ticket(group), progress.tiles);
    } else {
      progress.log_chunk = schedule.log_chunk(progress.tiles);
      progress.next_tile =
          static_cast<std::uint32_t>(detail::min<index>(group.block() << progress.log_chunk, progress.tiles));
      (clear_chunk<Stages>(group.block()), ...);
    }
  }

  /// A chunk that is not full stores no carry of its own.
  template <int S>
  IMPEL_KERNEL_CODE void clear_chunk([[maybe_unused]] index chunk) const {
    if constexpr (Pass::has_carry(S)) {
      const auto& chunks = detail::view_at<S>(parts).chunks;
      if (schedule.last_stage == S) chunks.of_chunk[chunk].put(carrying_stage<S>().identity());
    }
  }

  /// The last warp does, since the first has the look-backs to wait for.
  template <class Group>
  static IMPEL_KERNEL_CODE bool takes_tickets(const Group& group) {
    return group.rank() == threads - Group::width;
  }

  /// The ticket for the next tile is taken after this tile's last long wait, since later tiles will wait for that one.
  template <class Group>
  IMPEL_KERNEL_CODE void take_ticket(const Group& group, block_state& state) const {
    if (takes_tickets(group) && schedule.is_single_pass()) state.ticket = schedule.take_ticket(group);
  }

  template <class Group>
  IMPEL_KERNEL_CODE std::uint32_t tile_after(const Group& group, const pass_progress& progress, std::uint32_t tile,
                                             const block_state& state) const {
    if (schedule.is_single_pass()) return schedule.redeem(group, state.ticket, progress.tiles);
    return (tile + 1) >> progress.log_chunk == tile >> progress.log_chunk ? tile + 1 : progress.tiles;
  }

  template <int S, class Storage>
  IMPEL_KERNEL_CODE stage_turn turn_of(const Storage& shared, std::uint32_t tile) const {
    return {tile, shared.progress, schedule.is_single_pass(), schedule.last_stage == S};
  }

  /// Runs the stages from S on.
  template <int S, class Group, class T>
  IMPEL_KERNEL_CODE void run([[maybe_unused]] const Group& group, [[maybe_unused]] storage<Group::width>& shared,
                             [[maybe_unused]] std::uint32_t tile, [[maybe_unused]] held_items<T, items>& own,
                             [[maybe_unused]] block_state& state) const {
    if constexpr (S > last) {
      return;
    } else if constexpr (Pass::facts(S).kind == stage_kind::scan) {
      run_scan<S>(group, shared, tile, own, state);
    } else if constexpr (Pass::facts(S).kind == stage_kind::store) {
      run_store<S>(group, shared, tile, own, state);
    } else {
      tile_histogram::count(group, gpu::part_at<S>(shared.parts), pass.template stage<S>(), own);
    }
  }

  /// Runs the stages after stage S on its outputs.
  template <int S, class Group, class T>
  IMPEL_KERNEL_CODE void run_after(const Group& group, storage<Group::width>& shared, std::uint32_t tile,
                                   const held_items<T, items>& outputs, block_state& state) const {
    constexpr int next = Pass::next_tile_stage(S + 1);
    held_items<typename Pass::template input_t<next>, items> results;
    gpu::run_on_items<S + 1, next>(pass, index{tile} * shape::tile + group.rank() * items, outputs, results);
    run<next>(group, shared, tile, results, state);
  }

  template <int S, class Group, class T>
  IMPEL_KERNEL_CODE void run_scan(const Group& block, storage<Group::width>& shared, std::uint32_t tile,
                                  held_items<T, items>& own, block_state& state) const {
    using stage_type = typename Pass::template stage_t<S>;
    using output = typename stage_type::output;
    constexpr int number = Pass::count_before(S, stage_kind::scan);
    const stage_type& stage = pass.template stage<S>();
    const auto group = gpu::with_opaque_rank<threads>(block);

    // Fold this thread's items, and find the carry before them.
    thread_scan<stage_type, items, Pass::is_dense(S)> scan;
    const auto other_work = [&] {
      if constexpr (number == 0) write_deferred(gpu::with_opaque_rank<threads>(block), shared, state);
    };
    const auto with_room = [&](const auto& work) {
      if constexpr (has_room<Group::width>) {
        shared.room.run(group, scan, work);
      } else {
        work();
      }
    };
    const auto before = detail::view_at<S>(parts)(group, gpu::part_at<S>(shared.parts), stage, turn_of<S>(shared, tile),
                                                  scan.fold(stage, own), other_work, with_room);
    if (schedule.last_stage == S) return;
    if (number == scans - 1) take_ticket(group, state);

    // Step through the items. The thread that flushes has none.
    held_items<output, items> outputs;
    if constexpr (!Pass::is_dense(S)) {
      own.present = Group::opaque(own.present);  // Nothing that the fold derived from it stays in registers.
    }
    scan.step(stage, before, own, outputs);
    if constexpr (stage_type::flushes) {
      constexpr int flush = Pass::flushes_before(S);
      const auto produce = [&](bool keep, const output& value) { outputs.put(0, keep, value); };
      if (index{tile} * threads + group.rank() == shared.progress.groups + flush) stage.flush(before, produce);
    }
    run_after<S>(block, shared, tile, outputs, state);
  }

  template <int S, class Group, class T>
  IMPEL_KERNEL_CODE void run_store(const Group& block, storage<Group::width>& shared, std::uint32_t tile,
                                   held_items<T, items>& own, block_state& state) const {
    const auto group = gpu::with_opaque_rank<threads>(block);
    const auto& store = detail::view_at<S>(parts);
    auto& of_store = gpu::part_at<S>(shared.parts);
    const stage_turn turn = turn_of<S>(shared, tile);
    const auto counts = store.template count<shape::tile>(group, of_store, turn, own);
    if (turn.ends_launch) {
      store.before(group, of_store, store.counting(), turn, counts.aggregate);
      return;
    }

    // Only the last launch writes anything.
    if (schedule.last_stage > last) {
      if constexpr (defers_store && scans == 0) {
        write_deferred(group, shared, state);
        group.sync();
      }
      store.template pack<shape::tile>(group, shared.buffer + output_offset, counts, own);
      if constexpr (defers_store) {
        state.deferred_tile = tile;
        state.deferred_count = counts.aggregate;
      } else {
        group.sync();
        store.template write<shape::tile>(group, of_store, shared.buffer, pass.template stage<S>(), turn,
                                          counts.aggregate);
      }
    }
    if constexpr (S < last) run_after<S>(block, shared, tile, own, state);
  }

  template <class Group>
  IMPEL_KERNEL_CODE void write_deferred([[maybe_unused]] const Group& group,
                                        [[maybe_unused]] storage<Group::width>& shared,
                                        [[maybe_unused]] block_state& state) const {
    if constexpr (defers_store) {
      if (state.deferred_tile == UINT32_MAX) return;
      detail::view_at<last>(parts).template write<shape::tile>(
          group, gpu::part_at<last>(shared.parts), shared.buffer + output_offset, pass.template stage<last>(),
          turn_of<last>(shared, state.deferred_tile), state.deferred_count);
      state.deferred_tile = UINT32_MAX;
    }
  }

 public:
  /// The stage that combines the carries of stage S.
  template <int S>
  IMPEL_INLINE auto carrying_stage() const {
    if constexpr (Pass::facts(S).kind == stage_kind::store) {
      return detail::view_at<S>(parts).counting();
    } else {
      return pass.template stage<S>();
    }
  }
};

IMPEL_TUNED_NAMESPACE_END
