// Adapts list, stream and insert iterators to a random-access interface, for the duration of one call on one thread.
//
// The adapters offer what the algorithms use: last - first, first + n and *(first + i). They are fast because the
// serial backend walks each view in order.
#pragma once

#include <iterator>
#include <type_traits>
#include <vector>

#include "../../iterator/detail/tuple_of_iterator_references.hpp"
#include "../../iterator/iterator_traits.hpp"
#include "../../pair.hpp"
#include "../config.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

struct not_a_range {};

template <class Traversal>
inline constexpr bool traverses_v<not_a_range, Traversal> = true;

template <class Iterator, class = void>
inline constexpr bool is_subscriptable_v = traverses_v<Iterator, random_access_traversal_tag>;
template <class Iterator>
inline constexpr bool is_subscriptable_v<Iterator, std::void_t<decltype(std::declval<Iterator&>()[0])>> = true;

/// The bits of a std::vector<bool> are random-access, but two threads cannot write neighbouring ones.
template <class Reference>
inline constexpr bool is_packed_bit_v = std::is_same_v<Reference, std::vector<bool>::reference>;
template <class... References>
inline constexpr bool is_packed_bit_v<tuple_of_iterator_references<References...>> =
    (is_packed_bit_v<References> || ...);

template <class Iterator>
inline constexpr bool needs_one_thread_v =
    !traverses_v<Iterator, random_access_traversal_tag> || is_packed_bit_v<iterator_reference_t<Iterator>>;
template <>
inline constexpr bool needs_one_thread_v<not_a_range> = false;

template <class Value, class Reference>
struct adapted_iterator {
  using iterator_category = std::random_access_iterator_tag;
  using value_type = Value;
  using reference = Reference;
  using pointer = void;
  using difference_type = index;
};

/// Adapts a forward iterator. Each copy remembers where it was last read.
template <class Iterator>
class walking_iterator : public adapted_iterator<iterator_value_t<Iterator>, decltype(*std::declval<Iterator&>())> {
 public:
  IMPEL_HOST_DEVICE explicit walking_iterator(Iterator origin) : origin_(origin), cursor_(origin) {}

  IMPEL_HOST_DEVICE Iterator base() const { return origin_; }
  IMPEL_HOST_DEVICE decltype(auto) operator*() const { return *seek(0); }
  IMPEL_HOST_DEVICE walking_iterator operator+(index n) const { return walking_iterator(seek(n)); }
  IMPEL_HOST_DEVICE index operator-(const walking_iterator& first) const {
    index n = 0;
    for (Iterator at = first.origin_; at != origin_; ++at) ++n;
    return n;
  }

 private:
  IMPEL_HOST_DEVICE Iterator& seek(index i) const {
    if constexpr (traverses_v<Iterator, bidirectional_traversal_tag>) {
      for (; position_ > i; --position_) --cursor_;
    } else if (position_ > i) {
      cursor_ = origin_;
      position_ = 0;
    }
    for (; position_ < i; ++position_) ++cursor_;
    return cursor_;
  }

  Iterator origin_;
  mutable Iterator cursor_;
  mutable index position_ = 0;
};

/// A single-pass iterator, and the elements that it has given so far.
template <class Iterator>
struct recording {
  Iterator* source;
  index position;
  std::vector<iterator_value_t<Iterator>> seen;

  /// Advances the source only as far as needed, so that a counted range reads no more from a stream than it uses.
  Iterator& seek(index i) {
    for (; position < i; ++position, ++*source) keep_current();
    return *source;
  }
  void keep_current() {
    if (static_cast<index>(seen.size()) == position) seen.push_back(**source);
  }
};

template <class Iterator>
struct recording_iterator : adapted_iterator<iterator_value_t<Iterator>, iterator_value_t<Iterator>> {
  recording<Iterator>* record;
  index offset;

  Iterator base() const { return record->seek(offset); }
  iterator_value_t<Iterator> operator*() const {
    record->seek(offset);
    if (offset == record->position) record->keep_current();
    return record->seen[static_cast<std::size_t>(offset)];
  }
  recording_iterator operator+(index n) const { return {{}, record, offset + n}; }
  index operator-(const recording_iterator& first) const {
    index n = first.record->position;
    while (first.record->seek(n) != *record->source) ++n;
    return n;
  }
};

/// Adapts an output iterator. Each position is written once and in order, so the positions can be ignored.
template <class Iterator>
struct appending_iterator : adapted_iterator<appending_iterator<Iterator>, appending_iterator<Iterator>> {
  struct next_element {
    Iterator* target;

    template <class T>
    IMPEL_HOST_DEVICE void operator=(T&& value) const {  // NOLINT(*-assign-operator*): a write-only proxy
      **target = static_cast<T&&>(value);
      ++*target;
    }
  };

  Iterator* target;

  IMPEL_HOST_DEVICE Iterator base() const { return *target; }
  IMPEL_HOST_DEVICE next_element operator*() const { return {target}; }
  IMPEL_HOST_DEVICE appending_iterator operator+(index /*n*/) const { return *this; }
};

// ---- An adapter lives as long as the call, and adapts one argument.

struct no_adapter {
  template <class Argument>
  IMPEL_HOST_DEVICE Argument& adapt(Argument& argument) const {
    return argument;
  }
};

struct forward_adapter {
  template <class Iterator>
  IMPEL_HOST_DEVICE walking_iterator<Iterator> adapt(Iterator& iterator) const {
    return walking_iterator<Iterator>(iterator);
  }
};

template <class Iterator>
struct input_adapter {
  recording<Iterator> record{};

  recording_iterator<Iterator> adapt(Iterator& iterator) {
    record.source = __builtin_addressof(iterator);
    return {{}, &record, 0};
  }
};

struct output_adapter {
  template <class Iterator>
  IMPEL_HOST_DEVICE appending_iterator<Iterator> adapt(Iterator& iterator) const {
    return {{}, &iterator};
  }
};

template <class Iterator>
using adapter_for =
    std::conditional_t<traverses_v<Iterator, random_access_traversal_tag>, no_adapter,
                       std::conditional_t<traverses_v<Iterator, forward_traversal_tag>, forward_adapter,
                                          std::conditional_t<traverses_v<Iterator, single_pass_traversal_tag>,
                                                             input_adapter<Iterator>, output_adapter>>>;

/// Converts an algorithm's result back to the caller's iterator types.
template <class Result>
IMPEL_HOST_DEVICE Result unadapted(Result result) {
  return result;
}
template <class Iterator>
IMPEL_HOST_DEVICE Iterator unadapted(walking_iterator<Iterator> result) {
  return result.base();
}
template <class Iterator>
Iterator unadapted(recording_iterator<Iterator> result) {
  return result.base();
}
template <class Iterator>
IMPEL_HOST_DEVICE Iterator unadapted(appending_iterator<Iterator> result) {
  return result.base();
}
template <class First, class Second>
IMPEL_HOST_DEVICE auto unadapted(pair<First, Second> result) {
  return impel::make_pair(detail::unadapted(result.first), detail::unadapted(result.second));
}

}  // namespace detail
IMPEL_NAMESPACE_END
