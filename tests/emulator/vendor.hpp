// A GPU made of fibers: one more vocabulary, for IMPEL_BACKEND_CUSTOM. docs/backends.md says what it finds.
//
// A stream does nothing until somebody waits for it, so a missing wait reads stale memory every time.
#pragma once

#include <list>
#include <map>
#include <mutex>

#include "../../backends/base/scratch.hpp"
#include "../../backends/gpu/vocabulary.hpp"
#include "scheduler.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::custom {

class group : public gpu::group_defaults<group, ::emulator::width> {
 public:
  group(int rank, index block) : rank_(rank), block_(block) {}

  int rank() const { return rank_; }
  index block() const { return block_; }
  void sync(int line = __builtin_LINE()) const { threads_->sync(line); }
  void sync_warp(int line = __builtin_LINE()) const { threads_->exchange("warp barrier", line, 0); }

  /// Vendors disagree on what a lane outside the warp gives, so here it gives rubbish.
  std::uint32_t shuffle_word(std::uint32_t word, int lane, int line = __builtin_LINE()) const {
    const auto& words = threads_->exchange("shuffle", line, word);
    return lane >= 0 && lane < width ? words[static_cast<std::size_t>(lane)] : ::emulator::draw(UINT32_MAX);
  }

  mask ballot(bool vote, int line = __builtin_LINE()) const {
    const std::uint32_t* votes = threads_->exchange("ballot", line, vote ? 1 : 0).data();
    mask bits = 0;
    for (int lane = 0; lane < width; ++lane) bits |= mask{votes[lane]} << lane;
    return bits;
  }

  static std::uint32_t add_shared(std::uint32_t* word, std::uint32_t n) { return std::exchange(*word, *word + n); }

  template <class Word>
  Word add(Word* word, type_identity_t<Word> n) const {
    return update(word, [n](Word old) { return old + n; });
  }
  template <class Word>
  void raise(Word* word, type_identity_t<Word> n) const {
    update(word, [n](Word old) { return detail::larger(old, n); });
  }
  template <class Word>
  void store(Word* word, type_identity_t<Word> value) const {
    update(word, [value](Word /*old*/) { return value; });
  }
  template <class Word>
  Word load(const Word* word) const {
    threads_->before_load();
    return *word;
  }
  void fence() const {}

 private:
  template <class Word, class Change>
  Word update(Word* word, Change change) const {
    static_assert(std::is_same_v<Word, std::uint32_t> || std::is_same_v<Word, std::uint64_t>);
    threads_->yield();
    const Word old = std::exchange(*word, change(*word));
    threads_->after_write();
    return old;
  }

  int rank_;
  index block_;
  ::emulator::scheduler* threads_ = &::emulator::scheduler::instance();
};

class vendor {
 public:
  /// Each value is a stream, and none is ordered with another. The default is 0.
  enum class stream : int {};
  static constexpr bool compiles_kernels = true;
  static constexpr bool orders_allocations = true;

  static stream default_stream() { return {}; }
  static std::uint64_t context(stream /*queue*/) { return 1; }

  static gpu::device_info describe(stream /*queue*/) {
    return {::emulator::settings.multiprocessors, ::emulator::settings.memory_bytes, gpu::progress::single_pass};
  }

  static void* allocate(stream /*queue*/, std::size_t bytes, memory_kind /*kind*/) {
    const lock held(state().mutex);
    return ++::emulator::counters.allocations >= ::emulator::settings.first_failing_allocation ? nullptr : take(bytes);
  }

  static void release(stream /*queue*/, void* block, memory_kind /*kind*/) noexcept {
    const lock held(state().mutex);
    for (auto& [queue, work] : state().streams) drain(work);
    give_back(block);
  }

  static void* allocate_ordered(stream /*queue*/, std::size_t bytes) {
    const lock held(state().mutex);
    ++::emulator::counters.ordered_allocations;
    return take(bytes);
  }

  static void release_ordered(stream queue, void* block) noexcept {
    enqueue(queue, [block](std::string& /*fault*/) { give_back(block); });
  }

  static void copy(stream queue, void* to, const void* from, std::size_t bytes) {
    enqueue(queue, [=](std::string& /*fault*/) { std::memcpy(to, from, bytes); });
  }

  static void clear(stream queue, void* block, std::size_t bytes) {
    enqueue(queue, [=](std::string& /*fault*/) { std::memset(block, 0, bytes); });
  }

  template <class Kernel>
  static void launch(stream queue, index blocks, const Kernel& kernel, gpu::launch_order /*order*/) {
    using storage = typename Kernel::template storage<group::width>;
    static_assert(Kernel::threads % 64 == 0 && Kernel::threads <= 1024 && Kernel::resident_blocks > 0);
    static_assert(sizeof(storage) <= 48 << 10, "a kernel's shared memory must fit 48 KiB");
    launch(queue, {blocks, Kernel::threads, sizeof(storage), [kernel](int rank, index block, void* shared) {
                     const Kernel own = kernel;  // as on a GPU, a functor's mutable state is one thread's
                     own(group(rank, block), *static_cast<storage*>(shared));
                   }});
  }

  static void wait(stream queue) {
    const lock held(state().mutex);
    ++::emulator::counters.waits;
    queued_work& work = state().streams[queue];
    drain(work);
    if (!work.fault.empty()) fail(std::exchange(work.fault, {}));
  }

  /// Numbered downwards, which leaves the positive numbers to tests.
  static stream create_stream() {
    const lock held(state().mutex);
    return stream{--state().last_created};
  }

  static void destroy_stream(stream /*queue*/) noexcept {}

  static bool is_idle(stream queue) {
    const lock held(state().mutex);
    return state().streams[queue].steps.empty();
  }

  static void follow(stream queue, stream leader) {
    if (queue != leader) enqueue(queue, [leader](std::string& /*fault*/) { drain(state().streams[leader]); });
  }

 private:
  using lock = std::lock_guard<std::mutex>;
  using step = std::function<void(std::string& fault)>;

  struct queued_work {
    std::list<step> steps;
    std::string fault;
  };

  struct device_state {
    std::mutex mutex;
    std::map<stream, queued_work> streams;
    std::map<void*, std::size_t> block_bytes;
    int last_created = 0;
  };

  static device_state& state() {
    static auto* const only = new device_state;
    return *only;
  }

  [[noreturn]] static void fail(const std::string& cause) {
    throw system_error(std::make_error_code(std::errc::state_not_recoverable), "emulated device: " + cause);
  }

  static void launch(stream queue, const ::emulator::launch_plan& plan) {
    if (plan.blocks < 1 || plan.blocks > INT32_MAX) fail("a launch of " + std::to_string(plan.blocks) + " blocks");
    enqueue(queue, [plan](std::string& fault) {
      ++::emulator::counters.launches;
      if (fault.empty()) fault = ::emulator::scheduler::instance().run(plan);
    });
  }

  static void enqueue(stream queue, step next) {
    const lock held(state().mutex);
    state().streams[queue].steps.push_back(std::move(next));
  }

  static void drain(queued_work& work) {
    for (; !work.steps.empty(); work.steps.pop_front()) work.steps.front()(work.fault);
  }

  static void* take(std::size_t bytes) {
    if (bytes > ::emulator::settings.memory_bytes - ::emulator::counters.bytes_in_use) return nullptr;
    void* block = ::emulator::allocate_poisoned(bytes);
    if (block != nullptr) ::emulator::counters.bytes_in_use += state().block_bytes[block] = bytes;
    return block;
  }

  static void give_back(void* block) {
    if (block == nullptr) return;
    ::emulator::counters.bytes_in_use -= state().block_bytes.extract(block).mapped();
    std::free(block);
  }
};

}  // namespace detail::custom
IMPEL_NAMESPACE_END
