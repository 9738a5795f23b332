// Scratch for an algorithm that is made of several primitives.
#pragma once

#include <exception>
#include <new>

#include "../../primitives/views.hpp"
#include "algorithm.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Allocates all of an algorithm's scratch as one block before its first step, so that running out of memory leaves the
/// input unchanged. Host code only.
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
      if (std::uncaught_exceptions() == 0 || !backend_.is_blocking()) return;
      try {
        backend_.wait();               // a step that nobody waited for may still be using the block
      } catch (const system_error&) {  // NOLINT(bugprone-empty-catch): the first exception reports the fault
      }
    }
  }

  /// Returns a backend that does not wait for its kernels. Use it for a step that needs no scratch and is not the last;
  /// the stream keeps the steps in order.
  Backend without_waiting() const {
    Backend queued = backend_;
    if constexpr (Backend::is_gpu) queued.completion_mode = gpu::completion::queued;
    return queued;
  }

 private:
  Backend backend_;
  scratch_block block_;
};

enum class when_full { ask_owner, refuse };

/// Serves the scratch requests of nested primitives from part of a workspace. The space is reused once all its blocks
/// have been freed. A request that does not fit goes to the owner's allocator, or is refused with bad_alloc.
template <class Backend>
class scratch_suballocator {
 public:
  scratch_suballocator(const Backend& owner, char* storage, std::size_t bytes, when_full rule = when_full::ask_owner)
      : owner_(owner), storage_(storage), bytes_(bytes), rule_(rule) {}
  scratch_suballocator(const scratch_suballocator&) = delete;
  scratch_suballocator& operator=(const scratch_suballocator&) = delete;

  Backend backend() {
    Backend nested = owner_;
    nested.allocator = {this, allocate, deallocate};
    return nested;
  }

  bool last_request_failed() const { return last_request_failed_; }

 private:
  static void* allocate(void* self, std::size_t bytes) {
    auto& pool = *static_cast<scratch_suballocator*>(self);
    pool.last_request_failed_ = true;
    if (pool.rule_ == when_full::refuse && bytes > pool.bytes_ - pool.used_) throw std::bad_alloc();
    void* const block = bytes > pool.bytes_ - pool.used_
                            ? pool.overflow_.emplace_back(pool.owner_.scratch(bytes)).data()
                            : pool.storage_ + std::exchange(pool.used_, pool.used_ + bytes);
    ++pool.live_blocks_;
    pool.last_request_failed_ = false;
    return block;
  }

  static void deallocate(void* self, void* /*block*/, std::size_t /*bytes*/) {
    auto& pool = *static_cast<scratch_suballocator*>(self);
    if (--pool.live_blocks_ > 0) return;
    pool.used_ = 0;
    pool.overflow_.clear();
  }

  Backend owner_;
  char* storage_;
  std::size_t bytes_;
  when_full rule_;
  bool last_request_failed_ = false;
  std::size_t used_ = 0;
  int live_blocks_ = 0;
  std::vector<scratch_block> overflow_;
};

/// Waits for a length in device memory, and returns it.
template <class Backend>
index read_length(const Backend& backend, const index* stored) {
  index length = 0;
  backend.copy_bytes(&length, stored, sizeof(length));
  return length;
}

/// Returns a source that moves from the elements of `source`.
template <class Source>
IMPEL_INLINE auto moved_from(const Source& source) {
  if constexpr (is_bytewise_v<value_t<Source>>) {
    return source;
  } else {
    return moved<Source>{source};
  }
}

/// A source and a sink over uninitialised scratch, for elements that have constructors. A flag for each slot records
/// whether it holds an object.
template <class T>
struct object_slots {
  using value_type = T;
  slot<T>* data;
  bool* is_constructed;  // a separate array, so that the flags are not padded to the alignment of T

  IMPEL_INLINE T& operator()(index i) const { return data[i].value; }
  template <class U>
  IMPEL_INLINE void operator()(index i, U&& value) const {
    reset(i);
    data[i].put(static_cast<U&&>(value));
    is_constructed[i] = true;
  }

  IMPEL_INLINE void reset(index i) const {
    if (is_constructed[i]) data[i].value.~T();
    is_constructed[i] = false;
  }
};

template <class T>
struct reset_slot {
  object_slots<T> storage;
  IMPEL_INLINE void operator()(index i) const { storage.reset(i); }
};

/// Allocates scratch for `n` elements of the view `like`, with the same columns if it is made of columns.
template <class View>
auto take_scratch_for(arena& memory, const View& like, index n) {
  using T = value_t<View>;
  if constexpr (is_columns_v<View>) {
    return memory.take_like(like, n);
  } else if constexpr (is_bytewise_v<T>) {
    return detail::span<T>{memory.take<T>(n)};
  } else {
    return object_slots<T>{memory.take<slot<T>>(n), memory.take<bool>(n)};
  }
}
template <class View>
using scratch_for_t = decltype(detail::take_scratch_for(std::declval<arena&>(), std::declval<const View&>(), index{}));

/// Calls `use`, which may construct elements in `storage`, and then destroys those elements, even if `use` throws.
template <class Backend, class Storage, class Use>
void with_cleanup(const Backend& /*backend*/, index /*n*/, const Storage& /*storage*/, const Use& use) {
  use();
}
template <class Backend, class T, class Use>
void with_cleanup(const Backend& backend, index n, const object_slots<T>& storage, const Use& use) {
  const auto clear = [&] { primitives::for_each_index(backend, n, reset_slot<T>{storage}); };
  primitives::map(backend, n, repeated<bool>{false}, span<bool>{storage.is_constructed});
  try {
    use();
  } catch (...) {
    clear();
    throw;
  }
  clear();
}

template <class T>
struct elements_of_type {
  using value_type = T;
};

/// Calls use(array) with scratch for n elements of type T. The array is a source and a sink.
template <class T, class Backend, class Use>
void with_scratch_array(const Backend& backend, index n, const Use& use) {
  scratch_for_t<elements_of_type<T>> array{};
  const workspace<Backend> space(
      backend, [&](arena& memory) { array = detail::take_scratch_for(memory, elements_of_type<T>{}, n); });
  detail::with_cleanup(backend, n, array, [&] { use(array); });
}

}  // namespace detail
IMPEL_NAMESPACE_END
