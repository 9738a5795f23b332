// The emulated devices as the host sees them: memory, streams, graphs and resets.
//
// A stream does nothing until somebody waits for it, so a missing wait reads stale memory every time. With several
// devices, a kernel that touches another device's memory crashes.
#pragma once

#include <sys/mman.h>

#include <cstdio>
#include <list>
#include <map>
#include <mutex>

#include "scheduler.hpp"

namespace emulator {

/// Each value is a stream, and none is ordered with another. 0 is the current device's default stream.
enum class stream : int {};

using step = std::function<void(std::string& fault)>;
using graph = std::vector<step>;

inline thread_local int current_device = 0;
inline constexpr int every_device = -1;

/// Hold `lock()` around every other call.
class runtime {
 public:
  struct queue {
    int device = current_device;
    std::list<step> steps;
    std::uint64_t done = 0;
    std::string fault;
    graph* recording = nullptr;
  };

  static runtime& instance() {
    static auto* const only = new runtime;
    return *only;
  }
  std::unique_lock<std::mutex> lock() {
    if (in_kernel) {
      static_cast<void>(
          std::fputs("emulator: a kernel called the host's runtime, as a device_reference does here\n", stderr));
      std::abort();
    }
    return std::unique_lock<std::mutex>(mutex_);
  }

  // ---- Streams.

  queue& of(stream handle) { return streams_[{handle, handle == stream{} ? current_device : 0}]; }

  /// Streams are numbered downwards, which leaves the positive numbers to tests.
  stream create_stream() {
    const stream created{--last_created_};
    of(created);
    return created;
  }

  void enqueue(stream handle, step next) {
    queue& work = of(handle);
    work.recording != nullptr ? work.recording->push_back(std::move(next)) : work.steps.push_back(std::move(next));
  }

  void follow(stream handle, stream leader) {
    queue& first = of(leader);
    const std::uint64_t mark = first.done + first.steps.size();
    if (&first != &of(handle)) enqueue(handle, [&first, mark](std::string& /*fault*/) { drain(first, mark); });
  }

  static void drain(queue& work, std::uint64_t mark = UINT64_MAX) {
    for (; !work.steps.empty() && work.done < mark; work.steps.pop_front(), ++work.done) work.steps.front()(work.fault);
  }
  void drain_all() {
    for (auto& [handle, work] : streams_) drain(work);
  }

  std::string run(int device, const launch_plan& plan) {
    ++counters.launches;
    protect_others(device, PROT_NONE);
    std::string fault = scheduler::instance().run(plan);
    protect_others(device, PROT_READ | PROT_WRITE);
    return fault;
  }

  // ---- Memory.

  void* take(std::size_t bytes, int device) {
    if (settings.driver_reclaims_pool && bytes > settings.memory_bytes - counters.bytes_in_use) trim_pool(0);
    if (bytes > settings.memory_bytes - counters.bytes_in_use) return nullptr;
    const bool is_paged = settings.devices > 1;
    void* const block = is_paged ? std::aligned_alloc(page, whole_pages(bytes)) : emulator::allocate_poisoned(bytes);
    if (block == nullptr) return nullptr;
    if (is_paged) emulator::poison(block, bytes);
    blocks_[block] = {bytes, device, is_paged};
    counters.bytes_in_use += bytes;
    return block;
  }

  void give_back(void* block) {
    if (const auto found = blocks_.extract(block)) {
      counters.bytes_in_use -= found.mapped().bytes;
      std::free(block);
    }
  }

  /// The stream-ordered pool is only a count of the idle bytes that it keeps from other allocations.
  void give_to_pool(void* block) {
    const std::size_t before = counters.bytes_in_use;
    give_back(block);
    pooled_bytes_ += before - std::exchange(counters.bytes_in_use, before);
  }
  std::size_t pooled_bytes() const { return pooled_bytes_; }
  void trim_pool(std::size_t bytes) {
    if (pooled_bytes_ > bytes) counters.bytes_in_use -= std::exchange(pooled_bytes_, bytes) - bytes;
  }

  bool reaches(const void* address) {
    const auto found = std::make_reverse_iterator(blocks_.upper_bound(const_cast<void*>(address)));
    if (found == blocks_.rend() || address > static_cast<char*>(found->first) + found->second.bytes) return false;
    return found->second.device == current_device || found->second.device == every_device;
  }

  std::uint64_t context() const { return resets_ << 8 | static_cast<std::uint64_t>(current_device); }

  /// Frees all memory on every device, as a device reset does.
  void reset() {
    drain_all();
    while (!blocks_.empty()) give_back(blocks_.begin()->first);
    trim_pool(0);
    ++resets_;
  }

 private:
  static constexpr std::size_t page = 4096;

  struct block_state {
    std::size_t bytes;
    int device;
    bool is_paged;
  };

  static std::size_t whole_pages(std::size_t bytes) { return (bytes / page + 1) * page; }

  void protect_others(int device, int protection) {
    if (settings.devices == 1) return;
    for (const auto& [block, state] : blocks_) {
      if (state.is_paged && state.device != device && state.device != every_device) {
        mprotect(block, whole_pages(state.bytes), protection);
      }
    }
  }

  std::mutex mutex_;
  std::map<std::pair<stream, int>, queue> streams_;
  std::map<void*, block_state> blocks_;
  std::size_t pooled_bytes_ = 0;
  int last_created_ = 0;
  std::uint64_t resets_ = 1;
};

/// Returns the work that `record` queues on `handle` as a graph, without running it.
template <class Record>
graph capture(stream handle, const Record& record) {
  graph recorded;
  const auto stop = [](runtime::queue* work) { work->recording = nullptr; };
  const std::unique_ptr<runtime::queue, decltype(stop)> work(&runtime::instance().of(handle), stop);
  work->recording = &recorded;
  record();
  return recorded;
}

inline void replay(const graph& recorded, stream handle) {
  const auto held = runtime::instance().lock();
  for (const step& each : recorded) runtime::instance().enqueue(handle, each);
}

}  // namespace emulator
