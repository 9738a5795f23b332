// The table behind the concurrent set, map and multimap.
//
// A bucket is one header word and a few slots, in one cache line if they fit. An entry goes into its key's home bucket
// if that has a vacant slot. Otherwise it takes an overflow slot in any other bucket, which is linked into the home
// bucket's list. Either way, one compare-and-swap on the home bucket's header publishes the entry, so two threads
// cannot both insert a key, and no key value is reserved as a sentinel.
//
// Erasing frees the slot at once, so there are no tombstones. List nodes are marked and then unlinked, as in Harris
// (2001). Each removal increments the home bucket's version, which tells readers that a slot may have been reused.
#pragma once

#include "../insertion.hpp"
#include "bucket.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::concurrent {

template <class Key, class Value, class Hash, class Equal>
class hash_table {
  using word = std::uint64_t;

 public:
  using entry_type = entry<Key, Value>;
  using bucket_type = bucket<entry_type>;
  static constexpr std::size_t most_buckets = (std::size_t{1} << 29) - 1;

  /// `counters`, `buckets` and `links` must be zeroed. There are eight links for each bucket.
  hash_table(word* counters, bucket_type* buckets, word* links, std::uint32_t bucket_count, const Hash& hash,
             const Equal& equal)
      : counters_(counters),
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
      return {atomic_words<Key>::of(key)};
    } else {
      return {atomic_words<Key>::of(key), atomic_words<Value>::of(value)};
    }
  }

  index capacity() const { return index{bucket_count_} * bucket_type::slot_count; }
  IMPEL_INLINE std::uint32_t home_of(const Key& key) const { return bucket_for(static_cast<word>(hash_(key))); }

  /// The state of an iteration over one key's entries, based on a snapshot of its home bucket's header.
  struct cursor {
    std::uint32_t home;
    word header;
    std::uint32_t unvisited_slots;
    slot_id next;
    slot_id at = 0;
    word link = 0;  // the link of `at`, if that slot is on the overflow list
    bool is_listed = false;
    bool is_stale = false;
  };

  IMPEL_INLINE cursor start(const Key& key) const { return start_at(home_of(key)); }

  /// Moves to the next entry of `key`, and returns whether there is one. A value read from that entry is valid only if
  /// is_current holds afterwards.
  IMPEL_INLINE bool advance(cursor& walk, const Key& key) const {
    while (walk.unvisited_slots != 0 || walk.next != 0) {
      walk.is_listed = walk.unvisited_slots == 0;
      if (walk.is_listed) {
        walk.at = walk.next;
        walk.link = this_thread::load(links_ + walk.at);
        walk.next = static_cast<slot_id>(walk.link);
      } else {
        walk.at = id_of(walk.home, lowest_slot(walk.unvisited_slots));
        walk.unvisited_slots &= walk.unvisited_slots - 1;
      }
      const Key candidate = entry_at(walk.at).key.load();
      // A stale link may lead anywhere, and a key of several words may be torn, which `equal` must never see.
      if ((walk.is_listed || atomic_words<Key>::count > 1) && !is_current(walk)) return false;
      if ((walk.link & erased) == 0 && equal_(candidate, key)) return true;
    }
    return false;
  }

  IMPEL_INLINE bool is_current(cursor& walk) const {
    walk.is_stale = (header_of(walk.home) ^ walk.header) >= version_unit_;
    return !walk.is_stale;
  }

  /// Returns the slot of an entry of `key`, or 0. It calls read(entry) on that entry, and on a retry may have called it
  /// on others first.
  template <class Read>
  IMPEL_INLINE slot_id find(const Key& key, const Read& read) const {
    for (;;) {
      cursor walk = start(key);
      const bool found = advance(walk, key);
      if (found) read(entry_at(walk.at));
      if (found ? is_current(walk) : !walk.is_stale) return found ? walk.at : 0;
    }
  }

  /// A lookup for when no thread is writing. It uses plain loads, which a GPU caches.
  IMPEL_INLINE const entry_type* find_unsynchronized(const Key& key) const {
    const bucket_type& home = buckets_[home_of(key)];
    const word header = home.header;
    IMPEL_UNROLL
    for (int k = 0; k < bucket_type::slot_count; ++k) {
      if (state_of(header, k) == committed && equal_(home.entries[k].key.get(), key)) return home.entries + k;
    }
    for (slot_id id = head_of(header); id != 0; id = static_cast<slot_id>(links_[id])) {
      if (equal_(entry_at(id).key.get(), key)) return &entry_at(id);
    }
    return nullptr;
  }

  /// An insertion for a thread that has the home bucket to itself. If the entry would need an overflow slot, it inserts
  /// nothing and returns false.
  template <bool Unique>
  IMPEL_INLINE bool insert_unsynchronized(std::uint32_t home, const entry_type& added) const {
    if (Unique && find_unsynchronized(added.key.get()) != nullptr) return true;
    bucket_type& own = buckets_[home];
    const std::uint32_t vacancies = slots_in(own.header, vacant);
    if (vacancies == 0) return false;
    const word header = with_state(own.header, lowest_slot(vacancies), committed);
    own.entries[lowest_slot(vacancies)] = added;
    own.header = header;
    if (full_count(header) != 0) this_thread::add(counters_, 1);
    return true;
  }

  IMPEL_INLINE bool is_used_unsynchronized(slot_id id) const {
    return position_of(id) < bucket_type::slot_count &&
           state_of(buckets_[bucket_of(id)].header, position_of(id)) != vacant;
  }

  IMPEL_INLINE entry_type& entry_at(slot_id id) const { return buckets_[bucket_of(id)].entries[position_of(id)]; }

  struct placement {
    insertion outcome;
    slot_id at;
  };

  template <bool Unique>
  IMPEL_INLINE placement insert(const Key& key, const Value& value) const {
    const std::uint32_t home = home_of(key);
    // the next bucket to search for an overflow slot; bucket_count_ means not chosen yet
    std::uint32_t probe = bucket_count_;
    for (unsigned retries = 0;; this_thread::back_off(++retries)) {
      placement placed{};
      // An attempt commits or releases the slot that it claims, and may wait only for other warps' claims. So the whole
      // attempt must stay inside this loop, even where lanes run in lock-step. The volatile keeps the compiler from
      // moving any of it past the loop's exit.
      const volatile bool is_decided = attempt<Unique>(home, key, value, probe, placed);
      if (is_decided) return placed;
    }
  }

  /// Erases one entry of `key`, if there is any.
  IMPEL_HOST_DEVICE bool erase(const Key& key) const {
    for (unsigned retries = 0;; this_thread::back_off(++retries)) {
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
  // The upper bit marks a slot as occupied: it is freed only by an erasure, or by an overflow insertion that rolls
  // back.
  enum state : std::uint32_t { vacant = 0, claimed = 1, committed = 2, overflow = 3 };
  static constexpr int state_bits = 14;
  static constexpr std::uint32_t low_bits = 0x5555U >>
                                            2 * (8 - bucket_type::slot_count);  // the low state bit of each slot

  // A link holds the next slot, this flag, and above it a count of the slot's reuses, which prevents the ABA problem.
  static constexpr word erased = word{1} << 32;
  // The low half of the counters word counts the buckets whose slots are all occupied. The high half counts the
  // overflow insertions that may still roll back.
  static constexpr word one_pending_overflow = word{1} << 32;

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
  static IMPEL_INLINE int lowest_slot(std::uint32_t marked) {
    const std::uint32_t bit = marked & (0 - marked);
    return ((bit & 0x4444) != 0 ? 1 : 0) + ((bit & 0x5050) != 0 ? 2 : 0) + ((bit & 0x5500) != 0 ? 4 : 0);
  }
  /// 1 if every slot of the bucket is occupied, and otherwise 0.
  static IMPEL_INLINE word full_count(word header) { return (header >> 1 & low_bits) == low_bits ? 1 : 0; }

  IMPEL_INLINE slot_id head_of(word header) const {
    return static_cast<slot_id>((header & (version_unit_ - 1)) >> state_bits);
  }
  IMPEL_INLINE word with_head(word header, slot_id head) const {
    return header ^ word { head_of(header) ^ head } << state_bits;
  }
  static IMPEL_INLINE bool same_entries(word a, word b) {
    return (a ^ b) >> state_bits == 0 && slots_in(a, committed) == slots_in(b, committed);
  }

  IMPEL_INLINE std::uint32_t bucket_for(word bits) const {
    return static_cast<std::uint32_t>((detail::scrambled(bits) >> 32) * bucket_count_ >> 32);
  }
  IMPEL_INLINE word header_of(std::uint32_t bucket) const { return this_thread::load(&buckets_[bucket].header); }

  IMPEL_INLINE cursor start_at(std::uint32_t home) const {
    const word header = header_of(home);
    return {home, header, slots_in(header, committed), head_of(header)};
  }

  /// Compares and swaps a bucket's header, and updates the count of full buckets.
  IMPEL_INLINE bool change(std::uint32_t bucket, word from, word to) const {
    if (!this_thread::replace(&buckets_[bucket].header, from, to)) return false;
    if (full_count(to) != full_count(from)) this_thread::add(counters_, full_count(to) - full_count(from));
    return true;
  }

  /// Takes a vacant slot of `bucket`, or returns 0. `header` must be a recent value of the bucket's header, and is
  /// updated to the last value seen.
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

  /// Searches a few buckets from `probe` on for an overflow slot. On success the caller is counted as a pending
  /// overflow insertion, and must remove that count.
  IMPEL_HOST_DEVICE slot_id take_overflow_slot(std::uint32_t& probe) const {
    if (static_cast<std::uint32_t>(this_thread::load(counters_)) == bucket_count_) return 0;
    this_thread::add(counters_, one_pending_overflow);
    this_thread::fence();
    for (int step = 0; step < 32; ++step, probe = probe + 1 == bucket_count_ ? 0 : probe + 1) {
      word header = header_of(probe);
      if (const slot_id id = take_slot(probe, header, overflow)) return id;
    }
    this_thread::add(counters_, 0 - one_pending_overflow);
    return 0;
  }

  /// One try at an insertion. Returns true and sets `placed` if the outcome is decided.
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
    const bool overflows = own == 0;
    if (overflows && slots_in(header, claimed) != 0) return false;  // the claimed slot may be for this same key
    if (overflows) {
      // Each search starts at a different bucket, even for the same key and thread, and then wraps around the table.
      if (probe == bucket_count_) probe = bucket_for(detail::scrambled(this_thread::number() + home) + header);
      own = take_overflow_slot(probe);
    }
    if (own == 0) {
      placed = {insertion::full, 0};
      return this_thread::load(counters_) == bucket_count_ && same_entries(header_of(home), walk.header);
    }

    entry_at(own).key.store(key);
    if constexpr (!std::is_same_v<Value, no_value>) entry_at(own).value.store(value);
    placed = commit<Unique>(walk, header, own, overflows, key);
    if (placed.outcome == insertion::present) vacate(own);
    if (overflows) {
      this_thread::fence();
      this_thread::add(counters_, 0 - one_pending_overflow);
    }
    return true;
  }

  /// Publishes the entry in slot `own`, unless another thread inserts the key first. `walk` must have found no entry of
  /// `key`.
  template <bool Unique>
  IMPEL_INLINE placement commit(cursor& walk, word header, slot_id own, bool overflows, const Key& key) const {
    for (unsigned retries = 0;; this_thread::back_off(++retries), header = header_of(walk.home)) {
      if (Unique && (walk.is_stale || !same_entries(header, walk.header))) {
        walk = start_at(walk.home);
        if (advance(walk, key) && is_current(walk)) return {insertion::present, walk.at};
        if (walk.is_stale) continue;
        header = walk.header;
      }
      if (overflows) {
        const word uses = (this_thread::load(links_ + own) | (2 * erased - 1)) + 1;
        this_thread::store(links_ + own, uses | head_of(header));
      }
      this_thread::fence();
      if (change(walk.home, header,
                 overflows ? with_head(header, own) : with_state(header, position_of(own), committed))) {
        return {insertion::inserted, own};
      }
    }
  }

  /// Unlinks the first marked node of the list, as a step toward removing the marked node `own`. Returns false once
  /// `own` is gone.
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

  word* counters_;
  bucket_type* buckets_;
  word* links_;  // by slot_id
  std::uint32_t bucket_count_;
  word version_unit_;
  Hash hash_;
  Equal equal_;
};

}  // namespace detail::concurrent
IMPEL_NAMESPACE_END
