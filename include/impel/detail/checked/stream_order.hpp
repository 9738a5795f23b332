// Finds races between the streams that impel owns, with a vector clock for each.
#pragma once

#include <algorithm>
#include <vector>

#include "vectors.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::checked {

/// Streams are identified by their vendor's stream_key. A stream that was not registered with `open` is ignored.
class stream_order {
 public:
  static stream_order& instance() {
    static auto* const only = new stream_order;
    return *only;
  }

  void open(std::uint64_t key) {
    const lock held(mutex_);
    streams_[key] = {};
  }

  void close(std::uint64_t key) {
    finish(key);
    const lock held(mutex_);
    streams_.erase(key);
  }

  /// Stops reporting races for a stream whose native handle the user has, since they may order it in ways that impel
  /// cannot see.
  void share(std::uint64_t key) {
    const lock held(mutex_);
    if (streams_.count(key) != 0) streams_[key].is_shared = true;
  }

  /// Records that stream `key` waits for the work queued so far on `predecessor`.
  void follow(std::uint64_t key, std::uint64_t predecessor) {
    const lock held(mutex_);
    if (streams_.count(key) == 0) return;
    if (streams_.count(predecessor) == 0) streams_[key].is_shared = true;
    if (streams_.count(predecessor) == 0) return;
    clock& own = streams_[key].seen;
    for (const auto& [other, time] : streams_[predecessor].seen) own[other] = detail::max(own[other], time);
  }

  /// Records that the host has seen the stream's work complete, and with it all the work that the stream waited for.
  void finish(std::uint64_t key) {
    const lock held(mutex_);
    if (streams_.count(key) == 0) return;
    clock& seen = streams_[key].seen;
    drop([&](const access& each) { return each.time <= seen[each.stream]; });
  }

  /// Forgets the accesses to a freed block. Freeing waits for them, and the address may be reused.
  void forget(const bytes& block) noexcept {
    const lock held(mutex_);
    drop([&](const access& each) { return each.memory.overlaps(block); });
  }

  /// Records an access, and throws if it races with one on another stream.
  void touch(std::uint64_t key, const bytes& memory, bool writes) {
    const lock held(mutex_);
    if (streams_.count(key) == 0) return;
    stream_state& own = streams_[key];
    for (const access& earlier : accesses_) {
      if (!earlier.memory.overlaps(memory) || !(writes || earlier.writes)) continue;
      if (earlier.time <= own.seen[earlier.stream] || own.is_shared || streams_[earlier.stream].is_shared) continue;
      throw usage_error(std::string("a race between two streams: it ") + (writes ? "writes" : "reads") +
                        " memory that " + earlier.algorithm + (earlier.writes ? " writes" : " reads") +
                        " on another stream. Order them with wait_for or wait");
    }
    drop([&](const access& each) {
      return each.stream == key && memory.first <= each.memory.first && each.memory.last <= memory.last &&
             (writes || !each.writes);
    });
    accesses_.push_back({key, own.seen[key] = ++now_, memory, writes, algorithm_scope::current()});
  }

 private:
  using lock = std::lock_guard<std::mutex>;
  /// A vector clock: for each stream, the time of its last access that is known to happen before.
  using clock = std::map<std::uint64_t, std::uint64_t>;

  struct stream_state {
    clock seen;
    bool is_shared = false;
  };

  struct access {
    std::uint64_t stream;
    std::uint64_t time;
    bytes memory;
    bool writes;
    const char* algorithm;
  };

  template <class Predicate>
  void drop(const Predicate& is_over) {
    accesses_.erase(std::remove_if(accesses_.begin(), accesses_.end(), is_over), accesses_.end());
  }

  std::mutex mutex_;
  std::map<std::uint64_t, stream_state> streams_;
  std::vector<access> accesses_;  // the accesses that may not have completed
  std::uint64_t now_ = 0;
};

}  // namespace detail::checked
IMPEL_NAMESPACE_END
