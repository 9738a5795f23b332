// select: in rounds, workers mark what they keep, the caller sums the counts, and the workers copy by the marks.
#pragma once

#include "../base/views.hpp"
#include "marks.hpp"
#include "rounds.hpp"

#if defined(IMPEL_WITH_HIGHWAY) && IMPEL_DETAIL_IS_ON(IMPEL_WITH_HIGHWAY)
#include "../highway/compress.hpp"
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
  if constexpr (!is_nowhere_v<Sink>) {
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
void copy_marked(range chunk, const mark_word* words, memory<From> source, memory<T> sink, index out, index lead) {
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
  cpu::copy_marked<Wanted, memory<From>, memory<T>>(chunk, words, source, sink, out, lead);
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

  chunk_copies(const team& workers, index chunk) : chunk_(chunk), cells_(workers, chunk * workers.size()) {}

  template <class Source>
  void save(int worker, range chunk, Source source) const {
    cell* const cells = &cells_[worker * chunk_];
    for (index k = 0; k < chunk.size(); ++k) {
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

template <aliasing Aliasing, class Source, class Keep, class Kept, class Rejected>
index select(const team& everyone, index n, const Source& source, const Keep& keep, const Kept& kept,
             const Rejected& rejected) {
  using T = value_t<Source>;
  if (n == 0) return 0;
  const team workers = everyone.for_pass(n, sizeof(T));
  const rounds schedule(workers, n, sizeof(T), marks_per_word);
  const mark_table table(workers, schedule.chunk());
  index total = 0;

  const team spare = workers.size() == 1 ? everyone : workers.at_most(1);
  const auto survey = [&](int worker, range chunk) {
    const auto test = [source, keep](index i) {
      auto&& item = source(i);
      return keep(i, item);
    };
    table.set_count(worker, cpu::mark_with(spare, chunk, test, table.words(worker)));
  };
  const auto plan = [&](int worker, range /*chunk*/) { table.place(worker, total); };
  const auto emit = [&](int worker, range chunk, const auto& items) {
    const index before = table.count(worker);
    const index lead = chunk.first + schedule.round() < n ? schedule.round() : 0;
    cpu::copy_marked<marks::set>(chunk, table.words(worker), items, kept, before, lead);
    cpu::copy_marked<marks::clear>(chunk, table.words(worker), items, rejected, chunk.first - before, lead);
  };

  if constexpr (Aliasing == aliasing::in_place) {
    const chunk_copies<T> copies(workers, schedule.chunk());
    // A survey reads the element before its chunk, which an emit of the round before may be writing.
    schedule.run(
        overlap::forbidden,
        [&](int worker, range chunk) {
          survey(worker, chunk);
          copies.save(worker, chunk, source);
        },
        plan, [&](int worker, range chunk) { emit(worker, chunk, copies.of(worker, chunk)); });
  } else {
    schedule.run(overlap::allowed, survey, plan, [&](int worker, range chunk) { emit(worker, chunk, source); });
  }
  return total;
}

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
