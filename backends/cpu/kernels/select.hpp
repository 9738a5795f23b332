// select: in rounds, workers mark what they keep, the caller sums the counts, and the workers copy by the marks.
#pragma once

#include <new>
#include <optional>

#include "../../base/views.hpp"
#include "../runtime/two_pass_schedule.hpp"
#include "bitmask.hpp"

#if defined(IMPEL_WITH_HIGHWAY) && IMPEL_DETAIL_IS_ON(IMPEL_WITH_HIGHWAY)
#include "../../highway/compress.hpp"
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

/// A worker's last chunk, whose `lead` is 0, asks for nothing: the lines that follow its output are another worker's.
template <marks Wanted, class Source, class Sink>
void ask_ahead(const Source& source, const Sink& sink, index in, index out, index lead) {
  if (lead == 0) return;
  if (Wanted == marks::set) cpu::prefetch_word<seq::purpose::reading>(source, in + lead);
  cpu::prefetch_word<seq::purpose::writing>(sink, out + seq::prefetch_lead);
}

template <marks Wanted, class Source, class Sink>
void copy_marked(range chunk, const mark_word* words, Source source, Sink sink, index out, index lead) {
  if constexpr (!is_discard_v<Sink>) {
    const auto ask = [&](index i) { cpu::ask_ahead<Wanted>(source, sink, i, out, lead); };
    cpu::for_each_marked<Wanted>(chunk, words, ask, [&](index i) {
      auto&& item = source(i);
      sink(out++, item);
    });
  }
}

#if defined(IMPEL_WITH_HIGHWAY) && IMPEL_DETAIL_IS_ON(IMPEL_WITH_HIGHWAY)
/// Whole words go by vectors, for as long as what those write beyond their last element stays in the chunk's output.
template <marks Wanted, class From, class T,
          std::enable_if_t<std::is_same_v<const From, const T> && highway::compresses_v<T>, int> = 0>
void copy_marked(range chunk, const mark_word* words, span<From> source, span<T> sink, index out, index lead) {
  const auto wanted = [](mark_word word) { return Wanted == marks::set ? word : ~word; };
  index end = out;
  for (index k = 0; k < chunk.size() / marks_per_word; ++k) end += __builtin_popcountll(wanted(words[k]));
  // Where few are kept, reading only those is faster.
  const bool is_dense = 8 * (end - out) > chunk.size();
  for (; is_dense && end - out >= marks_per_word; chunk.first += marks_per_word) {
    cpu::ask_ahead<Wanted>(source, sink, chunk.first, out, lead);
    highway::compress<T>(wanted(*words), source.data + chunk.first, sink.data + out);
    out += __builtin_popcountll(wanted(*words++));
  }
  cpu::copy_marked<Wanted, span<From>, span<T>>(chunk, words, source, sink, out, lead);
}
#endif

/// Copies of one chunk for each worker. In place, a chunk may be overwritten before its worker has emitted it.
template <class T>
class chunk_copies {
  static constexpr bool is_plain = is_bytewise_v<T>;
  using cell = std::conditional_t<is_plain, slot<T>, maybe<T>>;

 public:
  struct view {
    cell* cells;
    index first;

    T& operator()(index i) const {
      if constexpr (is_plain) {
        return cells[i - first].value;
      } else {
        return *cells[i - first];
      }
    }
  };

  chunk_copies(const worker_pool& workers, index chunk) : chunk_(chunk), cells_(workers, chunk * workers.size()) {}

  template <class Source>
  void save(int worker, range chunk, range part, Source source) const {
    cell* const cells = &cells_[worker * chunk_];
    for (index k = part.first - chunk.first; k < part.last - chunk.first; ++k) {
      if constexpr (is_plain) {
        cells[k].put(source(chunk.first + k));
      } else {
        cells[k].set(source(chunk.first + k));
      }
    }
  }

  view of(int worker, range chunk) const { return {&cells_[worker * chunk_], chunk.first}; }

 private:
  index chunk_;
  scratch_array<cell> cells_;
};

/// For a short range of unknown cost.
template <aliasing Aliasing, class Source, class Kept, class Rejected>
index select_marked(const worker_pool& workers, index n, const short_marks& keeps, const Source& source,
                    const Kept& kept, const Rejected& rejected) {
  const range all{0, n};
  const auto emit_all = [&](const auto& items) {
    cpu::copy_marked<marks::set>(all, keeps.words(), items, kept, 0, 0);
    cpu::copy_marked<marks::clear>(all, keeps.words(), items, rejected, 0, 0);
  };
  if constexpr (Aliasing == aliasing::in_place) {
    const chunk_copies<value_t<Source>> copies(workers.at_most(1), n);
    copies.save(0, all, all, source);
    emit_all(copies.of(0, all));
  } else if constexpr (runs_user_code_v<Source, Kept, Rejected>) {
    cpu::for_each_index(workers, n, [&keeps, source, kept, rejected](index i) {
      const bool is_kept = keeps.is_set(i);
      if (!is_kept && is_discard_v<Rejected>) return;
      auto&& item = source(i);
      if (is_kept) {
        kept(keeps.rank(i), item);
      } else {
        rejected(i - keeps.rank(i), item);
      }
    });
  } else {
    emit_all(source);
  }
  return keeps.rank(n);
}

template <aliasing Aliasing, class Source, class Keep, class Kept, class Rejected>
index select(const worker_pool& everyone, index n, const Source& source, const Keep& keep, const Kept& kept,
             const Rejected& rejected) {
  using T = value_t<Source>;
  constexpr bool has_user_code = runs_user_code_v<Source, Keep, Kept, Rejected>;
  constexpr bool is_in_place = Aliasing == aliasing::in_place;
  if (n == 0) return 0;
  const auto test = [source, keep](index i) {
    auto&& item = source(i);
    return keep(i, item);
  };
  if constexpr (has_user_code) {
    if (worker_pool::is_short_pass(n, sizeof(T))) {
      return cpu::select_marked<Aliasing>(everyone, n, short_marks(everyone, n, test), source, kept, rejected);
    }
  }

  const worker_pool workers = has_user_code ? everyone : everyone.for_pass(n, sizeof(T));
  const rounds schedule(workers, n, sizeof(T), marks_per_word);
  std::optional<chunk_copies<std::conditional_t<is_in_place, T, char>>> copies;
  try {
    if (is_in_place) copies.emplace(workers, schedule.chunk());
  } catch (const std::bad_alloc&) {
    if (workers.size() == 1) throw;
    return cpu::select<Aliasing>(workers.at_most(workers.size() / 2), n, source, keep, kept, rejected);
  }
  // A thief may mark a worker's next chunk while that worker still emits, so rounds take turns at two sets of slots.
  constexpr int sets = has_user_code ? 2 : 1;
  const mark_table table(workers, sets * workers.size(), schedule.chunk());
  const auto slot_of = [&](int worker, range chunk) {
    return sets * worker + static_cast<int>(chunk.first / schedule.round() % sets);
  };
  for (int slot = 0; slot < sets * workers.size(); ++slot) table.set_count(slot, 0);
  index total = 0;

  const auto survey = [&](int worker, range chunk, range part) {
    const int slot = slot_of(worker, chunk);
    table.add_count(slot, cpu::mark(part, test, table.words(slot) + (part.first - chunk.first) / marks_per_word));
    if constexpr (is_in_place) copies->save(worker, chunk, part, source);
  };
  const auto plan = [&](int worker, range chunk) { table.place(slot_of(worker, chunk), total); };
  const auto emit = [&](int worker, range chunk) {
    const int slot = slot_of(worker, chunk);
    const index before = table.count(slot);
    table.set_count(slot, 0);
    const index lead = chunk.first + schedule.round() < n ? schedule.round() : 0;
    const auto copy_from = [&](const auto& items) {
      cpu::copy_marked<marks::set>(chunk, table.words(slot), items, kept, before, lead);
      cpu::copy_marked<marks::clear>(chunk, table.words(slot), items, rejected, chunk.first - before, lead);
    };
    if constexpr (is_in_place) {
      copy_from(copies->of(worker, chunk));
    } else {
      copy_from(source);
    }
  };

  // In place, a survey reads the element before its chunk, which an emit of the round before may be writing.
  const overlap mode = is_in_place ? overlap::forbidden : overlap::allowed;
  if constexpr (has_user_code) {
    const index part_length = detail::round_up(detail::divide_up(schedule.chunk(), tasks_per_share), marks_per_word);
    schedule.run_in_parts(mode, part_length, survey, plan, emit);
  } else {
    schedule.run(mode, [&](int worker, range chunk) { survey(worker, chunk, chunk); }, plan, emit);
  }
  return total;
}

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
