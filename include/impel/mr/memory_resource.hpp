/// \file
/// `memory_resource`: std::pmr's interface, for any kind of pointer.
#pragma once

#include <cstddef>

#include "../detail/config.hpp"

IMPEL_NAMESPACE_BEGIN
namespace mr {

inline constexpr std::size_t default_alignment = alignof(std::max_align_t);

/// The do_ members are public so that code which knows a resource's final type can skip the virtual call.
template <class Pointer = void*>
class memory_resource {
 public:
  using pointer = Pointer;

  memory_resource() = default;
  memory_resource(const memory_resource&) = default;
  memory_resource& operator=(const memory_resource&) = default;
  virtual ~memory_resource() = default;

  [[nodiscard]] Pointer allocate(std::size_t bytes, std::size_t alignment = default_alignment) {
    return do_allocate(bytes, alignment);
  }
  /// Takes the size and alignment that the block was allocated with.
  void deallocate(Pointer block, std::size_t bytes, std::size_t alignment = default_alignment) noexcept {
    do_deallocate(block, bytes, alignment);
  }
  /// Whether each resource can free the other's blocks.
  bool is_equal(const memory_resource& other) const noexcept { return do_is_equal(other); }

  virtual Pointer do_allocate(std::size_t bytes, std::size_t alignment) = 0;
  virtual void do_deallocate(Pointer block, std::size_t bytes, std::size_t alignment) = 0;
  IMPEL_HOST_DEVICE virtual bool do_is_equal(const memory_resource& other) const noexcept { return this == &other; }
};

template <class Pointer>
bool
operator==(const memory_resource<Pointer>& left, const memory_resource<Pointer>& right) noexcept {
  return &left == &right || left.is_equal(right);
}
template <class Pointer>
bool
operator!=(const memory_resource<Pointer>& left, const memory_resource<Pointer>& right) noexcept {
  return !(left == right);
}

/// The program's one default-constructed Resource. It is never destroyed, so static vectors can always free into it.
template <class Resource>
Resource*
get_global_resource() {
  static auto* const resource = new Resource;
  return resource;
}

/// A base class that checks that `Resource` is a memory resource.
template <class Resource>
struct validator {
  static_assert(std::is_base_of_v<memory_resource<typename Resource::pointer>, Resource>,
                "impel: a memory resource must derive from mr::memory_resource");
};
template <class A, class B>
struct validator2 {
  static_assert(sizeof(validator<A>) != 0 && sizeof(validator<B>) != 0);
};

/// Wraps any resource in one type.
template <class Pointer = void*>
class polymorphic_adaptor_resource final : public memory_resource<Pointer> {
 public:
  polymorphic_adaptor_resource(memory_resource<Pointer>* upstream) : upstream_(upstream) {}

  Pointer do_allocate(std::size_t bytes, std::size_t alignment = default_alignment) override {
    return upstream_->allocate(bytes, alignment);
  }
  void do_deallocate(Pointer block, std::size_t bytes, std::size_t alignment) override {
    upstream_->deallocate(block, bytes, alignment);
  }
  IMPEL_HOST_DEVICE bool do_is_equal(const memory_resource<Pointer>& other) const noexcept override {
    return upstream_->do_is_equal(other);
  }

 private:
  memory_resource<Pointer>* upstream_;
};

}  // namespace mr
IMPEL_NAMESPACE_END
