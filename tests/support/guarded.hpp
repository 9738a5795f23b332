// Device buffers with a chosen misalignment, and with guard bytes on both sides that detect out-of-bounds writes.
#pragma once

#include <impel/device_ptr.hpp>

#include "compare.hpp"

namespace support {

/// Untyped, so that every element type shares the code that moves it.
class guarded_bytes {
 public:
  static constexpr std::size_t margin = 512;  // keeps the allocation's alignment
  static constexpr unsigned char blank = 0xc5;

  /// `bytes` bytes, `offset` bytes past an aligned address. They are blank if `contents` is null.
  guarded_bytes(const void* contents, std::size_t bytes, std::size_t offset) : start_(margin + offset) {
    std::vector<unsigned char> image(start_ + bytes + margin, blank);
    if (contents != nullptr && bytes > 0) std::memcpy(image.data() + start_, contents, bytes);
    device_.assign(image.data(), image.data() + image.size());
  }

  void* data() { return impel::raw_pointer_cast(device_.data()) + start_; }

  void read(void* to, std::size_t bytes) const { copy_out(start_, bytes, to); }

  /// Whether everything but the first `bytes` bytes is blank.
  bool is_blank_outside(std::size_t bytes) const {
    return start_ + bytes + margin <= device_.size() && is_blank(0, start_) && is_blank(start_ + bytes, device_.size());
  }

 private:
  void copy_out(std::size_t first, std::size_t bytes, void* to) const {
    impel::copy_n(device_.begin() + static_cast<std::ptrdiff_t>(first), bytes, static_cast<unsigned char*>(to));
  }

  bool is_blank(std::size_t first, std::size_t last) const {
    std::vector<unsigned char> bytes(last - first);
    copy_out(first, bytes.size(), bytes.data());
    return bytes == std::vector<unsigned char>(bytes.size(), blank);
  }

  std::size_t start_;
  impel::device_vector<unsigned char> device_;
};

template <class T>
class guarded {
 public:
  /// A copy of `items`, `offset` elements past an aligned address.
  explicit guarded(const std::vector<T>& items, std::size_t offset = 0)
      : size_(items.size()), filled_(size_), bytes_(items.data(), size_ * sizeof(T), offset * sizeof(T)) {}

  /// Room for an output. What the output does not need must stay untouched.
  explicit guarded(std::size_t room, std::size_t offset = 0)
      : size_(room), filled_(0), bytes_(nullptr, room * sizeof(T), offset * sizeof(T)) {}

  T* data() { return static_cast<T*>(bytes_.data()); }
  impel::device_ptr<T> begin() { return impel::device_ptr<T>(data()); }
  impel::device_ptr<T> end() { return impel::device_ptr<T>(data() + size_); }
  std::size_t position_of(impel::device_ptr<T> iterator) { return static_cast<std::size_t>(iterator - begin()); }

  std::vector<T> read(std::size_t count) const {
    REQUIRE_MESSAGE(bytes_.is_blank_outside(std::max(count, filled_) * sizeof(T)), "a write outside the range");
    std::vector<unsigned char> bytes(count * sizeof(T));
    bytes_.read(bytes.data(), bytes.size());
    const auto* first = reinterpret_cast<const T*>(bytes.data());
    return {first, first + count};
  }
  std::vector<T> read() const { return read(size_); }
  std::vector<T> read_to(impel::device_ptr<T> last) { return read(position_of(last)); }

 private:
  std::size_t size_;
  std::size_t filled_;
  guarded_bytes bytes_;
};

/// A flag in device memory, which a functor sets if it is called with an invalid argument.
class error_flag {
 public:
  std::uint8_t* flag() { return flag_.data(); }
  bool raised() const { return flag_.read()[0] != 0; }

 private:
  guarded<std::uint8_t> flag_{std::vector<std::uint8_t>(1)};
};

}  // namespace support
