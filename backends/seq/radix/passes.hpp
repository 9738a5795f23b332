// The loops of the radix sort that know the types. What drives them is compiled once, for all types.
#pragma once

#include "bucket_map.hpp"
#include "in_cache.hpp"
#include "packed_rows.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::seq {

/// Row i has two homes: in the user's columns, and at position i of the packed rows in scratch.
class radix_passes {
 public:
  /// Of the columns. `is_sorted` also compares the first row with the one before it, if `part` starts after `origin`.
  virtual code_summary survey(range part, index origin) const = 0;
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
  using row = packed_row<row_bytes_v<Keys> + row_bytes_v<Values>>;
  using bits = typename Encoder::bits;

 public:
  typed_radix_passes(const Keys& keys, const Values& values, const Encoder& encode, void* packed)
      : columns_{keys, values, encode}, packed_(static_cast<row*>(packed)) {}

  code_summary survey(range part, index origin) const override {
    const columns local = columns_;
    bits least = local.code(part.first);
    bits greatest = least;
    bits descents = 0;
    for (index i = detail::larger(part.first, origin + 1); i < part.last; ++i) {
      const bits code = local.code(i);
      least = detail::smaller(least, code);
      greatest = detail::larger(greatest, code);
      descents |= code < local.code(i - 1) ? 1 : 0;
    }
    return {least, greatest, descents == 0};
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
    for (index i = part.first; i < part.last; ++i) ++counts[bucket_of(local.code(i))];
  }

  void scatter(range part, const bucket_map& map, index* cursors) const override {
    const columns local = columns_;
    const auto bucket_of = map.classifier();
    row* const packed = packed_;
    for (index i = part.first; i < part.last; ++i) {
      row* const target = packed + cursors[bucket_of(local.code(i))]++;
      // No hardware prefetcher follows so many streams.
      __builtin_prefetch(reinterpret_cast<char*>(target) + 64, 1);
      seq::pack(local.keys, local.values, i, *target);
    }
  }

  void pack(range part) const override {
    const columns local = columns_;
    row* const packed = packed_;
    for (index i = part.first; i < part.last; ++i) seq::pack(local.keys, local.values, i, packed[i]);
  }

  void unpack(range part) const override { unpack_from(packed_ + part.first, part); }

  void sort_packed(range part, void* spare) const override {
    const in_cache_sorter<row, packed_encoder<Keys, Encoder>> sorter({columns_.encode});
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

  __attribute__((noinline)) void unpack_from(const row* __restrict rows, range part) const {
    const columns local = columns_;
    for (index k = 0; k < part.size(); ++k) seq::unpack(rows[k], local.keys, local.values, part.first + k);
  }

  columns columns_;
  row* packed_;
};

}  // namespace detail::seq
IMPEL_NAMESPACE_END
