// Runs one launch with a fiber for each thread, in a random order that a GPU would be allowed to choose.
//
// Blocks start in any order and run at different speeds. A warp runs until it reaches a block barrier or a global
// atomic, so it gets as far ahead of the others as it may; its lanes run one at a time, in any order, from one
// collective to the next. Memory is sequentially consistent: a missing fence does not show here.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <deque>
#include <exception>
#include <functional>
#include <memory>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "fiber.hpp"
#include "settings.hpp"

namespace emulator {

struct launch_plan {
  std::int64_t blocks;
  int threads;
  std::size_t storage_bytes;
  std::function<void(int rank, std::int64_t block, void* storage)> body;
};

using warp_words = std::array<std::uint32_t, width>;

/// Fills memory that nobody has written with bytes that are not zero, and not the same each time.
inline void poison(void* block, std::size_t bytes) { std::memset(block, static_cast<int>(0x81 + draw(0x7f)), bytes); }

struct free_memory {
  void operator()(void* block) const { std::free(block); }
};

/// Allocates exactly `bytes`, so that AddressSanitizer sees any access past the end. Returns null on failure.
inline void* allocate_poisoned(std::size_t bytes) {
  void* block = nullptr;
  if (posix_memalign(&block, 256, bytes) != 0) return nullptr;
  emulator::poison(block, bytes);
  return block;
}

class scheduler {
 public:
  static scheduler& instance() {
    static auto* const only = new scheduler;
    return *only;
  }

  /// Returns what went wrong, or an empty string.
  std::string run(const launch_plan& plan) {
    plan_ = &plan;
    fault_.clear();
    idle_loads_ = 0;
    stalled_ = nullptr;
    may_stall_ = settings.stalls_a_block;
    unstarted_.resize(static_cast<std::size_t>(plan.blocks));
    std::iota(unstarted_.begin(), unstarted_.end(), 0);
    const std::size_t resident = (may_stall_ ? 2 : 1) + draw(static_cast<std::size_t>(settings.most_resident_blocks));
    blocks_ = std::vector<block>(std::min(resident, unstarted_.size()));
    const auto threads = static_cast<std::size_t>(plan.threads);
    while (fibers_.size() < blocks_.size() * threads) fibers_.emplace_back(thread_main, fibers_.size());
    for (std::size_t i = 0; i < blocks_.size(); ++i) {
      blocks_[i].storage.reset(emulator::allocate_poisoned(plan.storage_bytes));
      blocks_[i].warps.resize(threads / width);
      for (std::size_t rank = 0; rank < threads; ++rank) {
        blocks_[i].warps[rank / width].fibers[rank % width] = &fibers_[i * threads + rank];
      }
      start(blocks_[i]);
    }
    running_ = &host_;
    in_kernel = true;
    switch_warp();
    in_kernel = false;
    if (!fault_.empty()) fibers_.clear();  // They have stopped halfway through a kernel.
    return fault_;
  }

  // ---- For the running thread. `line` tells one collective in the source from another.

  void sync(int line) {
    block& own = *block_;
    if (arrive(own.barrier, "barrier", line, plan_->threads)) {
      for (warp& each : own.warps) each.ready = all_lanes;
      return switch_warp();
    }
    switch_lane();
  }

  /// Returns every lane's word. The array is valid until this lane's next collective.
  const warp_words& exchange(const char* name, int line, std::uint32_t word) {
    warp& own = *warp_;
    warp_words& words = own.words[own.round % 2];
    words[lane_] = word;
    if (arrive(own.collective, name, line, width)) {
      ++own.round;
      own.ready = all_lanes;
    }
    switch_lane();
    return words;
  }

  void before_load() {
    if (++idle_loads_ > settings.most_idle_loads) fail("deadlock: it waits for a write that no resident block makes");
    yield();
  }

  void after_write() {
    idle_loads_ = 0;
    if (std::exchange(may_stall_, false)) stalled_ = block_;
    yield();
  }

  void yield() {
    warp_->ready |= std::uint64_t{1} << lane_;
    switch_warp();
  }

  std::uint64_t thread_number() const { return static_cast<std::uint64_t>(block_->number * 1024 + rank()); }

  /// Abandons the launch.
  [[noreturn]] void fail(const char* cause) {
    fault_ = "thread " + std::to_string(rank()) + " of block " + std::to_string(block_->number) + ": " + cause;
    resume(host_);
    std::abort();
  }

 private:
  static constexpr std::uint64_t all_lanes = ~std::uint64_t{0} >> (64 - width);

  struct rendezvous {
    int arrived = 0;
    const char* name = nullptr;
    int line = 0;
  };

  struct warp {
    std::array<fiber*, width> fibers{};
    std::uint64_t ready = 0;
    rendezvous collective;
    std::array<warp_words, 2> words{};  // A lane may write one round while another still reads the last.
    unsigned round = 0;
  };

  struct block {
    std::int64_t number = 0;
    int unfinished = 0;
    std::uint32_t speed = 1;
    rendezvous barrier;
    std::vector<warp> warps;
    std::unique_ptr<void, free_memory> storage;
  };

  int rank() const { return static_cast<int>((warp_ - block_->warps.data()) * width + lane_); }

  static void thread_main() {
    scheduler& self = instance();
    self.running_->started();
    for (;;) {
      if (!self.run_body()) self.fail(self.message_.c_str());
      self.finish_thread();
    }
  }

  bool run_body() {
    try {
      plan_->body(rank(), block_->number, block_->storage.get());
      return true;
    } catch (const std::exception& error) {
      message_ = std::string("exception in a kernel: ") + error.what();
      return false;
    }
  }

  void start(block& slot) {
    std::swap(unstarted_[draw(unstarted_.size())], unstarted_.back());
    slot.number = unstarted_.back();
    unstarted_.pop_back();
    slot.unfinished = plan_->threads;
    slot.speed = 1U << 2 * draw(3);
    emulator::poison(slot.storage.get(), plan_->storage_bytes);
    for (warp& each : slot.warps) each.ready = all_lanes;
  }

  void finish_thread() {
    idle_loads_ = 0;
    if (--block_->unfinished > 0 || unstarted_.empty()) return switch_lane();
    start(*block_);
    switch_warp();
  }

  /// Whether the running thread is the last of `expected` to arrive.
  bool arrive(rendezvous& place, const char* name, int line, int expected) {
    if (place.arrived == 0) {
      place = {0, name, line};
    } else if (place.line != line || (place.name != name && std::strcmp(place.name, name) != 0)) {
      message_ = "divergence: it is at " + describe({0, name, line}) + ", and another at " + describe(place);
      fail(message_.c_str());
    }
    if (++place.arrived < expected) return false;
    place.arrived = 0;
    return true;
  }

  static std::string describe(const rendezvous& place) {
    return std::string("the ") + place.name + " on line " + std::to_string(place.line);
  }

  void switch_lane() {
    if (warp_->ready == 0) return switch_warp();
    const std::uint64_t from_random_lane = warp_->ready & all_lanes << draw(width);
    lane_ = static_cast<unsigned>(__builtin_ctzll(from_random_lane != 0 ? from_random_lane : warp_->ready));
    warp_->ready &= ~(std::uint64_t{1} << lane_);
    resume(*warp_->fibers[lane_]);
  }

  void switch_warp() {
    block_ = choose_block();
    if (block_ == nullptr) block_ = std::exchange(stalled_, nullptr);
    if (block_ == nullptr) return resume(host_);
    std::vector<warp>& warps = block_->warps;
    const std::size_t first = draw(warps.size());
    for (std::size_t step = 0; step < warps.size(); ++step) {
      warp_ = &warps[(first + step) % warps.size()];
      if (warp_->ready != 0) return switch_lane();
    }
    const auto waiting = [](const warp& each) { return each.collective.arrived > 0; };
    const auto split = std::find_if(warps.begin(), warps.end(), waiting);
    fault_ = "block " + std::to_string(block_->number) + ": divergence: some threads never reach " +
             describe(split != warps.end() ? split->collective : block_->barrier);
    resume(host_);
  }

  /// Picks one of the running blocks, with chances in proportion to their speeds.
  block* choose_block() {
    block* chosen = nullptr;
    std::uint32_t speeds = 0;
    for (block& each : blocks_) {
      if (each.unfinished == 0 || &each == stalled_) continue;
      speeds += each.speed;
      if (draw(speeds) < each.speed) chosen = &each;
    }
    return chosen;
  }

  void resume(fiber& next) {
    if (&next != running_) std::exchange(running_, &next)->switch_to(next);
  }

  fiber host_;
  std::deque<fiber> fibers_;
  std::vector<block> blocks_;
  std::vector<std::int64_t> unstarted_;
  const launch_plan* plan_ = nullptr;
  fiber* running_ = nullptr;
  block* block_ = nullptr;
  warp* warp_ = nullptr;
  unsigned lane_ = 0;
  block* stalled_ = nullptr;
  bool may_stall_ = false;
  std::int64_t idle_loads_ = 0;
  std::string message_;  // It is kept here, since a failing thread's stack is never unwound.
  std::string fault_;
};

}  // namespace emulator
