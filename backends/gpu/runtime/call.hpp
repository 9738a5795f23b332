// One primitive's run on a GPU: the options of its policy, and the scratch, launches and result that follow from them.
#pragma once

#include "../../base/columns.hpp"
#include "device_state.hpp"
#include "notice.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

enum class completion {
  blocking,
  queued,  // a call returns once its work is queued, unless it has a value to give its caller
};

template <class Vendor>
struct call_options {
  typename Vendor::stream stream = Vendor::default_stream();
  int device = any_device;  // the stream's, which the frontend makes current for the length of an algorithm
  completion ends = completion::blocking;
#if defined(IMPEL_MULTI_LAUNCH) && IMPEL_DETAIL_IS_ON(IMPEL_MULTI_LAUNCH)
  progress mode = progress::multi_launch;
#else
  progress mode = progress::device_default;
#endif
  scratch_allocator allocator = {};
  index most_blocks = INT64_MAX;  // running at once

  /// Scratch can outlive a call only in stream order, so without that every call blocks.
  bool blocks() const { return ends == completion::blocking || !Vendor::orders_allocations; }

  scratch_block scratch(std::size_t bytes) const {
    if (bytes == 0) return {};
    if (allocator.self != nullptr) return scratch_block::from(allocator, bytes);
    auto& source = device_state<Vendor>::of(stream).scratch();
    if constexpr (Vendor::orders_allocations) {
      if (!blocks()) return source.lease_in_order(stream, bytes);
    }
    return source.lease(bytes);
  }
};

/// Words through which blocks communicate. Counters start at zero, and a kernel must leave them so. A status word holds
/// nothing until its upper half equals `epoch`.
struct board {
  std::uint64_t* counters;
  std::uint64_t* status;
  std::uint32_t epoch;
};

/// The sink for a result in the mailbox, where no object lives yet.
template <class T>
struct result_slot {
  slot<T>* room;

  template <class U>
  IMPEL_INLINE void operator()(index /*zero*/, U&& value) const {
    room->put(static_cast<U&&>(value));
  }
};

template <class Vendor>
class call {
 public:
  /// A call with a result for its caller blocks, whatever its policy says.
  template <class Destination = discard>
  explicit call(const call_options<Vendor>& options, const Destination& /*destination*/ = {}) : options_(options) {
    if (std::is_same_v<Destination, to_caller>) options_.ends = completion::blocking;
    if (options_.ends != options.ends) gpu::refuse_under_capture<Vendor>(options_.stream);
  }
  call(const call&) = delete;
  call& operator=(const call&) = delete;

  ~call() {
    if (unfinished_) abandon();
    if (mailbox_ != nullptr) device_->give_back(mailbox_);
  }

  bool blocks() const { return options_.blocks(); }
  int multiprocessors() { return device().info().multiprocessors; }
  /// How many blocks to launch of a kernel that loops over `tiles`.
  template <class Kernel>
  index blocks_for(index tiles) {
    return detail::min<index>(tiles, multiprocessors() * Kernel::resident_blocks);
  }
  bool is_single_pass() {
    const progress mode = options_.mode == progress::device_default ? device().info().default_progress : options_.mode;
    return mode == progress::single_pass;
  }

  /// Calls `lay_out(arena&)` to measure, then again on one block of that size. Once per call.
  template <class Layout>
  void take_scratch(Layout lay_out) {
    arena measure;
    lay_out(measure);
    scratch_ = options_.scratch(measure.used());
    arena memory(scratch_.data());
    lay_out(memory);
  }

  /// Once per call.
  board take_board(index counters, index status_words = 0) {
    const auto counter_bytes = static_cast<std::size_t>(counters) * sizeof(std::uint64_t);
    const auto status_bytes = static_cast<std::size_t>(status_words) * sizeof(std::uint64_t);
    if (blocks() && options_.allocator.self == nullptr && counter_bytes <= mailbox::counter_bytes &&
        status_bytes <= mailbox::status_bytes) {
      return next_epoch();
    }
    // An epoch from the host would be frozen into a captured graph, so queued calls come here too.
    return take_own_board(counters, status_words);
  }

  /// In its place: a board that costs a memset, and that kernels need not leave at zero.
  board take_own_board(index counters, index status_words = 0) {
    const auto bytes = static_cast<std::size_t>(counters + status_words) * sizeof(std::uint64_t);
    board_ = options_.scratch(bytes);
    unfinished_ = true;
    Vendor::clear(options_.stream, board_.data(), bytes);
    auto* words = static_cast<std::uint64_t*>(board_.data());
    return {words, words + counters, 1};
  }

  /// After kernels that may have left counters set.
  void spoil_board() {
    if (mailbox_ != nullptr) mailbox_->epoch = 0;
  }

  /// Where a kernel writes the call's result.
  template <class T, class Sink>
  Sink result_sink(const Sink& destination) {
    return destination;
  }
  template <class T>
  result_slot<T> result_sink(to_caller /*destination*/) {
    static_assert(sizeof(T) <= mailbox::result_bytes, "impel: a GPU algorithm's result may have at most 4096 bytes");
    return {reinterpret_cast<slot<T>*>(pinned())};
  }

  /// The same, for a result that is the last thing that the call's kernels write: the caller need not see them end.
  template <class T, class Sink>
  Sink final_sink(const Sink& destination) {
    return destination;
  }
  template <class T>
  notice<T> final_sink(to_caller /*destination*/) {
    return expect<T>();
  }

  /// One at a time.
  template <class T>
  notice<T> expect() {
    static_assert(sizeof(T) <= mailbox::result_bytes, "impel: a GPU algorithm's result may have at most 4096 bytes");
    const notice<T> blank{reinterpret_cast<std::uint64_t*>(pinned() + mailbox::result_bytes)};
    blank.clear();
    return blank;
  }

  template <class T>
  T await(const notice<T>& expected) {
    slot<T> posted;
    if constexpr (Vendor::orders_allocations) {
      // A kernel that faults posts nothing, so now and then the stream is asked.
      constexpr unsigned polls_between_questions = 1U << 16;
      for (unsigned polls = 1; device().info().host_may_poll; ++polls) {
        if (expected.read(posted)) return posted.value;
        if (polls % polls_between_questions == 0 && Vendor::is_idle(options_.stream)) break;
      }
    }
    finish();
    expected.read(posted);
    return posted.value;
  }

  /// A word at zero, which kernels may set for the host to read after `finish`. In place of a result.
  std::uint32_t& flag() { return result_sink<std::uint32_t>(to_caller{}).room->put(0); }

  /// Where this call's kernels record an error for the host to throw.
  error_slot* errors() {
    const bool is_waited_for = blocks() || thread_state::of_this_thread().blocking_calls > 0;
    const std::uint64_t owner = is_waited_for ? thread_state::thread_key() : Vendor::stream_key(options_.stream);
    return device().errors().of(owner, Vendor::is_capturing(options_.stream), [&](std::size_t bytes) {
      return device().allocate_for_good(options_.stream, bytes, memory_kind::pinned);
    });
  }

  template <class Kernel>
  void launch(index blocks, const Kernel& kernel) {
    static_assert(Vendor::compiles_kernels || sizeof(Kernel) == 0,
                  "impel: this call runs on the GPU, so its file needs the GPU's compiler (in CMake: impel_compile)");
    static_assert(sizeof(typename Kernel::template storage<16>) <= 48 << 10 &&
                      sizeof(typename Kernel::template storage<64>) <= 48 << 10,
                  "impel: this element type is too large for a GPU algorithm");
    if constexpr (Vendor::compiles_kernels) {
      unfinished_ = true;
      const index slice = detail::min(options_.most_blocks, Vendor::most_threads / Kernel::threads);
      const launch_order order = std::exchange(order_, launch_order::follows_ours);
      error_slot* const slot = live_heaps > 0 ? errors() : nullptr;
      Vendor::launch(options_.stream, {0, detail::min(blocks, slice), slot}, kernel, order);
      for (index first = slice; first < blocks; first += slice) {
        const block_range rest{first, detail::min(blocks - first, slice), slot};
        Vendor::launch(options_.stream, rest, kernel, launch_order::first);
      }
    }
  }

  void finish() {
    const bool waits = unfinished_ && blocks();
    if (waits) Vendor::wait(options_.stream);
    unfinished_ = false;
    order_ = launch_order::first;
    if (waits) gpu::after_wait<Vendor>(options_.stream);
  }
  template <class T, class Sink>
  void finish(const Sink& /*destination*/) {
    finish();
  }
  template <class T>
  T finish(to_caller /*destination*/) {
    finish();
    return reinterpret_cast<slot<T>*>(mailbox_->pinned)->value;
  }
  template <class T>
  T finish(const notice<T>& result) {
    const T posted = await(result);
    unfinished_ = false;
    gpu::after_wait<Vendor>(options_.stream);
    return posted;
  }

 private:
  device_state<Vendor>& device() {
    if (device_ == nullptr) device_ = &device_state<Vendor>::of(options_.stream);
    return *device_;
  }

  mailbox& box() {
    if (mailbox_ == nullptr) mailbox_ = device().take_mailbox();
    return *mailbox_;
  }

  char* pinned() {
    constexpr std::size_t bytes = mailbox::result_bytes + mailbox::notice_bytes;
    char*& block = box().pinned;
    if (block == nullptr)
      block = static_cast<char*>(device().allocate_for_good(options_.stream, bytes, memory_kind::pinned));
    return block;
  }

  board next_epoch() {
    constexpr std::size_t bytes = mailbox::counter_bytes + mailbox::status_bytes;
    mailbox& mine = box();
    if (mine.board == nullptr) {
      mine.board = static_cast<char*>(device().allocate_for_good(options_.stream, bytes, memory_kind::device));
    }
    if (mine.epoch == 0 || mine.epoch == UINT32_MAX) {
      unfinished_ = true;
      Vendor::clear(options_.stream, mine.board, bytes);
      mine.epoch = 0;
    }
    ++mine.epoch;
    return {reinterpret_cast<std::uint64_t*>(mine.board),
            reinterpret_cast<std::uint64_t*>(mine.board + mailbox::counter_bytes), mine.epoch};
  }

  /// An exception is on its way out. Kernels may still use what is about to be given back, or have left counters set.
  void abandon() noexcept {
    spoil_board();
    try {
      finish();
    } catch (const system_error&) {  // NOLINT(bugprone-empty-catch): the first exception reports the fault
    }
  }

  call_options<Vendor> options_;
  device_state<Vendor>* device_ = nullptr;
  mailbox* mailbox_ = nullptr;
  scratch_block scratch_;
  scratch_block board_;
  launch_order order_ = launch_order::first;
  bool unfinished_ = false;
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
