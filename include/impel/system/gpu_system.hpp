// The names that every GPU system has, and the state that its policies carry.
#pragma once

#include "../detail/dispatch/policy.hpp"
#include "../detail/primitives/runtime.hpp"
#include "memory_names.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

namespace adl {
template <class Vendor>
void
apply_call_options(const execution_policy_marker& /*policy*/, gpu::call_options<Vendor>& /*options*/) {}
}  // namespace adl

/// Detects another library's reference to a stream, such as cuda::stream_ref.
template <class Reference, class Vendor>
using if_stream_reference =
    require<std::is_same_v<decltype(std::declval<const Reference&>().get()), typename Vendor::stream> &&
            !std::is_convertible_v<const Reference&, typename Vendor::stream>>;

namespace adl {
/// A policy with a stream and other options. Each setter returns a changed copy.
template <class Derived, class Base, class Vendor, gpu::completion Completion>
class stream_policy : public Base {
 public:
  using vendor_type = Vendor;

  stream_policy(typename Vendor::stream stream = Vendor::default_stream()) : place_{stream} {}

  /// A native stream must belong to the current device. An impel::stream knows its own.
  Derived on(const typename Vendor::stream& stream) const { return on(gpu::placed_stream<Vendor>{stream}); }
  template <class Reference, if_stream_reference<Reference, Vendor> = 0>
  Derived on(const Reference& stream) const {
    return on(stream.get());
  }
  Derived on(const basic_stream<Vendor>& stream) const { return on(place_of(stream)); }
  Derived on(const gpu::placed_stream<Vendor>& place) const { return with(&stream_policy::place_, place); }

  /// No block waits for another. Results have the same bits in both modes.
  Derived multi_launch() const { return with(&stream_policy::mode_, gpu::progress::multi_launch); }
  Derived single_pass() const { return with(&stream_policy::mode_, gpu::progress::single_pass); }

  /// At most this many blocks run at once, which leaves room for other streams.
  Derived max_blocks(int blocks) const {
    return with(&stream_policy::most_blocks_, index{detail::positive_cap(blocks)});
  }
  /// Sorts take at most a quarter of their input's size in scratch.
  Derived low_memory() const { return with(&stream_policy::saves_memory_, true); }
  /// For a CPU's threads. A GPU has nothing to choose.
  Derived max_threads(int /*threads*/) const { return static_cast<const Derived&>(*this); }

 private:
  template <class T>
  Derived with(T stream_policy::* option, const T& value) const {
    Derived changed = static_cast<const Derived&>(*this);
    static_cast<stream_policy&>(changed).*option = value;
    return changed;
  }

  friend typename Vendor::stream get_stream(const stream_policy& policy) { return policy.place_.handle; }
  friend void apply_call_options(const stream_policy& policy, gpu::call_options<Vendor>& options) {
    options.device = policy.place_.device;
    options.completion_mode = Completion;
    if (policy.mode_ != gpu::progress::device_default) options.progress_mode = policy.mode_;
    options.most_blocks = policy.most_blocks_;
    options.saves_memory = policy.saves_memory_;
  }

  gpu::placed_stream<Vendor> place_;
  gpu::progress mode_ = gpu::progress::device_default;
  index most_blocks_ = INT64_MAX;
  bool saves_memory_ = false;
};

/// par and par_nosync. They hold nothing, so that they can be constants, and turn into an `OnStream` when given state.
template <class Base, class OnStream, template <class> class OnStreamBase>
struct stateless_policy : Base, allocator_aware_execution_policy<OnStreamBase> {
  using stream_attachment_type = OnStream;

  OnStream on(const typename OnStream::vendor_type::stream& stream) const { return OnStream(stream); }
  template <class Reference, if_stream_reference<Reference, typename OnStream::vendor_type> = 0>
  OnStream on(const Reference& stream) const {
    return OnStream(stream.get());
  }
  OnStream on(const basic_stream<typename OnStream::vendor_type>& stream) const { return OnStream().on(stream); }
  OnStream on(const gpu::placed_stream<typename OnStream::vendor_type>& place) const { return OnStream().on(place); }
  OnStream max_blocks(int blocks) const { return OnStream().max_blocks(blocks); }
  OnStream max_threads(int /*threads*/) const { return OnStream(); }
  OnStream low_memory() const { return OnStream().low_memory(); }
  OnStream multi_launch() const { return OnStream().multi_launch(); }
  OnStream single_pass() const { return OnStream().single_pass(); }

  friend void apply_call_options(const stateless_policy& /*policy*/,
                                 gpu::call_options<typename OnStream::vendor_type>& options) {
    apply_call_options(OnStream(options.stream), options);
  }
};
}  // namespace adl

}  // namespace detail
IMPEL_NAMESPACE_END

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names
#define IMPEL_DETAIL_GPU_POLICY(par, on_stream, completion_mode)                                               \
  template <class Derived>                                                                                     \
  struct on_stream##_base : impel::detail::stream_policy<Derived, execution_policy<Derived>, vendor,           \
                                                         impel::detail::gpu::completion::completion_mode> {    \
    using on_stream##_base::stream_policy::stream_policy;                                                      \
  };                                                                                                           \
  struct on_stream : on_stream##_base<on_stream> {                                                             \
    using on_stream##_base<on_stream>::on_stream##_base;                                                       \
  };                                                                                                           \
  struct par##_t : impel::detail::stateless_policy<execution_policy<par##_t>, on_stream, on_stream##_base> {}; \
  IMPEL_DETAIL_CONSTANT par##_t par{};

/// Defines tag, execution_policy, par, par_nosync and stream(policy) in `space`, which already names its `vendor`, and
/// makes them visible in system::name and impel::name. A user's policy chooses its stream by overloading get_stream.
#define IMPEL_DETAIL_GPU_SYSTEM(name, space)                                                                         \
  namespace space {                                                                                                  \
  struct tag;                                                                                                        \
  template <class Derived>                                                                                           \
  struct execution_policy                                                                                            \
      : impel::detail::system_policy<tag, impel::detail::gpu::backend<vendor>, impel::execution_policy<Derived>> {}; \
  struct tag : execution_policy<tag>, impel::detail::allocator_aware_execution_policy<space::execution_policy> {     \
    using vendor_type = vendor;                                                                                      \
  };                                                                                                                 \
  IMPEL_DETAIL_GPU_POLICY(par, execute_on_stream, blocking)                                                          \
  IMPEL_DETAIL_GPU_POLICY(par_nosync, execute_on_stream_nosync, queued)                                              \
  IMPEL_DETAIL_MEMORY_NAMES                                                                                          \
  inline vendor::stream default_stream() { return vendor::default_stream(); }                                        \
  template <class Derived>                                                                                           \
  vendor::stream get_stream(execution_policy<Derived>& /*policy*/) {                                                 \
    return vendor::default_stream();                                                                                 \
  }                                                                                                                  \
  template <class Derived>                                                                                           \
  vendor::stream stream(const execution_policy<Derived>& policy) {                                                   \
    return get_stream(impel::detail::derived_cast(impel::detail::strip_const(policy)));                              \
  }                                                                                                                  \
  template <class Derived>                                                                                           \
  void synchronize(const execution_policy<Derived>& policy) {                                                        \
    impel::detail::gpu::wait<vendor>(space::stream(policy));                                                         \
  }                                                                                                                  \
  }                                                                                                                  \
  namespace system::name {                                                                                           \
  using namespace impel::space;                                                                                      \
  namespace detail {                                                                                                 \
  using impel::space::execution_policy;                                                                              \
  using impel::space::par_nosync_t;                                                                                  \
  using impel::space::par_t;                                                                                         \
  using impel::space::tag;                                                                                           \
  }                                                                                                                  \
  }                                                                                                                  \
  namespace name {                                                                                                   \
  using namespace system::name;                                                                                      \
  }
// NOLINTEND(bugprone-macro-parentheses)
