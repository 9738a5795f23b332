// Implements copy and `to` of <impel/ranges/terminals.hpp>: a fused pass that ends in a store.
#pragma once

#include <vector>

#include "../../device_ptr.hpp"
#include "../algorithms/common/workspace.hpp"
#include "../dispatch/into_policy.hpp"
#include "../memory/elements.hpp"
#include "lower_stages.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// How a view is stored: base(view) is the part that runs as stages, and sink(...) does the rest.
template <class Backend, class View, passing How, class = void>
struct stored_form {
  static const View& base(const View& view) { return view; }
  template <class Sink>
  static Sink sink(const Backend& /*backend*/, const View& /*view*/, const Sink& output) {
    return output;
  }
};

/// On a GPU, a last transform runs after the tile has been packed, where no lane of a warp has a gap. One that
/// widens the elements enough to change the groups of the pass stays a stage, as it does on a CPU.
template <class Backend, class T, class Base, class F>
struct stored_form<
    Backend, ranges::pipeline<transform_view, T, Base, F>, passing::by_value,
    std::enable_if_t<Backend::is_gpu && has_unknown_size_v<Base> &&
                     detail::input_passing<passing::by_value, transform_view, T, Base, F>() == passing::by_value &&
                     sizeof(typename Base::value_type) <= sizeof(T) && sizeof(T) <= max_grouped_bytes>> {
  using view_type = ranges::pipeline<transform_view, T, Base, F>;

  static const Base& base(const view_type& view) { return view.base(); }
  template <class Sink>
  static premapped<device_function<T, F>, Sink> sink(const Backend& /*backend*/, const view_type& view,
                                                     const Sink& output) {
    return {{std::get<0>(view.arguments())}, output};
  }
};

template <class Backend, class Pass, class Sink, class Report>
void store_pass(const Backend& backend, const Pass& pass, const Sink& sink, index capacity, const Report& report) {
  primitives::run_pass(backend, pass.then(detail::store_in<typename Pass::output>(backend, sink, capacity, report)));
}

/// The same, on a backend that waits. It returns the number of elements.
template <class Backend, class Pass, class Sink>
index store_and_count(const Backend& backend, const Pass& pass, const Sink& sink, index capacity) {
  return primitives::with_host_result<index>(
      backend, [&](const auto& count) { detail::store_pass(backend, pass, sink, capacity, count); });
}

/// Whether a sink is a member or a permutation of an array whose elements are trivially copyable.
template <class Sink>
inline constexpr bool is_part_of_columns_v = is_columns_v<Sink> && !is_discard_v<Sink>;
template <class Value, class Member, class Class, class Source>
inline constexpr bool is_part_of_columns_v<projected<Value, member_of<Member, Class>, Source>> =
    is_part_of_columns_v<Source>;
template <class Value, class View, class Positions>
inline constexpr bool is_part_of_columns_v<permuted<Value, View, Positions>> = is_part_of_columns_v<View>;

/// Calls write(sink), which returns the number of elements or else `unknown_length`. If the pass could overwrite its
/// input too early, that sink is a temporary, which is then copied to the output.
template <passing How, class Backend, class View, class Plan, class Sink, class Write>
index write_apart_from_input(const Backend& backend, const View& view, const Plan& planned, const Sink& output,
                             index capacity, const Write& write) {
  // An iterator may have less room than the pipeline's bound, so only a count on the host says how much to copy to it.
  constexpr bool learns_count = !stores_result_v<Backend> && is_part_of_columns_v<Sink>;
  const index length = detail::min(capacity, planned.bound);
  const bool has_length = capacity != no_bound || Plan::is_dense || (learns_count && length != no_bound);
  const overlap_kind found = detail::overlap_of<How>(backend, view, output, has_length ? length : 1);
  if (found == overlap_kind::none || (found == overlap_kind::same_positions && (Plan::is_dense || !Backend::is_gpu))) {
    return write(output);
  }
  if constexpr (is_part_of_columns_v<Sink>) {
    const auto copy = [&](const auto& from, const auto& to, index count) {
      if constexpr (is_columns_v<Sink>) {
        const auto copy_column = [&](auto* target, auto* source) {
          backend.copy_bytes_in_order(target, source, static_cast<std::size_t>(count) * sizeof(*target));
        };
        if (count > 0) detail::for_each_column(copy_column, to, from);
      } else {
        primitives::map(backend, count, from, to);
      }
    };
    if (has_length) {
      scratch_for_t<Sink> staged{};
      const workspace<Backend> space(backend,
                                     [&](arena& memory) { staged = detail::take_scratch_for(memory, output, length); });
      if (!learns_count) copy(output, staged, length);
      const index count = write(staged);
      copy(staged, output, learns_count ? detail::min(count, length) : length);
      primitives::wait_if_blocking(backend);
      return count;
    }
  }
  throw std::invalid_argument(
      "impel::ranges::copy: to overlap the pipeline's input, the output must be a range of trivially copyable "
      "elements, which no functor computes");
}

/// The type in which a view's elements wait for an output iterator. It is the output's own if that may point into a
/// range of the host.
template <class Iterator, class View, class T = typename View::value_type,
          class Target = typename target_of<Iterator>::type>
using buffered_t =
    std::conditional_t<detail::passing_to_conversion<View, Target>() == passing::by_address &&
                           !is_gpu_policy_v<typename view_system<View>::type> &&
                           std::is_convertible_v<const T&, Target> && std::is_trivially_copyable_v<Target>,
                       Target, T>;

// ---- Containers.

template <class Container>
using resizable_t = decltype(Container(std::size_t{}).data());

/// Whether a backend can write straight into a new container.
template <class Container, class Backend>
constexpr bool is_written_directly() {
  if constexpr (is_detected_v<resizable_t, Container>) {
    return std::is_default_constructible_v<typename Container::value_type> &&
           is_gpu_policy_v<ranges::range_system_t<Container>> == Backend::is_gpu;
  } else {
    return false;
  }
}

template <class Container>
using uninitialised_t = decltype(Container(std::size_t{}, default_init));

/// A container of n elements, which it leaves uninitialised if it can.
template <class Container>
Container container_of_size(index n) {
  if constexpr (is_detected_v<uninitialised_t, Container>) {
    return Container(static_cast<std::size_t>(n), default_init);
  } else {
    Container made;
    made.resize(static_cast<std::size_t>(n));
    return made;
  }
}

/// The type of the sink that container_from passes on.
template <class Container, class Backend, bool = detail::is_written_directly<Container, Backend>()>
struct container_sink : type_identity<lowered_t<Backend, ranges::iterator_t<Container>>> {};
template <class Container, class Backend>
struct container_sink<Container, Backend, false>
    : type_identity<scratch_for_t<repeated<typename Container::value_type>>> {};

/// Makes a container of the n elements that write(sink) gives. The backend must wait for its kernels.
template <class Container, class Backend, class Write>
Container container_from(const Backend& backend, index n, const Write& write) {
  using T = typename Container::value_type;
  if constexpr (detail::is_written_directly<Container, Backend>()) {
    auto made = detail::container_of_size<Container>(n);
    write(detail::lower(backend, made.begin()));
    return made;
  } else {
    typename container_sink<Container, Backend>::type staged{};
    const workspace<Backend> space(backend, [&](arena& memory) {
      staged.data = reinterpret_cast<decltype(staged.data)>(memory.take<slot<T>>(n));
      if constexpr (!is_bytewise_v<T>) staged.is_constructed = memory.take<bool>(n);
    });
    const T* const first = reinterpret_cast<const T*>(staged.data);
    maybe<Container> made;
    detail::with_cleanup(backend, n, staged, [&] {
      write(staged);
      if constexpr (!Backend::is_gpu) {
        made.set(Container(first, first + n));
      } else if constexpr (is_gpu_policy_v<ranges::range_system_t<Container>>) {
        made.set(Container(device_ptr<const T>(first), device_ptr<const T>(first + n)));
      } else {
        static_assert(is_bytewise_v<T>, "impel: ranges::to can move only trivially copyable elements to the host");
        std::vector<slot<T>> on_host(static_cast<std::size_t>(n));
        backend.copy_bytes(on_host.data(), first, on_host.size() * sizeof(T));
        const T* const copied = reinterpret_cast<const T*>(on_host.data());
        made.set(Container(copied, copied + n));
      }
    });
    return static_cast<Container&&>(*made);
  }
}

namespace generic {

/// Returns the number of elements.
template <class Policy, class View, class Output>
index pipeline_copy(execution_policy<Policy>& policy, const View& view, Output result, index capacity) {
  const auto backend =
      detail::backend_for_view<View>(policy, has_unknown_size_v<View> ? outcome::returned : outcome::known_beforehand);
  using backend_type = decltype(detail::backend_for(policy));
  constexpr passing how = detail::passing_of<View>(output_may_keep_v<Output, typename View::value_type>);
  using form = stored_form<backend_type, View, how>;
  const auto require_room = [&](index needed) {
    if (needed > capacity) detail::throw_wrong_length("ranges::copy", "result", capacity, "at least", needed);
  };
  index count = 0;
  detail::with_context(backend, "ranges::copy", [&](const auto& call) {
    const auto planned = detail::plan_of<how>(call, form::base(view));
    if constexpr (!has_unknown_size_v<View>) require_room(planned.pass.n);
    const auto write = [&](const auto& output) -> index {
      const auto sink = form::sink(backend, view, output);
      if constexpr (stores_result_v<backend_type>) {
        const error_flag is_short = call.flag(argument_error::short_output);
        const checked_count<result_sink_t<backend_type>> report{capacity, is_short, backend.result_sink};
        detail::store_pass(backend, planned.pass, sink, capacity, report);
        return unknown_length;
      } else if constexpr (has_unknown_size_v<View>) {
        return detail::store_and_count(backend, planned.pass, sink, capacity);
      } else {
        detail::store_pass(backend, planned.pass, sink, capacity, discard{});
        return planned.pass.n;
      }
    };
    count =
        detail::write_apart_from_input<how>(backend, view, planned, detail::lower(backend, result), capacity, write);
  });
  require_room(count);
  return count;
}

/// A view of unknown size runs twice, first only to count, so that no temporary is needed.
template <class Policy, class Container, class View>
Container pipeline_to(execution_policy<Policy>& policy, type_identity<Container> /*container*/, const View& view) {
  const auto backend = detail::backend_for_view<View>(policy, outcome::needed_on_host);
  using backend_type = decltype(detail::backend_for(policy));
  if constexpr (!ranges::is_pipeline_v<View>) {
    return detail::container_from<Container>(backend, ranges::ssize(view), [&](const auto& sink) {
      primitives::map(backend, ranges::ssize(view), detail::lower(backend, view.begin()), sink);
    });
  } else {
    constexpr passing how = detail::passing_to_conversion<View, typename Container::value_type>();
    using form = stored_form<backend_type, View, how>;
    maybe<Container> made;
    detail::with_context(backend, "ranges::to", [&](const auto& call) {
      const auto planned = detail::plan_of<how>(call, form::base(view));
      index n = planned.pass.n;
      if constexpr (!decltype(planned)::is_dense) {
        const auto unwritten = form::sink(backend, view, typename container_sink<Container, backend_type>::type{});
        n = detail::store_and_count(backend, detail::without_writes(planned.pass), unwritten, 0);
      }
      made.set(detail::container_from<Container>(backend, n, [&](const auto& sink) {
        if (detail::store_and_count(backend, planned.pass, form::sink(backend, view, sink), n) == n) return;
        throw std::invalid_argument(
            "impel::ranges::to: a functor of the pipeline gave another answer when called again");
      }));
    });
    return static_cast<Container&&>(*made);
  }
}

}  // namespace generic
}  // namespace detail

IMPEL_DETAIL_HOST_ALGORITHM(pipeline_copy)
IMPEL_DETAIL_HOST_ALGORITHM(pipeline_to)

namespace detail {
template <>
inline constexpr index stored_results_v<pipeline_copy_algorithm> = 1;
}  // namespace detail
IMPEL_NAMESPACE_END
