// The implementation of the pool resources in mr/pool.hpp. It never reads or writes the memory that it hands out.
#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <vector>

#include "../../mr/allocator.hpp"
#include "../../mr/fancy_pointer_resource.hpp"
#include "../../mr/pool_options.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

namespace adl {
struct no_mutex {
  void lock() {}
  void unlock() {}
};

/// Small blocks are carved from chunks and kept in one free list for each power-of-two size. Oversized blocks come from
/// upstream one by one. The records are in host memory from `Bookkeeper`. Freeing a block adds no record, so it cannot
/// fail.
template <class Upstream, class Bookkeeper, class Mutex>
class block_pool : public mr::memory_resource<typename Upstream::pointer>, mr::validator2<Upstream, Bookkeeper> {
 public:
  using pointer = typename Upstream::pointer;

  static mr::pool_options get_default_options() {
    mr::pool_options options{};
    options.min_blocks_per_chunk = 16;
    options.min_bytes_per_chunk = 1024;
    options.max_blocks_per_chunk = std::size_t{1} << 20;
    options.max_bytes_per_chunk = std::size_t{1} << 30;
    options.smallest_block_size = mr::default_alignment;
    options.largest_block_size = std::size_t{1} << 20;
    options.alignment = mr::default_alignment;
    options.cache_oversized = true;
    options.cached_size_cutoff_factor = 16;
    options.cached_alignment_cutoff_factor = 16;
    return options;
  }

  block_pool(Upstream* upstream, Bookkeeper* bookkeeper, mr::pool_options options = get_default_options())
      : upstream_(upstream), records_(bookkeeper), options_(options) {
    if (upstream == nullptr || bookkeeper == nullptr) throw std::invalid_argument("impel: a pool's resource is null");
    if (!options.validate()) throw std::invalid_argument("impel: a pool's options contradict each other");
  }
  block_pool(mr::pool_options options = get_default_options())
      : block_pool(mr::get_global_resource<Upstream>(), mr::get_global_resource<Bookkeeper>(), options) {}
  block_pool(const block_pool&) = delete;
  block_pool& operator=(const block_pool&) = delete;
  ~block_pool() override { release(); }

  /// Gives all memory back upstream, even what is still in use.
  void release() {
    const std::lock_guard<Mutex> lock(mutex_);
    for (auto* const held : {&chunks_, &in_use_, &cached_}) release_all(*held);
    size_classes_.clear();
  }

  [[nodiscard]] pointer do_allocate(std::size_t bytes, std::size_t alignment = mr::default_alignment) override {
    const std::lock_guard<Mutex> lock(mutex_);
    bytes = detail::max(bytes, options_.smallest_block_size);
    if (is_oversized(bytes, alignment)) return allocate_oversized(bytes, alignment);
    const std::size_t size = block_size(bytes);
    size_class& blocks = size_classes_.try_emplace(size, &records_).first->second;
    if (blocks.free.empty()) add_chunk(blocks, size);
    const pointer block = blocks.free.back();
    blocks.free.pop_back();
    return block;
  }

  void do_deallocate(pointer block, std::size_t bytes, std::size_t alignment = mr::default_alignment) override {
    const std::lock_guard<Mutex> lock(mutex_);
    if (is_oversized(bytes, alignment)) return deallocate_oversized(block);
    size_classes_.at(block_size(bytes)).free.push_back(block);
  }

 private:
  using record_resource = mr::fancy_pointer_resource<Bookkeeper, void*>;
  template <class T>
  using record_allocator = mr::allocator<T, record_resource>;

  /// The free blocks of one size. The vector has capacity for all blocks of that size, so freeing never allocates.
  struct size_class {
    explicit size_class(record_resource* memory) : free(memory) {}
    std::vector<pointer, record_allocator<pointer>> free;
    std::size_t total = 0;
  };

  struct allocation {
    pointer block;
    std::size_t bytes;
    std::size_t alignment;
  };
  using allocation_map =
      std::multimap<std::size_t, allocation, std::less<>, record_allocator<std::pair<const std::size_t, allocation>>>;

  bool is_oversized(std::size_t bytes, std::size_t alignment) const {
    return bytes > options_.largest_block_size || alignment > options_.alignment;
  }

  std::size_t block_size(std::size_t bytes) const {
    std::size_t size = options_.smallest_block_size;
    while (size < bytes) size *= 2;
    return size;
  }

  static std::size_t address_of(const pointer& block) {
    return reinterpret_cast<std::uintptr_t>(pointer_traits<pointer>::get(block));
  }

  void add_chunk(size_class& blocks, std::size_t size) {
    const std::size_t fewest =
        detail::max(options_.min_blocks_per_chunk, detail::divide_up(options_.min_bytes_per_chunk, size));
    const std::size_t most = detail::min(options_.max_blocks_per_chunk, options_.max_bytes_per_chunk / size);
    const std::size_t count = detail::max<std::size_t>(detail::min(blocks.total + fewest, most), 1);
    blocks.free.reserve(blocks.total + count);
    using bytes = typename pointer_traits<pointer>::template rebind<char>::other;
    const auto chunk = static_cast<bytes>(allocate_upstream(chunks_, count * size, options_.alignment));
    for (std::size_t i = count; i-- > 0;) {
      blocks.free.push_back(static_cast<pointer>(chunk + static_cast<std::ptrdiff_t>(i * size)));
    }
    blocks.total += count;
  }

  /// Returns the smallest suitable cached block, or else a new one.
  pointer allocate_oversized(std::size_t bytes, std::size_t alignment) {
    for (auto fit = cached_.lower_bound(bytes); fit != cached_.end(); ++fit) {
      const allocation found = fit->second;
      if (found.bytes / bytes >= options_.cached_size_cutoff_factor && found.bytes != bytes) break;
      const bool is_stricter = found.alignment > alignment;
      if (found.alignment == alignment ||
          (is_stricter && found.alignment / alignment < options_.cached_alignment_cutoff_factor)) {
        move_record(cached_.extract(fit), address_of(found.block), in_use_);
        return found.block;
      }
    }
    return allocate_upstream(in_use_, bytes, alignment);
  }

  void deallocate_oversized(const pointer& block) {
    auto [record, last] = in_use_.equal_range(address_of(block));
    while (record != last && !(record->second.block == block)) ++record;
    if (record == last) throw std::invalid_argument("impel: this block does not come from this pool");
    const allocation found = record->second;
    if (options_.cache_oversized) return move_record(in_use_.extract(record), found.bytes, cached_);
    in_use_.erase(record);
    upstream_->do_deallocate(found.block, found.bytes, found.alignment);
  }

  static void move_record(typename allocation_map::node_type record, std::size_t key, allocation_map& to) {
    record.key() = key;
    to.insert(static_cast<typename allocation_map::node_type&&>(record));
  }

  /// Allocates from upstream. If that is out of memory, it releases the cached blocks and tries again.
  pointer allocate_upstream(allocation_map& to, std::size_t bytes, std::size_t alignment) {
    std::optional<pointer> block;
    try {
      block.emplace(upstream_->do_allocate(bytes, alignment));
      to.emplace(address_of(*block), allocation{*block, bytes, alignment});
      return *block;
    } catch (const std::bad_alloc&) {
      if (block) upstream_->do_deallocate(*block, bytes, alignment);
      if (cached_.empty()) throw;
    }
    release_all(cached_);
    return allocate_upstream(to, bytes, alignment);
  }

  void release_all(allocation_map& held) {
    for (const auto& [key, record] : held) upstream_->do_deallocate(record.block, record.bytes, record.alignment);
    held.clear();
  }

  Upstream* upstream_;
  record_resource records_;
  mr::pool_options options_;
  Mutex mutex_;
  std::map<std::size_t, size_class, std::less<>, record_allocator<std::pair<const std::size_t, size_class>>>
      size_classes_{&records_};
  allocation_map chunks_{&records_};
  allocation_map in_use_{&records_};  // oversized blocks in use, by address
  allocation_map cached_{&records_};  // free oversized blocks, by size
};
}  // namespace adl

}  // namespace detail
IMPEL_NAMESPACE_END
