// Seeded random operations on containers, written once for the local ones and their std:: counterparts. Each gives a
// digest of every result that it saw.
#pragma once

#include <impel/execution_policy.hpp>
#include <impel/local.hpp>
#include <impel/reduce.hpp>

#include <map>
#include <set>
#include <string>
#include <vector>

namespace scripts {

// The std:: containers are host code.
#ifdef __NVCC__
#define ON_EITHER_SIDE _Pragma("nv_exec_check_disable")
#else
#define ON_EITHER_SIDE
#endif

struct player {
  std::uint64_t state;
  std::uint64_t digest = 0;

  IMPEL_HOST_DEVICE std::size_t below(std::size_t bound) {
    state = state * 6364136223846793005 + 1442695040888963407;
    return (state >> 33) % bound;
  }
  IMPEL_HOST_DEVICE int number(std::size_t bound) { return static_cast<int>(below(bound)); }
  template <class T>
  IMPEL_HOST_DEVICE void see(T value) {
    digest = digest * 1'000'003 + static_cast<std::uint64_t>(value);
  }
  ON_EITHER_SIDE
  template <class Range>
  IMPEL_HOST_DEVICE void see_all(const Range& range) {
    see(range.size());
    for (const auto& element : range) see(element);
  }
};

ON_EITHER_SIDE
template <class Nested>
IMPEL_HOST_DEVICE void on_vectors(player& game, Nested& all, int steps) {
  all.resize(2);
  for (int step = 0; step < steps; ++step) {
    auto& one = all[game.below(all.size())];
    auto& other = all[game.below(all.size())];
    const int place = game.number(one.size() + 1);
    const int count = game.number(20);
    const int kind = game.number(12);
    if (kind < 2) one.push_back(one.empty() ? step : one.front());
    if (kind == 2) game.see(*one.insert(one.begin() + place, step));
    if (kind == 3) one.insert(one.begin() + place, static_cast<std::size_t>(count), step);
    if (kind == 4) one.erase(one.begin() + place / 2, one.begin() + place);
    if (kind == 5) one.resize(3 * static_cast<std::size_t>(count));
    if (kind == 6) one = other;
    if (kind == 7) one.swap(other);
    if (kind == 8) one.shrink_to_fit();
    if (kind == 9) game.see((one < other) + 2 * (one == other));
    if (kind == 10 && all.size() < 9) all.insert(all.begin() + game.number(all.size()), one);
    if (kind == 11 && all.size() > 1) all.erase(all.begin() + game.number(all.size()));
  }
  for (const auto& each : all) game.see_all(each);
}

/// Iterators carry no heap, so a local string that is made from them must be given one.
template <std::size_t Inline>
IMPEL_HOST_DEVICE auto between(const impel::local::basic_string<Inline>& text, std::size_t first, std::size_t last) {
  return impel::local::basic_string<Inline>(text.cbegin() + first, text.cbegin() + last, text.heap());
}
inline std::string between(const std::string& text, std::size_t first, std::size_t last) {
  return text.substr(first, last - first);
}

/// The forms that take a character, a position or iterators.
ON_EITHER_SIDE
template <class String>
IMPEL_HOST_DEVICE void on_string_overloads(player& game, String& text, String& other, std::size_t place,
                                           std::size_t count, char letter, int kind) {
  if (kind == 0) {
    game.see(text.find_first_of(letter, place) + 3 * text.find_first_not_of(letter));
    game.see(text.find_last_of(letter) + 3 * text.find_last_not_of(letter, place));
    const int order = text.compare(place, count, other);
    game.see((order > 0) - (order < 0));
  }
  if (kind == 1) other = letter + String(text, place, count);
  if (kind == 2) other = between(text, place / 2, place);
  if (kind == 3)
    game.see_all(count < 4 ? (other = letter) : count < 8 ? other.assign(2 * count, letter) : (other = {}));
  if (kind == 4) text.assign(text.data() + place / 4, text.size() - place / 2);
  if (kind == 5 && place < text.size()) game.see(*text.insert(text.erase(text.begin() + place), letter));
  if (kind == 6) game.see(*text.insert(text.erase(text.begin() + place / 2, text.cbegin() + place), letter));
  if (kind == 7) text.insert(place, count, letter).insert(0, 3, 'c').erase(0, 2);
  if (kind == 8 && text.size() < 100) text.append(text.rbegin(), text.rend());
  if (kind == 9 && text.size() < 100) text.append(text.cbegin() + place, text.cend());
  if (kind == 10) text.append(text, place, count);
  if (kind == 11) other.erase(0);
}

ON_EITHER_SIDE
template <class String>
IMPEL_HOST_DEVICE void on_strings(player& game, String& text, String& other, int steps) {
  for (int step = 0; step < steps; ++step) {
    const std::size_t place = game.below(text.size() + 1);
    const std::size_t count = game.below(9);
    const char letter = "ab\xe9z"[game.below(4)];
    const int kind = game.number(24);
    if (kind == 0) text += letter;
    if (kind == 1) text.append(count, letter).append("ab");
    if (kind == 2 && text.size() < 100) text.insert(place, text);
    if (kind == 3) text.erase(place, count);
    if (kind == 4) text.replace(place, count, other);
    if (kind == 5) other = text.substr(place, count);
    if (kind == 6) game.see(text.find(other, place) + 3 * text.rfind(other, place) + 5 * text.find(letter));
    if (kind == 7) game.see(text.find_first_not_of("ab", place) + 3 * text.find_last_of("z\xe9", place));
    if (kind == 8) game.see((text < other) + 2 * (other == "ab") + 4 * ("b" >= other));
    if (kind == 9) text.resize(place + count, letter);
    if (kind == 10) other = "z" + other.substr(0, 4) + letter;
    if (kind == 11) game.see(text.c_str()[text.size()]);
    if (kind >= 12) on_string_overloads(game, text, other, place, count, letter, kind - 12);
  }
  game.see_all(text);
  game.see_all(other);
  game.see_all(impel::reduce(impel::seq, &other, &other + 1, text));  // The accumulator owns memory.
}

ON_EITHER_SIDE
template <class Map, class Set>
IMPEL_HOST_DEVICE void on_trees(player& game, Map& map, Set& set, int steps) {
  for (int step = 0; step < steps; ++step) {
    const int key = game.number(60);
    const int kind = game.number(40);
    if (kind < 10) map[key].push_back(step);
    if (kind == 10) map[key] = map[key * 7 % 61];
    if (kind >= 11 && kind < 14) game.see(map.erase(key) + 2 * set.erase(key));
    if (kind >= 14 && kind < 30) game.see(set.insert(key * game.number(3)).second);
    if (kind == 30) set.erase(set.lower_bound(key), set.upper_bound(key + 5));
    if (kind == 31) game.see(map.count(key) != 0 ? map.at(key).size() : 77);
    if (kind == 32 && !set.empty()) game.see(*set.rbegin() + *--set.end());
    if (kind == 33) {
      Map copy = map;
      game.see(copy == map);
      copy.erase(key);
      map = static_cast<Map&&>(copy);
    }
    if (kind == 34) set.insert({key, step % 60, key});
    if (kind == 35) map.insert({{key, {step}}, {key / 2, {}}});
    if (kind == 36) game.see(map.insert_or_assign(key, map[key / 2]).second);
    if (kind == 37) game.see(map.insert({key, map[key / 2]}).second);
    if (kind > 37) game.see(set.upper_bound(key) == set.end() ? -1 : *set.upper_bound(key));
  }
  for (const auto& entry : map) {
    game.see(entry.first);
    game.see_all(entry.second);
  }
  game.see_all(set);
}

struct with_local {
  impel::heap_view heap;
  int steps;

  IMPEL_HOST_DEVICE std::uint64_t operator()(std::uint64_t seed) const {
    namespace local = impel::local;
    player game{seed};
    local::vector<local::vector<int, 3>, 2> vectors(heap);
    local::basic_string<7> text(heap);
    local::basic_string<7> other(heap);
    local::map<int, local::vector<int, 2>, 3> map(heap);
    local::set<int, 1> set(heap);
    on_vectors(game, vectors, steps);
    on_strings(game, text, other, steps);
    on_trees(game, map, set, steps);
    return game.digest;
  }
};

inline std::uint64_t with_std(std::uint64_t seed, int steps) {
  player game{seed};
  std::vector<std::vector<int>> vectors;
  std::string text;
  std::string other;
  std::map<int, std::vector<int>> map;
  std::set<int> set;
  on_vectors(game, vectors, steps);
  on_strings(game, text, other, steps);
  on_trees(game, map, set, steps);
  return game.digest;
}

}  // namespace scripts
