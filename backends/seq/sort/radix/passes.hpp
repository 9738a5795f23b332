// The loops of the radix sort that know the types. What drives them is compiled once, for all types.
#pragma once

#include "../counting_pass.hpp"
#include "bucket_map.hpp"
#include "in_cache.hpp"
#include "packed_items.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::seq {

/// Row i has two homes: in the user's columns, and at position i of the packed rows in scratch.
class radix_passes {
 public:
  /// Of the columns. `is_sorted` also compares the first row with the one before it, if `part` starts after `origin`.
  virtual key_summary summarize(range part, index origin) const = 0;
  /// Writes the codes of `count` rows of the columns, which are spread over `part`.
  virtual void sample(range part, index count, std::uint64_t* codes) const = 0;
  /// Adds each row of the columns to its bucket's count.
  virtual void count(range part, const bucket_map& map, index* counts) const = 0;
  /// Packs each row of the columns at its bucket's cursor, and advances that.
  virtual void scatter(range part, const bucket_map& map, index* cursors) const = 0;
  virtual void pack(range part) const = 0;
  virtual void unpack(range part) const = 0;
  /// Sorts packed rows into the columns. `spare` has room for them.
  virtual void sort_packed(range part, void* spare) const = 0;

 protected:
  ~radix_passes() = default;
};

template <class Keys, class Values, class Encoder>
class typed_radix_passes final : public radix_passes {
  using row = packed_item<row_bytes_v<Keys> + row_bytes_v<Values>>;
  using bits = typename Encoder::bits;

 public:
  typed_radix_passes(const Keys& keys, const Values& values, const Encoder& encode, void* packed)
      : columns_{keys, values, encode}, packed_(static_cast<row*>(packed)) {}

  key_summary summarize(range part, index origin) const override {
    constexpr std::uint64_t most = UINT64_MAX >> (64 - Encoder::bit_count);
    const key_summary start = summarise({part.first, detail::min(part.first + 16, part.last)}, origin);
    // If the first few span a quarter of all codes, the rest could sharpen that by two bits at most.
    if (!start.is_sorted && start.greatest - start.least > most / 4) return {0, most, false};
    return summarise(part, origin);
  }

  void sample(range part, index count, std::uint64_t* codes) const override {
    const index stride = part.size() / count;
    for (index k = 0; k < count; ++k) {
      const std::uint64_t jitter = (detail::scrambled(k) >> 48) * static_cast<std::uint64_t>(stride) >> 16;
      codes[k] = columns_.code(part.first + k * stride + static_cast<index>(jitter));
    }
  }

  void count(range part, const bucket_map& map, index* counts) const override {
    const columns local = columns_;
    const auto bucket_of = map.classifier();
    const auto ask = [&](index i) { seq::prefetch<purpose::reading>(local.keys, i + prefetch_lead); };
    seq::count_rows(part, counts, ask, [&](index i) { return bucket_of(local.code(i)); });
  }

  void scatter(range part, const bucket_map& map, index* cursors) const override {
    const columns local = columns_;
    const auto bucket_of = map.classifier();
    row* const packed = packed_;
    const auto ask = [&](index i) {
      seq::prefetch<purpose::reading>(local.keys, i + prefetch_lead);
      seq::prefetch<purpose::reading>(local.values, i + prefetch_lead);
    };
    const auto bucket_at = [&](index i) { return bucket_of(local.code(i)); };
    seq::bin_rows(part, cursors, ask, bucket_at, [&](index i, index place) {
      row* const target = packed + place;
      // No hardware prefetcher follows so many streams, and only the second-level cache has room for their next lines.
      __builtin_prefetch(reinterpret_cast<char*>(target) + 64, 0, 2);
      __builtin_prefetch(target, 1);
      seq::pack(local.keys, local.values, i, *target);
    });
  }

  void pack(range part) const override {
    const columns local = columns_;
    row* const packed = packed_;
    for (index i = part.first; i < part.last; ++i) seq::pack(local.keys, local.values, i, packed[i]);
  }

  void unpack(range part) const override { unpack_from(packed_ + part.first, part); }

  void sort_packed(range part, void* spare) const override {
    const in_cache_sorter<row, packed_encoder<Keys, Encoder>, surroundings> sorter(
        {columns_.encode}, {columns_.keys, columns_.values, {packed_}, part});
    unpack_from(sorter.sort(packed_ + part.first, static_cast<row*>(spare), part.size()), part);
  }

 private:
  struct columns {
    Keys keys;
    Values values;
    Encoder encode;

    bits code(index i) const {
      value_t<Keys> key = keys(i);
      return encode(key);
    }
  };

  /// The memory that is needed after a bucket's sort, and can arrive during it.
  struct surroundings {
    Keys keys;
    Values values;
    span<row> packed;
    range bucket;

    void fetch_destination(index i) const {
      seq::prefetch<purpose::writing>(keys, bucket.first + i);
      seq::prefetch<purpose::writing>(values, bucket.first + i);
    }
    void fetch_next_bucket(index i) const { seq::prefetch<purpose::reading>(packed, bucket.last + i); }
  };

  __attribute__((noinline)) key_summary summarise(range part, index origin) const {
    const columns local = columns_;
    bits least = local.code(part.first);
    bits greatest = least;
    bits descents = 0;
    for (index i = detail::max(part.first, origin + 1); i < part.last; ++i) {
      const bits code = local.code(i);
      least = detail::min(least, code);
      greatest = detail::max(greatest, code);
      descents |= code < local.code(i - 1) ? 1 : 0;
    }
    return {least, greatest, descents == 0};
  }

  __attribute__((noinline)) void unpack_from(const row* __restrict rows, range part) const {
    const columns local = columns_;
    for (index k = 0; k < part.size(); ++k) seq::unpack(rows[k], local.keys, local.values, part.first + k);
  }

  columns columns_;
  row* packed_;
};

}  // namespace detail::seq
IMPEL_NAMESPACE_END
