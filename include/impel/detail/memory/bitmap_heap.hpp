// The allocator behind impel::heap: a bitmap with one bit for each unit of memory. Adjacent free blocks need no
// coalescing, a request usually takes one atomic operation, and no thread ever waits for another.
#pragma once

#include "../dispatch/kernel_side.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// The heap's header, which is stored at the start of its block, before the bitmap and the pages.
struct bitmap_heap {
  static constexpr std::size_t unit_bytes = 64;
  static constexpr std::size_t page_bytes = 64 * unit_bytes;  // one word of the bitmap

  std::uint64_t* words;
  char* pages;
  std::uint64_t page_count;
  std::uint64_t number;    // differs from every other heap's
  error_slot* own_errors;  // for a user's own kernel, whose launch has no error slot

  /// What a request is rounded up to: a power of two within a page, and whole pages beyond.
  static IMPEL_INLINE std::size_t block_bytes(std::size_t bytes) {
    if (bytes > page_bytes) return detail::round_up(bytes, page_bytes);
    return detail::ceil_power_of_two(detail::max(bytes, unit_bytes));
  }

  /// Allocates a size that block_bytes returned. The result is null only if a search of the whole heap found no room.
  IMPEL_HOST_DEVICE void* allocate(std::size_t bytes) const {
    const std::uint64_t span = detail::divide_up(bytes, page_bytes);
    const std::uint64_t places = page_count / span;
    if (places == 0) return nullptr;
    // Threads start at pseudo-random places, so that they seldom contend. Small blocks start in the lower half and
    // large ones in the upper half, because one small block makes a place unusable for a large one.
    const std::uint64_t half = detail::divide_up(places, 2);
    const std::uint64_t own = this_thread::number() * random_probes;
    std::uint64_t place = 0;
    for (std::uint64_t attempt = 0; attempt < random_probes + places; ++attempt) {
      if (attempt < random_probes) {
        place = detail::scrambled(own + attempt) % (attempt < random_probes / 2 ? half : places);
        if (bytes > page_bytes) place = places - 1 - place;
      } else {
        place = place + 1 == places ? 0 : place + 1;
      }
      if (void* block = bytes > page_bytes ? take_pages(place * span, span) : take_units(place, bytes)) return block;
    }
    return nullptr;
  }

  IMPEL_HOST_DEVICE void release(void* block, std::size_t bytes) const {
    const auto offset = static_cast<std::size_t>(static_cast<char*>(block) - pages);
    this_thread::fence();
    if (bytes > page_bytes) return release_pages(offset / page_bytes, bytes / page_bytes);
    this_thread::add(words + offset / page_bytes, 0 - (run_of(bytes) << offset % page_bytes / unit_bytes));
  }

 private:
  static constexpr std::uint64_t random_probes = 16;
  static constexpr std::uint64_t all_units = ~std::uint64_t{0};

  static IMPEL_INLINE std::uint64_t run_of(std::size_t bytes) { return all_units >> (64 - bytes / unit_bytes); }

  IMPEL_INLINE void* take_units(std::uint64_t page, std::size_t bytes) const {
    const auto units = static_cast<unsigned>(bytes / unit_bytes);
    for (;;) {
      const std::uint64_t taken = this_thread::load(words + page);
      unsigned unit = 0;
      while (unit < 64 && (taken >> unit & run_of(bytes)) != 0) unit += units;
      if (unit == 64) return nullptr;
      if (!this_thread::replace(words + page, taken, taken | run_of(bytes) << unit)) continue;
      this_thread::fence();  // the units may have been another thread's since the load
      return pages + page * page_bytes + unit * unit_bytes;
    }
  }

  IMPEL_INLINE void* take_pages(std::uint64_t first, std::uint64_t count) const {
    for (std::uint64_t k = 0; k < count; ++k) {
      if (this_thread::load(words + first + k) == 0 && this_thread::replace(words + first + k, 0, all_units)) continue;
      release_pages(first, k);
      return nullptr;
    }
    this_thread::fence();
    return pages + first * page_bytes;
  }

  IMPEL_INLINE void release_pages(std::uint64_t first, std::uint64_t count) const {
    for (std::uint64_t k = 0; k < count; ++k) this_thread::store(words + first + k, 0);
  }
};

}  // namespace detail
IMPEL_NAMESPACE_END
