// An allocator for par(allocator) that counts requests and bytes, can fail on demand, and guarantees no alignment.
#pragma once

#include <map>
#include <new>

#include "guarded.hpp"

namespace support {

/// Its blocks start at odd addresses and are not zero. A write outside one fails the test.
class counting_allocator {
 public:
  using value_type = char;

  std::size_t requests = 0;
  std::size_t bytes_in_use = 0;
  std::size_t peak_bytes = 0;
  std::size_t failing_request = SIZE_MAX;  // counted from 1; later ones fail too
  std::size_t limit = SIZE_MAX;            // on the bytes in use

  char* allocate(std::ptrdiff_t count) {
    const auto bytes = static_cast<std::size_t>(count);
    if (++requests >= failing_request || bytes > limit - bytes_in_use) throw std::bad_alloc();
    guarded_bytes block(nullptr, bytes, 1);
    char* data = static_cast<char*>(block.data());
    blocks_.emplace(data, std::move(block));
    peak_bytes = std::max(peak_bytes, bytes_in_use += bytes);
    return data;
  }

  void deallocate(char* data, std::size_t bytes) {
    const auto block = blocks_.extract(data);
    CHECK_MESSAGE((!block.empty() && block.mapped().is_blank_outside(bytes)), "a bad block, or a write outside it");
    bytes_in_use -= bytes;
  }

 private:
  std::map<char*, guarded_bytes> blocks_;
};

}  // namespace support
