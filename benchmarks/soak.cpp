// Checks that take too long, or too much memory, for the suite. Run two at once to share the device between processes.
//
// Usage:  soak particles SORTS    that many particle sorts of varying size and disorder, every field checked
//         soak keys COUNT         one sort of that many 32-bit keys
//         soak streams SECONDS    16 host threads on their own streams, every result checked, and memory flat
#include <thrust/count.h>
#include <thrust/sort.h>

#include <atomic>
#include <impel/impel.hpp>
#include <thread>

#include "particles.hpp"

namespace {

const thrust::counting_iterator<u64> zero(0);

/// Rows that ascend strictly are distinct, so if each is an original row then none is lost.
struct is_wrong {
  particle_at original;
  const u32* cells;
  const particle_info* infos;
  const u32* indices;

  HD bool operator()(u64 i) const {
    const particle_key expected = original(indices[i]);
    const particle_info info = thrust::get<1>(expected);
    const bool is_original = indices[i] < original.n && cells[i] == thrust::get<0>(expected) &&
                             infos[i].type == info.type && infos[i].body == info.body && infos[i].id == info.id;
    return !is_original || (i > 0 && !by_cell_type_id{}({cells[i - 1], infos[i - 1]}, expected));
  }
};

bool sort_particles(u64 sorts) {
  constexpr int log_largest = 22;
  constexpr u64 moved_percents[] = {0, 2, 10, 100, 100};
  particles all(std::size_t{1} << log_largest);
  for (u64 sort = 0; sort < sorts; ++sort) {
    const u64 half = u64{1} << (log_largest - 1 - mix(sort) % 12);
    const particle_at particle{half + mix(~sort) % half, moved_percents[sort % 5], mix(sort)};
    const auto n = static_cast<std::ptrdiff_t>(particle.n);
    all.fill(particle);
    thrust::sort_by_key(all.keys(), all.keys() + n, all.indices.begin(), by_cell_type_id{});
    const is_wrong test{particle, all.cells.data().get(), all.infos.data().get(), all.indices.data().get()};
    if (const auto wrong = thrust::count_if(zero, zero + n, test); wrong != 0) {
      std::printf("sort %s: %td of %td rows are wrong\n", std::to_string(sort).c_str(), wrong, n);
      return false;
    }
  }
  return true;
}

struct scramble {
  HD u64 operator()(u64 value) const { return mix(value); }
};

bool sort_keys(u64 count) {
  vec<u32> keys = make<u32>(count, scramble{});
  const auto checksum = [&] {
    return thrust::transform_reduce(keys.begin(), keys.end(), scramble{}, u64{0}, thrust::plus<u64>{});
  };
  const u64 before = checksum();
  thrust::sort(keys.begin(), keys.end());
  return thrust::is_sorted(keys.begin(), keys.end()) && checksum() == before;
}

struct draw_from {
  u64 seed;
  HD u32 operator()(u64 i) const { return static_cast<u32>(mix(seed + i) >> (32 + seed % 24)); }
};

struct is_odd {
  HD bool operator()(u32 value) const { return value % 2 != 0; }
};

/// Each step's results follow from the others', so a thread checks them with no copy to the host.
bool steps_agree(const impel::stream& stream, u64 seed, vec<u32>& keys, vec<u32>& out, vec<u32>& results) {
  const auto now = impel::device.on(stream);
  const auto later = impel::device_nosync.on(stream);
  const auto first = keys.begin();
  const auto last = first + static_cast<std::ptrdiff_t>(1 + mix(seed) % (keys.size() >> seed % 10));
  impel::tabulate(later, first, last, draw_from{seed});
  const u32 sum = impel::reduce(now, first, last);
  const auto odd = impel::count_if(now, first, last, is_odd{});
  seed % 2 == 0 ? impel::sort(now, first, last) : impel::sort(later, first, last);
  impel::copy_if(impel::into(later, results.begin()), first, last, out.begin(), is_odd{});
  const auto sums_end = impel::inclusive_scan(later, first, last, out.begin());
  return impel::is_sorted(now, first, last) && impel::reduce(now, sums_end - 1, sums_end) == sum &&
         impel::reduce(now, results.begin(), results.end()) == odd;
}

bool run_streams(u64 seconds) {
  std::atomic<u64> steps{0};
  std::atomic<bool> is_right{true};
  std::atomic<bool> is_over{false};
  std::vector<std::thread> threads(16);
  for (std::thread& thread : threads) {
    thread = std::thread([&] {
      const impel::stream own;
      vec<u32> keys(1 << 20);
      vec<u32> out(keys.size());
      vec<u32> results(1);
      while (!is_over) {
        if (!steps_agree(own, ++steps, keys, out, results)) is_right = false;
      }
    });
  }
  for (int quarter = 0; quarter < 4; ++quarter) {
    std::this_thread::sleep_for(std::chrono::milliseconds(250 * seconds));
    const impel::memory_stats_t memory = impel::memory_stats();
    std::printf("%s steps: %zu MiB held, %zu system allocations\n", std::to_string(steps).c_str(),
                (memory.live_bytes + memory.cached_bytes) >> 20, memory.system_allocations);
  }
  is_over = true;
  for (std::thread& thread : threads) thread.join();
  return is_right;
}

}  // namespace

int main(int argc, char** argv) {
  const std::string job = argc == 3 ? argv[1] : "";
  if (job != "particles" && job != "keys" && job != "streams") {
    std::fputs("usage: soak particles SORTS | soak keys COUNT | soak streams SECONDS\n", stderr);
    return 2;
  }
  const bool is_right = (job == "keys"      ? sort_keys
                         : job == "streams" ? run_streams
                                            : sort_particles)(std::stoull(argv[2]));
  std::printf("%s %s: %s\n", argv[1], argv[2], is_right ? "right" : "WRONG");
  return is_right ? 0 : 1;
}
