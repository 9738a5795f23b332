// Runs a fused pass (base/pipeline/pass.hpp) on a CPU, which reads the source from memory once.
//
// The tiles are processed in rounds, with one task for each tile of a round. A task keeps its tile in buffers that fit
// the cache. The stages that need a carry divide the pass into phases: a phase ends by folding its tile, the calling
// thread scans the carries of the round, and the next phase starts by stepping through the tile.
//
// The phases form a wavefront, in which a task runs phase p of round r together with phase p - 1 of round r + 1. So
// there is one fork for each round, however many phases there are, and no worker ever spins on another.
#pragma once

#include <tuple>

#include "../../../base/arena.hpp"
#include "../tree_reduce.hpp"
#include "tile_runs.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

/// The carry of a stage. That of a store is a count, and other stages ignore theirs.
template <class Stage, bool = Stage::kind == stage_kind::scan>
struct carry_of : type_identity<typename Stage::carry> {};
template <class Stage>
struct carry_of<Stage, false> : type_identity<index> {};

/// What one task keeps for one stage.
template <class Stage>
struct stage_state {
  using carry_type = typename carry_of<Stage>::type;
  tile_buffer<typename Stage::output> output;
  carry_type carry{};              // The tile's own, and after the scan the one before the tile.
  tile_buffer<carry_type> nodes;   // The carries of the groups.
  std::uint64_t* words = nullptr;  // The mask of a filter or of the heads of runs, or the counts of a histogram.
};

/// The carries of all tiles so far.
template <class Stage>
using stage_history =
    std::conditional_t<Stage::kind == stage_kind::scan, tree_stack<typename carry_of<Stage>::type>, index>;

template <class T, class Source, class... Stages>
class pass_runner {
  using pass = fused_pass<T, Source, Stages...>;
  using all_stages = std::make_integer_sequence<int, pass::stage_count>;
  static constexpr int last_stage = pass::stage_count - 1;
  static constexpr int group_size = pass::needs_groups(0) ? pass::group_size() : 1;
  static constexpr int flushes = pass::flushes_before(pass::stage_count);
  static constexpr int phases = pass::carries_before(pass::stage_count) + 1;

  struct alignas(tuning::cache_line_bytes) task_state {
    tile_buffer<T> expanded;
    std::tuple<stage_state<Stages>...> stages;
  };

 public:
  pass_runner(const worker_pool& workers, const pass& work)
      : workers_(workers),
        pass_(work),
        tile_(tile_size(workers, work.n)),
        groups_(detail::divide_up<index>(work.n, group_size) + flushes),
        tiles_(detail::max<index>(detail::divide_up(groups_, tile_ / group_size), 1)),
        tasks_(detail::min<index>(tiles_, tuning::pipeline::tasks(workers.size(), work.n, tiles_))),
        memory_(workers.scratch(measure())),
        states_(workers, tasks_),
        histories_(workers, 1) {
    arena memory(memory_.data(), tuning::cache_line_bytes);
    for (index task = 0; task < tasks_; ++task) lay_out(memory, states_[task], all_stages{});
  }

  void run() {
    const index steps = detail::divide_up(tiles_, tasks_) + phases - 1;
    for (index step = 0; step < steps; ++step) {
      const auto run_tasks = [this, step](range tasks) {
        for (index task = tasks.first; task < tasks.last; ++task) run_phases<last_stage>(step, task);
      };
      cpu::for_each_range(workers_, tasks_, cost::unknown, task_runner(&run_tasks), tile_);
      scan_carries(step, all_stages{});
    }
    finish(all_stages{});
  }

 private:
  // ---- Memory.

  /// The bytes for each position that should stay in the cache, if every stage that drops elements keeps half.
  static constexpr index cached_bytes() {
    index bytes = pass::has_carry(0) || is_expansion_v<Source> ? sizeof(T) : 0;
    for (int i = 0, drops = 0; i < last_stage; ++i) {
      drops += pass::facts(i).drops && drops < 2 ? 1 : 0;
      bytes += pass::facts(i).output_bytes >> drops;
    }
    return detail::max<index>(bytes, 4);
  }

  static index tile_size(const worker_pool& workers, index n) {
    return detail::max<index>(tuning::pipeline::tile(workers.size(), n, cached_bytes()), group_size);
  }

  std::size_t measure() const {
    arena memory(nullptr, tuning::cache_line_bytes);
    const scratch_array<task_state> sample(workers_, 1);
    lay_out(memory, sample[0], all_stages{});
    return detail::round_up(memory.used(), arena::host_alignment) * static_cast<std::size_t>(tasks_);
  }

  template <int... S>
  void lay_out(arena& memory, task_state& task, std::integer_sequence<int, S...> /*stages*/) const {
    if constexpr (is_expansion_v<Source>) task.expanded.data = memory.take<T>(tile_);
    (lay_out_stage<S>(memory, std::get<S>(task.stages)), ...);
  }

  template <int S, class Stage>
  void lay_out_stage(arena& memory, stage_state<Stage>& state) const {
    const index groups = tile_ / group_size;
    if (S < last_stage) state.output.data = memory.take<typename Stage::output>(tile_ + flushes + 1);
    if (!pass::is_dense(S + 1) && pass::needs_groups(S + 1))
      state.output.group_ends = memory.take<std::uint32_t>(groups);
    if constexpr (Stage::kind == stage_kind::filter || is_runs_v<Stage>) {
      state.words = memory.take<mask_word>((tile_ + flushes) / bits_per_word + 1);
    } else if constexpr (Stage::kind == stage_kind::histogram) {
      const index bins = pass_.template stage<S>().bins;
      if (bins <= tile_) state.words = memory.take<std::uint64_t>(bins);
      if (state.words != nullptr) std::fill_n(state.words, bins, 0);
    } else if constexpr (!pass::facts(S).is_exact) {
      using carry = typename Stage::carry;
      state.nodes.data = memory.take<carry>(groups);
      for (; state.nodes.data != nullptr && groups > state.nodes.count; ++state.nodes.count) {
        ::new (static_cast<void*>(state.nodes.data + state.nodes.count)) carry;
      }
    }
  }

  // ---- The work of a task.

  /// The tile on which a task runs a phase in this step. It may not exist.
  index tile_number(index step, int phase, index task) const { return (step - phase) * tasks_ + task; }
  bool exists(index tile) const { return tile >= 0 && tile < tiles_; }

  pass_tile tile_at(index number) const {
    const index first_group = number * (tile_ / group_size);
    return {number * tile_, detail::clamp<index>(pass_.n - number * tile_, 0, tile_),
            detail::min(groups_ - first_group, tile_ / group_size), groups_ - flushes - first_group,
            number == tiles_ - 1};
  }

  /// Runs the phases that start at stage S or before it. The later ones go first, and so free their input buffers.
  template <int S>
  void run_phases(index step, index task) const {
    task_state& state = states_[task];
    if constexpr (S < 0) {
      if (const index number = tile_number(step, 0, task); exists(number)) {
        if constexpr (is_expansion_v<Source>) cpu::expand_tile(pass_.source, tile_at(number), state.expanded);
        run_from<0>(tile_at(number), state);
      }
    } else {
      if constexpr (pass::has_carry(S)) {
        if (const index number = tile_number(step, pass::carries_before(S + 1), task); exists(number)) {
          run_stage<S>(tile_at(number), state);
          run_from<S + 1>(tile_at(number), state);
        }
      }
      run_phases<S - 1>(step, task);
    }
  }

  /// Runs the stages from S on, until one needs a carry.
  template <int S>
  void run_from([[maybe_unused]] const pass_tile& tile, [[maybe_unused]] task_state& task) const {
    if constexpr (S <= last_stage) {
      [[maybe_unused]] auto& state = std::get<S>(task.stages);
      if constexpr (!pass::has_carry(S)) {
        run_stage<S>(tile, task);
        run_from<S + 1>(tile, task);
      } else if constexpr (pass::facts(S).kind == stage_kind::store) {
        state.carry = input_of<S>(tile, task).count;
      } else if constexpr (is_runs_v<typename pass::template stage_t<S>>) {
        state.carry = cpu::fold_runs(pass_.template stage<S>(), input_of<S>(tile, task), tile);
      } else {
        state.carry = cpu::fold_tile(pass_.template stage<S>(), input_of<S>(tile, task), tile, state.nodes.data);
      }
    }
  }

  template <int S>
  IMPEL_NOINLINE IMPEL_FLATTEN void run_stage(const pass_tile& tile, task_state& task) const {
    constexpr stage_kind kind = pass::facts(S).kind;
    using input_type = typename pass::template input_t<S>;
    const auto& stage = pass_.template stage<S>();
    const auto input = input_of<S>(tile, task);
    [[maybe_unused]] auto& state = std::get<S>(task.stages);
    if constexpr (kind == stage_kind::transform) {
      cpu::transform_tile(stage, input, tile, state.output);
    } else if constexpr (kind == stage_kind::filter) {
      cpu::filter_tile(stage.keep, input, tile, state.words, state.output);
    } else if constexpr (is_runs_v<typename pass::template stage_t<S>>) {
      cpu::step_runs<pass::needs_groups(S), pass::flushes_before(S)>(stage, input, tile, state.carry, state.words,
                                                                     state.output);
    } else if constexpr (kind == stage_kind::scan) {
      cpu::step_tile<pass::needs_groups(S), pass::flushes_before(S)>(stage, input, tile, state.carry, state.nodes.data,
                                                                     state.output);
    } else if constexpr (kind == stage_kind::store) {
      // The copy comes first, since the sink may overwrite the input.
      const auto same = [](index /*position*/, const input_type& x) -> const input_type& { return x; };
      if constexpr (S < last_stage) cpu::transform_tile(same, input, tile, state.output);
      cpu::store_tile(stage, input, pass::is_dense(S) ? tile.first : state.carry);
    } else if constexpr (kind == stage_kind::histogram) {
      cpu::count_tile(stage, input, state.words);
    } else {
      const auto f = stage.f;
      for (index i = 0; i < input.count; ++i) f(detail::implicitly<const input_type&>(input.elements(i)));
    }
  }

  template <int S>
  auto input_of([[maybe_unused]] const pass_tile& tile, [[maybe_unused]] const task_state& task) const {
    using element = typename pass::template input_t<S>;
    using buffered = tile_input<element, span<const element>, group_size, pass::is_dense(S)>;
    if constexpr (S > 0) {
      const auto& buffer = std::get<S - 1>(task.stages).output;
      return buffered{{buffer.data}, buffer.count, buffer.group_ends};
    } else if constexpr (is_expansion_v<Source>) {
      return buffered{{task.expanded.data}, tile.count, nullptr};
    } else if constexpr (is_stored_as_v<T, Source>) {
      return buffered{{pass_.source.data + detail::min(tile.first, pass_.n)}, tile.count, nullptr};
    } else {
      return tile_input<T, shifted<Source>, group_size, true>{{pass_.source, tile.first}, tile.count, nullptr};
    }
  }

  // ---- The work of the calling thread.

  template <int... S>
  void scan_carries(index step, std::integer_sequence<int, S...> /*stages*/) {
    (scan_stage<S>(step), ...);
  }

  /// Replaces the carry of each tile that this step has folded by the carry before that tile.
  template <int S>
  void scan_stage([[maybe_unused]] index step) {
    if constexpr (pass::has_carry(S)) {
      auto& history = std::get<S>(histories_[0]);
      for (index task = 0; task < tasks_ && exists(tile_number(step, pass::carries_before(S), task)); ++task) {
        auto& carry = std::get<S>(states_[task].stages).carry;
        if constexpr (pass::facts(S).kind == stage_kind::store) {
          history += std::exchange(carry, history);
        } else {
          const combine_with<typename pass::template stage_t<S>> combine{pass_.template stage<S>()};
          const auto before = history.after(combine.stage.initial(), combine);
          if (exists(tile_number(step, pass::carries_before(S), task) + 1)) history.push(combine, carry);
          carry = *before;
        }
      }
    }
  }

  template <int... S>
  void finish(std::integer_sequence<int, S...> /*stages*/) {
    (finish_stage<S>(), ...);
  }

  template <int S>
  void finish_stage() {
    [[maybe_unused]] const auto& stage = pass_.template stage<S>();
    if constexpr (pass::facts(S).kind == stage_kind::store) {
      stage.report(0, pass::is_dense(S) ? pass_.n : std::get<S>(histories_[0]));
    } else if constexpr (pass::facts(S).kind == stage_kind::histogram) {
      for (index task = 0; task < tasks_; ++task) {
        const std::uint64_t* const own = std::get<S>(states_[task].stages).words;
        for (index bin = 0; own != nullptr && bin < stage.bins; ++bin) stage.counters[bin] += own[bin];
      }
    }
  }

  const worker_pool workers_;
  const pass& pass_;
  const index tile_;    // The positions of a tile, a power of two.
  const index groups_;  // The groups of the whole pass.
  const index tiles_;
  const index tasks_;
  const scratch_block memory_;
  const scratch_array<task_state> states_;
  const scratch_array<std::tuple<stage_history<Stages>...>> histories_;
};

template <class T, class Source, class... Stages>
void run_pass(const worker_pool& workers, const fused_pass<T, Source, Stages...>& pass) {
  pass_runner<T, Source, Stages...>(workers, pass).run();
}

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
