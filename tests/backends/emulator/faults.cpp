// The emulator passes a sound kernel, and fails the same kernel with one fault planted in it.
#include <doctest/doctest.h>

#include <numeric>
#include <string>
#include <vector>

#include "emulator/vendor.hpp"

namespace {

using impel::detail::custom::group;
using impel::detail::custom::vendor;

enum class fault {
  none,
  removed_barrier,
  removed_warp_barrier,
  waits_on_later_tile,
  tile_from_block_number,
  reads_unwritten_storage,
  barrier_in_branch,
  shuffle_in_branch,
  mismatched_collectives,
};

/// An inclusive sum in one pass, a thread to an element.
struct chained_scan {
  static constexpr int threads = 128;
  static constexpr int resident_blocks = 1;
  static constexpr std::uint64_t published = std::uint64_t{1} << 32;

  template <int Width>
  struct storage {
    std::uint32_t items[threads];
    std::uint32_t warp_totals[threads / Width];
    std::uint32_t tile;
    std::uint32_t prefix;
  };

  fault planted;
  std::uint32_t* data;
  std::uint32_t* ticket;
  std::uint64_t* statuses;

  void operator()(const group& team, storage<group::width>& shared) const {
    const int rank = team.rank();
    if (rank == 0) shared.tile = planted == fault::tile_from_block_number ? team.block() : team.add(ticket, 1);
    team.sync();
    std::uint32_t& item = data[shared.tile * threads + rank];

    shared.items[rank] = item;
    if (planted != fault::removed_warp_barrier) team.sync_warp();
    std::uint32_t sum = std::accumulate(shared.items + rank - team.lane(), shared.items + rank + 1, 0U);
    if (planted == fault::mismatched_collectives && rank == 1) team.ballot(true);
    if (planted != fault::shuffle_in_branch || rank != 1) {
      shared.warp_totals[team.warp()] = team.shuffle_word(sum, group::width - 1);
    }
    if (planted != fault::removed_barrier) team.sync();
    sum = std::accumulate(shared.warp_totals, shared.warp_totals + team.warp(), sum);

    if (rank == threads - 1) look_back(team, shared, sum);
    if (planted != fault::barrier_in_branch || team.warp() != 0) team.sync();
    item = shared.prefix + sum;
  }

  void look_back(const group& team, storage<group::width>& shared, std::uint32_t total) const {
    if (planted != fault::reads_unwritten_storage) shared.prefix = 0;
    if (shared.tile > 0) {
      const std::uint64_t* awaited = statuses + shared.tile + (planted == fault::waits_on_later_tile ? 1 : -1);
      std::uint64_t status = 0;
      while (status < published) status = team.load(awaited);
      shared.prefix = static_cast<std::uint32_t>(status);
    }
    team.store(statuses + shared.tile, published | (shared.prefix + total));
  }
};

/// "right", "wrong", or the emulator's complaint.
std::string outcome(fault planted, emulator::device_settings settings) {
  constexpr std::size_t tiles = 24;
  std::vector<std::uint32_t> data(tiles * chained_scan::threads);
  std::iota(data.begin(), data.end(), 1);
  std::vector<std::uint32_t> expected(data.size());
  std::partial_sum(data.begin(), data.end(), expected.begin());
  std::uint32_t ticket = 0;
  std::vector<std::uint64_t> statuses(tiles + 1);

  settings.most_idle_loads = 20'000;
  std::swap(emulator::settings, settings);
  std::string result;
  try {
    vendor::launch({}, {0, tiles}, chained_scan{planted, data.data(), &ticket, statuses.data()}, {});
    vendor::wait({});
    result = data == expected ? "right" : "wrong";
  } catch (const impel::system_error& error) {
    result = error.what();
  }
  emulator::settings = settings;
  return result;
}

void check_every_seed(fault planted, const char* expected, emulator::device_settings settings = {}) {
  for (settings.seed = 0; settings.seed < 5; ++settings.seed) {
    const std::string result = outcome(planted, settings);
    CHECK_MESSAGE(result.find(expected) != std::string::npos, "seed ", settings.seed, ": ", result);
  }
}

}  // namespace

TEST_SUITE("emulator") {
  TEST_CASE("a sound kernel gives the right answer") { check_every_seed(fault::none, "right"); }

  TEST_CASE("a removed barrier gives a wrong answer") {
    check_every_seed(fault::removed_barrier, "wrong");
    check_every_seed(fault::removed_warp_barrier, "wrong");
  }

  TEST_CASE("shared storage starts as garbage") { check_every_seed(fault::reads_unwritten_storage, "wrong"); }

  TEST_CASE("a look-back that waits on a later tile is a deadlock") {
    check_every_seed(fault::waits_on_later_tile, "deadlock");
    check_every_seed(fault::tile_from_block_number, "deadlock");
  }

  TEST_CASE("any look-back is a deadlock where a block may stall") {
    emulator::device_settings settings;
    settings.stalls_a_block = true;
    check_every_seed(fault::none, "deadlock", settings);
  }

  TEST_CASE("a collective that some threads miss is reported") {
    check_every_seed(fault::barrier_in_branch, "never reach the barrier");
    check_every_seed(fault::shuffle_in_branch, "never reach the shuffle");
    check_every_seed(fault::mismatched_collectives, "the ballot");
  }

  TEST_CASE("fresh memory is garbage, and a stream does nothing until it is waited for") {
    const vendor::stream queue{7};
    auto* word = static_cast<std::uint32_t*>(vendor::allocate(queue, 4, impel::detail::memory_kind::device));
    vendor::clear(queue, word, 4);
    vendor::wait(vendor::default_stream());
    CHECK(*word != 0);
    vendor::wait(queue);
    CHECK(*word == 0);
    vendor::release(queue, word, impel::detail::memory_kind::device);
  }
}
