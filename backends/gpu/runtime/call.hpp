// One run of a primitive on a GPU. A `call` owns the scratch, launches the kernels and returns the result:
//
//   call<Vendor> call(options, destination);
//   const auto result = call.template result_sink<T>(destination);
//   call.take_scratch(...);
//   call.launch(blocks, kernel{..., result});
//   return call.template finish<T>(destination);
#pragma once

#include "../../base/arena.hpp"
#include "call_options.hpp"
#include "capture.hpp"
#include "pinned_result.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

template <class Vendor>
class call {
 public:
  /// A call that returns a result to its caller blocks, whatever its policy says.
  template <class Destination = discard>
  explicit call(const call_options<Vendor>& options, const Destination& /*destination*/ = {}) : options_(options) {
    if (std::is_same_v<Destination, to_caller>) options_.completion_mode = completion::blocking;
    if (options_.completion_mode != options.completion_mode) gpu::refuse_under_capture<Vendor>(options_.stream);
  }
  call(const call&) = delete;
  call& operator=(const call&) = delete;

  ~call() {
    if (unfinished_) abandon();
    if (buffers_ != nullptr) device_->give_back(buffers_);
  }

  // ---- The policy and the device.

  bool is_blocking() const { return options_.is_blocking(); }
  int multiprocessors() { return device().info().multiprocessors; }
  /// The size of the grid for a persistent kernel, whose blocks loop over `tiles`.
  template <class Kernel>
  index blocks_for(index tiles) {
    return detail::min<index>(tiles, multiprocessors() * Kernel::resident_blocks);
  }
  bool is_single_pass() {
    const progress mode =
        options_.progress_mode == progress::device_default ? device().info().default_progress : options_.progress_mode;
    return mode == progress::single_pass;
  }

  // ---- Temporary memory. A call takes scratch at most once, and a grid state at most once.

  /// Calls `lay_out(arena&)` twice: first to measure the scratch, and then to hand it out from one allocation.
  template <class Layout>
  void take_scratch(Layout lay_out) {
    arena measure;
    lay_out(measure);
    scratch_ = options_.scratch(measure.used());
    arena memory(scratch_.data());
    lay_out(memory);
  }

  /// Counters and status words, from the device's own buffers if they fit. A queued call cannot use those: it returns
  /// before its kernels are done with them, and a captured graph would replay the same epoch.
  grid_state take_grid_state(index counters, index status_words = 0) {
    const auto counter_bytes = static_cast<std::size_t>(counters) * sizeof(std::uint64_t);
    const auto status_bytes = static_cast<std::size_t>(status_words) * sizeof(std::uint64_t);
    if (is_blocking() && options_.allocator.self == nullptr && counter_bytes <= call_buffers::counter_bytes &&
        status_bytes <= call_buffers::status_bytes) {
      return next_epoch();
    }
    return take_temporary_grid_state(counters, status_words);
  }

  /// A grid state in scratch memory. It costs a memset, but kernels need not set its counters back to zero.
  grid_state take_temporary_grid_state(index counters, index status_words = 0) {
    const auto bytes = static_cast<std::size_t>(counters + status_words) * sizeof(std::uint64_t);
    temporary_state_ = options_.scratch(bytes);
    clear(temporary_state_.data(), bytes);
    auto* words = static_cast<std::uint64_t*>(temporary_state_.data());
    return {words, words + counters, 1};
  }

  /// Has the counters cleared before their next use. Call it if a kernel may not have set them back to zero.
  void invalidate_grid_state() {
    if (buffers_ != nullptr) buffers_->epoch = 0;
  }

  // ---- Results.

  /// The sink to which a kernel writes the call's result. Pass the same destination to `finish`.
  template <class T, class Sink>
  Sink result_sink(const Sink& destination) {
    return destination;
  }
  template <class T>
  pinned_sink<T> result_sink(to_caller /*destination*/) {
    return {reinterpret_cast<slot<T>*>(pinned<T>())};
  }

  /// Like result_sink, for a result that is the last thing that the call's kernels write. The host polls for it, and
  /// does not wait for the kernels to end. Pass the sink itself to `finish`.
  template <class T, class Sink>
  Sink polled_sink(const Sink& destination) {
    return destination;
  }
  template <class T>
  pinned_result<T> polled_sink(to_caller /*destination*/) {
    return make_pinned_result<T>();
  }

  /// A value for the host to read with `wait_for`. Only one may be in use at a time.
  template <class T>
  pinned_result<T> make_pinned_result() {
    const pinned_result<T> result{reinterpret_cast<std::uint64_t*>(pinned<T>() + call_buffers::result_bytes)};
    result.clear();
    return result;
  }

  template <class T>
  T wait_for(const pinned_result<T>& result) {
    slot<T> received;
    if constexpr (Vendor::orders_allocations) {
      // A kernel that faults never publishes its result, so the loop also queries the stream now and then.
      constexpr unsigned polls_between_queries = 1U << 16;
      for (unsigned polls = 1; device().info().host_may_poll; ++polls) {
        if (result.read(received)) return received.value;
        if (polls % polls_between_queries == 0 && Vendor::is_idle(options_.stream)) break;
      }
    }
    finish();
    result.read(received);
    return received.value;
  }

  /// A zeroed word that kernels may set, and the host reads after `finish`. It shares its memory with result_sink.
  std::uint32_t& pinned_flag() { return result_sink<std::uint32_t>(to_caller{}).result->put(0); }

  /// Where this call's kernels record an error for the host to throw.
  error_slot* errors() {
    const bool is_waited_for = is_blocking() || thread_state::of_this_thread().blocking_calls > 0;
    const std::uint64_t owner = is_waited_for ? thread_state::thread_key() : Vendor::stream_key(options_.stream);
    return device().errors().of(owner, Vendor::is_capturing(options_.stream), [&](std::size_t bytes) {
      return device().allocate_permanent(options_.stream, bytes, memory_kind::pinned);
    });
  }

  // ---- Launching and finishing.

  /// A grid that exceeds the limit of the vendor or of the policy runs as several launches, one after the other.
  template <class Kernel>
  void launch(index blocks, const Kernel& kernel) {
    gpu::require_gpu_compiler<Vendor>();
    static_assert(sizeof(typename Kernel::template storage<16>) <= 48 << 10 &&
                      sizeof(typename Kernel::template storage<64>) <= 48 << 10,
                  "impel: this element type is too large for a GPU algorithm");
    if constexpr (Vendor::compiles_kernels) {
      unfinished_ = true;
      const index slice = detail::min(options_.most_blocks, Vendor::most_threads / Kernel::threads);
      const launch_order order = std::exchange(order_, launch_order::after_own_kernel);
      error_slot* const slot = live_heaps > 0 ? errors() : nullptr;
      Vendor::launch(options_.stream, {0, detail::min(blocks, slice), slot}, kernel, order);
      for (index first = slice; first < blocks; first += slice) {
        const block_range rest{first, detail::min(blocks - first, slice), slot};
        Vendor::launch(options_.stream, rest, kernel, launch_order::first);
      }
    }
  }

  /// Queues a memset to zero.
  void clear(void* block, std::size_t bytes) {
    unfinished_ = true;
    order_ = launch_order::first;
    Vendor::clear(options_.stream, block, bytes);
  }

  /// Waits for the kernels if the call blocks. The other overloads also return the result, if it is the caller's.
  void finish() {
    const bool waits = unfinished_ && is_blocking();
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
    return reinterpret_cast<slot<T>*>(buffers_->pinned)->value;
  }
  template <class T>
  T finish(const pinned_result<T>& result) {
    const T received = wait_for(result);
    unfinished_ = false;
    gpu::after_wait<Vendor>(options_.stream);
    return received;
  }

 private:
  device_state<Vendor>& device() {
    if (device_ == nullptr) device_ = &device_state<Vendor>::of(options_.stream);
    return *device_;
  }

  call_buffers& buffers() {
    if (buffers_ == nullptr) buffers_ = device().take_buffers();
    return *buffers_;
  }

  template <class T>
  char* pinned() {
    static_assert(sizeof(T) <= call_buffers::result_bytes,
                  "impel: a GPU algorithm's result may have at most 4096 bytes");
    return allocate_once(buffers().pinned, call_buffers::pinned_bytes, memory_kind::pinned);
  }

  char* allocate_once(char*& block, std::size_t bytes, memory_kind kind) {
    if (block == nullptr) block = static_cast<char*>(device().allocate_permanent(options_.stream, bytes, kind));
    return block;
  }

  grid_state next_epoch() {
    constexpr std::size_t bytes = call_buffers::counter_bytes + call_buffers::status_bytes;
    char* const block = allocate_once(buffers().device, bytes, memory_kind::device);
    std::uint32_t& epoch = buffers_->epoch;
    if (epoch == 0 || epoch == UINT32_MAX) {
      clear(block, bytes);
      epoch = 0;
    }
    return {reinterpret_cast<std::uint64_t*>(block),
            reinterpret_cast<std::uint64_t*>(block + call_buffers::counter_bytes), ++epoch};
  }

  /// Cleans up during an exception. Kernels may still be using the scratch, and may have left counters set.
  void abandon() noexcept {
    invalidate_grid_state();
    try {
      finish();
    } catch (const system_error&) {  // NOLINT(bugprone-empty-catch): the first exception reports the fault
    }
  }

  call_options<Vendor> options_;
  device_state<Vendor>* device_ = nullptr;
  call_buffers* buffers_ = nullptr;
  scratch_block scratch_;
  scratch_block temporary_state_;
  launch_order order_ = launch_order::first;
  bool unfinished_ = false;
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
