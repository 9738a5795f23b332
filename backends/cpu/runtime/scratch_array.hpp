// An array of default-initialised elements in scratch memory.
#pragma once

#include <new>

#include "../../seq/host_memory.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

template <class T>
class scratch_array {
 public:
  scratch_array(const seq::host_memory& memory, index count)
      : block_(memory.scratch(static_cast<std::size_t>(count) * sizeof(T))),
        data_(static_cast<T*>(block_.data())),
        count_(count) {
    for (index i = 0; i < count_; ++i) ::new (static_cast<void*>(data_ + i)) T;
  }
  scratch_array(const scratch_array&) = delete;
  scratch_array& operator=(const scratch_array&) = delete;
  ~scratch_array() {
    for (index i = 0; i < count_; ++i) data_[i].~T();
  }

  T* data() const { return data_; }
  T& operator[](index i) const { return data_[i]; }

 private:
  scratch_block block_;
  T* data_;
  index count_;
};

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
