// A registry of every live vector's memory, which a checked build uses for bounds and lifetime checks.
#pragma once

#include <iterator>
#include <map>
#include <mutex>
#include <set>
#include <shared_mutex>

#include "../config.hpp"
#include "usage_error.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::checked {

/// The addresses from `first` up to `last`.
struct bytes {
  std::uintptr_t first = 0;
  std::uintptr_t last = 0;

  bool overlaps(const bytes& other) const { return first < other.last && other.first < last; }
};

class vectors {
 public:
  static vectors& instance() {
    static auto* const only = new vectors;
    return *only;
  }

  /// Registers a new block and returns its number. Unlike addresses, these numbers are never reused.
  std::uint64_t open(const void* block, std::size_t capacity_bytes) {
    const std::lock_guard<std::shared_mutex> lock(mutex_);
    blocks_[address_of(block)] = {0, capacity_bytes};
    return *live_.insert(++last_number_).first;
  }

  void resize(const void* block, std::size_t size_bytes) noexcept {
    const std::lock_guard<std::shared_mutex> lock(mutex_);
    if (const auto found = blocks_.find(address_of(block)); found != blocks_.end()) found->second.size = size_bytes;
  }

  void close(const void* block, std::uint64_t number) noexcept {
    const std::lock_guard<std::shared_mutex> lock(mutex_);
    blocks_.erase(address_of(block));
    live_.erase(number);
  }

  /// Throws if the block has been freed. An iterator that was made from a pointer has number 0, and is not checked.
  void require_live(std::uint64_t number) const {
    const std::shared_lock<std::shared_mutex> lock(mutex_);
    if (number != 0 && live_.count(number) == 0) throw usage_error("an iterator's vector was freed or reallocated");
  }

  /// Returns the elements of the vector whose block holds `address`. A null address is an empty vector, and memory that
  /// belongs to no vector is treated as unbounded.
  bytes elements_around(std::uintptr_t address) const {
    if (address == 0) return {};
    const std::shared_lock<std::shared_mutex> lock(mutex_);
    const auto found = std::make_reverse_iterator(blocks_.upper_bound(address));
    if (found == blocks_.rend() || address - found->first >= found->second.capacity) return {0, INTPTR_MAX};
    return {found->first, found->first + found->second.size};
  }

 private:
  struct lengths {
    std::size_t size;
    std::size_t capacity;
  };

  static std::uintptr_t address_of(const void* block) { return reinterpret_cast<std::uintptr_t>(block); }

  mutable std::shared_mutex mutex_;
  std::map<std::uintptr_t, lengths> blocks_;
  std::set<std::uint64_t> live_;
  std::uint64_t last_number_ = 0;
};

}  // namespace detail::checked
IMPEL_NAMESPACE_END
