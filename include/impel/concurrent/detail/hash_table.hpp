// The table behind the concurrent set, map and multimap.
//
// A bucket is one header word and a few slots, in one cache line where they fit. A key's home bucket takes it if it
// can; otherwise a slot is borrowed anywhere and pushed on the home's list. Either way one compare-and-swap on the
// home's header makes the entry exist, so two threads cannot both insert a key, and no key value has a meaning of its
// own. Erasing frees the slot outright, so there are no tombstones; list nodes are marked and then unlinked, as in
// Harris (2001). Each removal advances the home's version, by which readers notice that a slot may have been reused.
#pragma once

#include "../../detail/dispatch/kernel_side.hpp"
#include "../../detail/primitives/runtime.hpp"
#include "../insertion.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::concurrent {

/// A value as words that threads may read while another writes them.
template <class T>
struct cell {
  static_assert(is_bytewise_v<T>, "impel: a concurrent container's keys and values must be trivially copyable");
  using word = std::conditional_t<detail::divide_up(sizeof(T), 4) % 2 == 0, std::uint64_t, std::uint32_t>;
  static constexpr std::size_t count = detail::divide_up(sizeof(T), sizeof(word));
  word words[count];

  static IMPEL_INLINE cell of(const T& value) {
    cell copy{};
    __builtin_memcpy(copy.words, static_cast<const void*>(__builtin_addressof(value)), sizeof(T));
    return copy;
  }
  /// Where no thread writes.
  IMPEL_INLINE T get() const {
    slot<T> room;
    __builtin_memcpy(static_cast<void*>(&room), words, sizeof(T));
    return room.value;
  }

  IMPEL_INLINE T load() const {
    cell copy;
    IMPEL_UNROLL
    for (std::size_t w = 0; w < count; ++w) copy.words[w] = this_thread::load(words + w);
    return copy.get();
  }
  IMPEL_INLINE void store(const T& value) {
    const cell copy = of(value);
    IMPEL_UNROLL
    for (std::size_t w = 0; w < count; ++w) this_thread::store(words + w, copy.words[w]);
  }
};

struct no_value {};

template <class Key, class Value>
struct entry {
  cell<Key> key;
  cell<Value> value;
};
template <class Key>
struct entry<Key, no_value> {
  cell<Key> key;
};

template <class Key, class Value>
IMPEL_INLINE Value value_in([[maybe_unused]] const entry<Key, Value>& stored) {
  if constexpr (std::is_same_v<Value, no_value>) {
    return {};
  } else {
    return stored.value.get();
  }
}

template <class Entry>
struct alignas(sizeof(Entry) <= 16 ? 8 * floor_power_of_two(sizeof(Entry)) : 8) bucket {
  static constexpr int slots = sizeof(Entry) == 4 ? 6 : 7;
  std::uint64_t header;  // from the top: the version, the list's first slot, and two bits of state for each slot
  Entry entries[slots];
};

/// 8 * bucket + position + 1, which leaves 0 for none.
using slot_id = std::uint32_t;

template <class Key, class Value, class Hash, class Equal>
class hash_table {
  using word = std::uint64_t;

 public:
  using entry_type = entry<Key, Value>;
  using bucket_type = bucket<entry_type>;
  static constexpr std::size_t most_buckets = (std::size_t{1} << 29) - 1;

  /// `census`, `buckets` and `links`, of which there are eight to a bucket, start at zero.
  hash_table(word* census, bucket_type* buckets, word* links, std::uint32_t bucket_count, const Hash& hash,
             const Equal& equal)
      : census_(census),
        buckets_(buckets),
        links_(links),
        bucket_count_(bucket_count),
        version_unit_(detail::ceil_power_of_two(word{bucket_count} * 8) << state_bits),
        hash_(hash),
        equal_(equal) {
    IMPEL_DETAIL_DEVICE_CHECK(device_is_gpu, functor<const Hash, const Key&>);
    IMPEL_DETAIL_DEVICE_CHECK(device_is_gpu, functor<const Equal, const Key&, const Key&>);
  }

  static IMPEL_INLINE entry_type entry_of(const Key& key, [[maybe_unused]] const Value& value) {
    if constexpr (std::is_same_v<Value, no_value>) {
      return {cell<Key>::of(key)};
    } else {
      return {cell<Key>::of(key), cell<Value>::of(value)};
    }
  }

  index capacity() const { return index{bucket_count_} * bucket_type::slots; }
  IMPEL_INLINE std::uint32_t home_of(const Key& key) const { return bucket_for(static_cast<word>(hash_(key))); }

  /// A walk over the entries of one key, as its home's header showed them.
  struct cursor {
    std::uint32_t home;
    word header;
    std::uint32_t unvisited_members;
    slot_id next;
    slot_id at = 0;
    word link = 0;  // of `at`, if that is on the list
    bool is_listed = false;
    bool is_stale = false;
  };

  IMPEL_INLINE cursor start(const Key& key) const { return start_at(home_of(key)); }

  /// Whether it has moved to an entry of `key`. What is read there counts only if is_current holds afterwards.
  IMPEL_INLINE bool advance(cursor& walk, const Key& key) const {
    while (walk.unvisited_members != 0 || walk.next != 0) {
      walk.is_listed = walk.unvisited_members == 0;
      if (walk.is_listed) {
        walk.at = walk.next;
        walk.link = this_thread::load(links_ + walk.at);
        walk.next = static_cast<slot_id>(walk.link);
      } else {
        walk.at = id_of(walk.home, lowest_slot(walk.unvisited_members));
        walk.unvisited_members &= walk.unvisited_members - 1;
      }
      const Key candidate = entry_at(walk.at).key.load();
      // A stale link may lead anywhere, and a key of several words may be torn, which `equal` must never see.
      if ((walk.is_listed || cell<Key>::count > 1) && !is_current(walk)) return false;
      if ((walk.link & erased) == 0 && equal_(candidate, key)) return true;
    }
    return false;
  }

  IMPEL_INLINE bool is_current(cursor& walk) const {
    walk.is_stale = (header_of(walk.home) ^ walk.header) >= version_unit_;
    return !walk.is_stale;
  }

  /// The slot of an entry of `key`, or 0. It calls read(entry) on it, perhaps after calls on others.
  template <class Read>
  IMPEL_INLINE slot_id find(const Key& key, const Read& read) const {
    for (;;) {
      cursor walk = start(key);
      const bool found = advance(walk, key);
      if (found) read(entry_at(walk.at));
      if (found ? is_current(walk) : !walk.is_stale) return found ? walk.at : 0;
    }
  }

  /// Where no thread writes: with plain loads, which a GPU caches.
  IMPEL_INLINE const entry_type* find_at_rest(const Key& key) const {
    const bucket_type& home = buckets_[home_of(key)];
    const word header = home.header;
    IMPEL_UNROLL
    for (int k = 0; k < bucket_type::slots; ++k) {
      if (state_of(header, k) == member && equal_(home.entries[k].key.get(), key)) return home.entries + k;
    }
    for (slot_id id = head_of(header); id != 0; id = static_cast<slot_id>(links_[id])) {
      if (equal_(entry_at(id).key.get(), key)) return &entry_at(id);
    }
    return nullptr;
  }

  /// For the only thread that touches this bucket. False if the entry must borrow a slot, which is left undone.
  template <bool Unique>
  IMPEL_INLINE bool insert_at_rest(std::uint32_t home, const entry_type& arrival) const {
    if (Unique && find_at_rest(arrival.key.get()) != nullptr) return true;
    bucket_type& own = buckets_[home];
    const std::uint32_t vacancies = slots_in(own.header, vacant);
    if (vacancies == 0) return false;
    const word header = with_state(own.header, lowest_slot(vacancies), member);
    own.entries[lowest_slot(vacancies)] = arrival;
    own.header = header;
    if (settled(header) != 0) this_thread::add(census_, 1);
    return true;
  }

  IMPEL_INLINE bool is_used_at_rest(slot_id id) const {
    return position_of(id) < bucket_type::slots && state_of(buckets_[bucket_of(id)].header, position_of(id)) != vacant;
  }

  IMPEL_INLINE entry_type& entry_at(slot_id id) const { return buckets_[bucket_of(id)].entries[position_of(id)]; }

  struct placement {
    insertion outcome;
    slot_id at;
  };

  template <bool Unique>
  IMPEL_INLINE placement insert(const Key& key, const Value& value) const {
    const std::uint32_t home = home_of(key);
    std::uint32_t probe = bucket_count_;  // none yet
    for (unsigned losses = 0;; this_thread::back_off(++losses)) {
      placement placed{};
      // An attempt settles its own claim, and may wait only for other warps' claims. That needs all of it to stay
      // inside this loop, also where lanes run in lock-step, so the compiler must not know which way the loop goes.
      const volatile bool is_decided = attempt<Unique>(home, key, value, probe, placed);
      if (is_decided) return placed;
    }
  }

  /// Erases one entry of `key`, if there is any.
  IMPEL_HOST_DEVICE bool erase(const Key& key) const {
    for (unsigned losses = 0;; this_thread::back_off(++losses)) {
      cursor walk = start(key);
      if (!advance(walk, key)) {
        if (!walk.is_stale) return false;
      } else if (!walk.is_listed) {
        const word vacated = with_state(walk.header, position_of(walk.at), vacant) + version_unit_;
        if (change(walk.home, walk.header, vacated)) return true;
      } else if (this_thread::replace(links_ + walk.at, walk.link, walk.link | erased)) {
        while (unlink_first_erased(walk.home, walk.at)) {
        }
        return true;
      }
    }
  }

 private:
  // The upper bit says that a slot is settled: only an erasure, or a borrower's withdrawal, frees it.
  enum state : std::uint32_t { vacant = 0, claimed = 1, member = 2, lent = 3 };
  static constexpr int state_bits = 14;
  static constexpr std::uint32_t low_bits = 0x5555U >> 2 * (8 - bucket_type::slots);  // one of each slot

  // A link holds the next slot, this flag, and above it a count of the slot's uses, which tells them apart.
  static constexpr word erased = word{1} << 32;
  // The census counts the buckets whose slots are all settled, and above them the borrowers that may yet withdraw.
  static constexpr word one_borrower = word{1} << 32;

  static IMPEL_INLINE slot_id id_of(std::uint32_t bucket, int position) {
    return 8 * bucket + static_cast<slot_id>(position) + 1;
  }
  static IMPEL_INLINE std::uint32_t bucket_of(slot_id id) { return (id - 1) / 8; }
  static IMPEL_INLINE int position_of(slot_id id) { return static_cast<int>((id - 1) % 8); }

  static IMPEL_INLINE std::uint32_t state_of(word header, int position) { return header >> 2 * position & 3; }
  static IMPEL_INLINE word with_state(word header, int position, state to) {
    return (header & ~(word{3} << 2 * position)) | word{to} << 2 * position;
  }
  static IMPEL_INLINE std::uint32_t slots_in(word header, state wanted) {
    const auto differences = static_cast<std::uint32_t>(header) ^ wanted * low_bits;
    return ~(differences | differences >> 1) & low_bits;
  }
  static IMPEL_INLINE int lowest_slot(std::uint32_t slots) {
    const std::uint32_t bit = slots & (0 - slots);
    return ((bit & 0x4444) != 0 ? 1 : 0) + ((bit & 0x5050) != 0 ? 2 : 0) + ((bit & 0x5500) != 0 ? 4 : 0);
  }
  static IMPEL_INLINE word settled(word header) { return (header >> 1 & low_bits) == low_bits ? 1 : 0; }

  IMPEL_INLINE slot_id head_of(word header) const {
    return static_cast<slot_id>((header & (version_unit_ - 1)) >> state_bits);
  }
  IMPEL_INLINE word with_head(word header, slot_id head) const {
    return header ^ word { head_of(header) ^ head } << state_bits;
  }
  static IMPEL_INLINE bool same_entries(word a, word b) {
    return (a ^ b) >> state_bits == 0 && slots_in(a, member) == slots_in(b, member);
  }

  IMPEL_INLINE std::uint32_t bucket_for(word bits) const {
    return static_cast<std::uint32_t>((detail::scrambled(bits) >> 32) * bucket_count_ >> 32);
  }
  IMPEL_INLINE word header_of(std::uint32_t bucket) const { return this_thread::load(&buckets_[bucket].header); }

  IMPEL_INLINE cursor start_at(std::uint32_t home) const {
    const word header = header_of(home);
    return {home, header, slots_in(header, member), head_of(header)};
  }

  IMPEL_INLINE bool change(std::uint32_t bucket, word from, word to) const {
    if (!this_thread::replace(&buckets_[bucket].header, from, to)) return false;
    if (settled(to) != settled(from)) this_thread::add(census_, settled(to) - settled(from));
    return true;
  }

  /// `header` is a recent one. It is the bucket's last known one afterwards.
  IMPEL_INLINE slot_id take_slot(std::uint32_t bucket, word& header, state as) const {
    for (; slots_in(header, vacant) != 0; header = header_of(bucket)) {
      const int position = lowest_slot(slots_in(header, vacant));
      const word taken = with_state(header, position, as);
      if (!change(bucket, header, taken)) continue;
      header = taken;
      return id_of(bucket, position);
    }
    return 0;
  }

  IMPEL_INLINE void vacate(slot_id id) const {
    for (bool is_done = false; !is_done;) {
      const word header = header_of(bucket_of(id));
      is_done = change(bucket_of(id), header, with_state(header, position_of(id), vacant));
    }
  }

  /// Looks at a few buckets from `probe` on. With a slot, the caller is a borrower until it says otherwise.
  IMPEL_HOST_DEVICE slot_id borrow(std::uint32_t& probe) const {
    if (static_cast<std::uint32_t>(this_thread::load(census_)) == bucket_count_) return 0;
    this_thread::add(census_, one_borrower);
    this_thread::fence();
    for (int step = 0; step < 32; ++step, probe = probe + 1 == bucket_count_ ? 0 : probe + 1) {
      word header = header_of(probe);
      if (const slot_id id = take_slot(probe, header, lent)) return id;
    }
    this_thread::add(census_, 0 - one_borrower);
    return 0;
  }

  template <bool Unique>
  IMPEL_INLINE bool attempt(std::uint32_t home, const Key& key, [[maybe_unused]] const Value& value,
                            std::uint32_t& probe, placement& placed) const {
    cursor walk = start_at(home);
    if (Unique && advance(walk, key)) {
      placed = {insertion::present, walk.at};
      return is_current(walk);
    }
    if (walk.is_stale) return false;

    word header = walk.header;
    slot_id own = take_slot(home, header, claimed);
    const bool borrows = own == 0;
    if (borrows && slots_in(header, claimed) != 0) return false;  // it may be for this very key
    if (borrows) {
      // Each search starts somewhere else, also for one key in one thread, and then goes round the table.
      if (probe == bucket_count_) probe = bucket_for(detail::scrambled(this_thread::number() + home) + header);
      own = borrow(probe);
    }
    if (own == 0) {
      placed = {insertion::full, 0};
      return this_thread::load(census_) == bucket_count_ && same_entries(header_of(home), walk.header);
    }

    entry_at(own).key.store(key);
    if constexpr (!std::is_same_v<Value, no_value>) entry_at(own).value.store(value);
    placed = commit<Unique>(walk, header, own, borrows, key);
    if (placed.outcome == insertion::present) vacate(own);
    if (borrows) {
      this_thread::fence();
      this_thread::add(census_, 0 - one_borrower);
    }
    return true;
  }

  /// `walk` has found no entry of `key`.
  template <bool Unique>
  IMPEL_INLINE placement commit(cursor& walk, word header, slot_id own, bool borrows, const Key& key) const {
    for (unsigned losses = 0;; this_thread::back_off(++losses), header = header_of(walk.home)) {
      if (Unique && (walk.is_stale || !same_entries(header, walk.header))) {
        walk = start_at(walk.home);
        if (advance(walk, key) && is_current(walk)) return {insertion::present, walk.at};
        if (walk.is_stale) continue;
        header = walk.header;
      }
      if (borrows) {
        const word uses = (this_thread::load(links_ + own) | (2 * erased - 1)) + 1;
        this_thread::store(links_ + own, uses | head_of(header));
      }
      this_thread::fence();
      if (change(walk.home, header, borrows ? with_head(header, own) : with_state(header, position_of(own), member))) {
        return {insertion::inserted, own};
      }
    }
  }

  /// One step toward taking `own`, which is marked, off the list. False once it is gone.
  IMPEL_HOST_DEVICE bool unlink_first_erased(std::uint32_t home, slot_id own) const {
    cursor walk = start_at(home);
    slot_id previous = 0;
    word previous_link = 0;
    for (slot_id at = walk.next; at != 0; previous = at, at = static_cast<slot_id>(previous_link)) {
      const word link = this_thread::load(links_ + at);
      if (!is_current(walk)) return true;
      if ((link & erased) == 0) {
        previous_link = link;
        continue;
      }
      const auto next = static_cast<slot_id>(link);
      if (previous == 0) {
        if (!change(home, walk.header, with_head(walk.header, next) + version_unit_)) return true;
      } else {
        if (!this_thread::replace(links_ + previous, previous_link, previous_link ^ at ^ next)) return true;
        this_thread::fence();
        this_thread::add(&buckets_[home].header, version_unit_);
      }
      this_thread::fence();
      vacate(at);
      return at != own;
    }
    return false;
  }

  word* census_;
  bucket_type* buckets_;
  word* links_;  // by slot_id
  std::uint32_t bucket_count_;
  word version_unit_;
  Hash hash_;
  Equal equal_;
};

}  // namespace detail::concurrent
IMPEL_NAMESPACE_END
