// Scratch for an algorithm that is made of several primitives.
#pragma once

#include <exception>

#include "../../primitives/views.hpp"
#include "algorithm.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// One block, taken before the first step, so that running out of memory leaves the input as it was. Host code only.
template <class Backend>
class workspace {
 public:
  /// Calls `lay_out(arena&)` to measure, then again on a block of that size.
  template <class Layout>
  workspace(const Backend& backend, const Layout& lay_out) : backend_(backend) {
    arena measure;
    lay_out(measure);
    block_ = backend.scratch(measure.used());
    arena memory(block_.data());
    lay_out(memory);
  }
  workspace(const workspace&) = delete;
  workspace& operator=(const workspace&) = delete;

  ~workspace() {
    if constexpr (Backend::is_gpu) {
      if (std::uncaught_exceptions() == 0 || !backend_.blocks()) return;
      try {
        backend_.wait();               // a step that nobody waited for may still be using the block
      } catch (const system_error&) {  // NOLINT(bugprone-empty-catch): the first exception reports the fault
      }
    }
  }

  /// The backend for a step that needs no scratch and is not the last. A GPU keeps such steps in order unwatched.
  Backend without_waiting() const {
    Backend queued = backend_;
    if constexpr (Backend::is_gpu) queued.ends = decltype(queued.ends)::queued;
    return queued;
  }

 private:
  Backend backend_;
  scratch_block block_;
};

/// Lends room in a workspace to the primitives that one backend runs, and hands it out afresh for each.
template <class Backend>
class lent_scratch {
 public:
  lent_scratch(const Backend& owner, char* room, std::size_t bytes) : owner_(owner), room_(room), bytes_(bytes) {}
  lent_scratch(const lent_scratch&) = delete;
  lent_scratch& operator=(const lent_scratch&) = delete;

  Backend borrower() {
    Backend backend = owner_;
    backend.allocator = {this, allocate, deallocate};
    return backend;
  }

 private:
  static void* allocate(void* self, std::size_t bytes) {
    auto& lent = *static_cast<lent_scratch*>(self);
    void* const block = bytes > lent.bytes_ - lent.used_
                            ? lent.overflow_.emplace_back(lent.owner_.scratch(bytes)).data()
                            : lent.room_ + std::exchange(lent.used_, lent.used_ + bytes);
    ++lent.borrowed_;
    return block;
  }

  static void deallocate(void* self, void* /*block*/, std::size_t /*bytes*/) {
    auto& lent = *static_cast<lent_scratch*>(self);
    if (--lent.borrowed_ > 0) return;
    lent.used_ = 0;
    lent.overflow_.clear();
  }

  Backend owner_;
  char* room_;
  std::size_t bytes_;
  std::size_t used_ = 0;
  int borrowed_ = 0;
  std::vector<scratch_block> overflow_;
};

template <class Source>
IMPEL_INLINE auto moved_from(const Source& source) {
  if constexpr (is_bytewise_v<value_t<Source>>) {
    return source;
  } else {
    return moved<Source>{source};
  }
}

/// A source and a sink over room in which elements that have constructors come and go.
template <class T>
struct cells {
  using value_type = T;
  slot<T>* data;
  bool* is_taken;  // apart, or each would cost the alignment of T

  IMPEL_INLINE T& operator()(index i) const { return data[i].value; }
  template <class U>
  IMPEL_INLINE void operator()(index i, U&& value) const {
    reset(i);
    data[i].put(static_cast<U&&>(value));
    is_taken[i] = true;
  }

  IMPEL_INLINE void reset(index i) const {
    if (is_taken[i]) data[i].value.~T();
    is_taken[i] = false;
  }
};

template <class T>
struct reset_cell {
  cells<T> room;
  IMPEL_INLINE void operator()(index i) const { room.reset(i); }
};

/// Room for `n` elements of `like`: in the same columns, if it is made of columns.
template <class View>
auto take_room_for(arena& memory, const View& like, index n) {
  using T = value_t<View>;
  if constexpr (is_columns_v<View>) {
    return memory.take_like(like, n);
  } else if constexpr (is_bytewise_v<T>) {
    return detail::span<T>{memory.take<T>(n)};
  } else {
    return cells<T>{memory.take<slot<T>>(n), memory.take<bool>(n)};
  }
}
template <class View>
using room_for_t = decltype(detail::take_room_for(std::declval<arena&>(), std::declval<const View&>(), index{}));

/// Calls `use`, which may put elements in `room`, and then destroys those.
template <class Backend, class Room, class Use>
void occupy(const Backend& /*backend*/, index /*n*/, const Room& /*room*/, const Use& use) {
  use();
}
template <class Backend, class T, class Use>
void occupy(const Backend& backend, index n, const cells<T>& room, const Use& use) {
  const auto clear = [&] { primitives::for_each_index(backend, n, reset_cell<T>{room}); };
  primitives::map(backend, n, repeated<bool>{false}, span<bool>{room.is_taken});
  try {
    use();
  } catch (...) {
    clear();
    throw;
  }
  clear();
}

}  // namespace detail
IMPEL_NAMESPACE_END
