// Containers, teams, pairs, stencils and a fused pipeline, against hand-written kernels or the copy that bounds them.
// race.hpp has the usage.
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/reduce.h>
#include <thrust/transform.h>

#include <cmath>

#include "race.hpp"

namespace {

const impel::counting_iterator<int> zero(0);

struct unit_draw {
  __host__ __device__ float operator()(std::int64_t i) const { return static_cast<float>(draw(i) >> 8) / (1 << 24); }
};

bool is_close(double a, double b) { return std::abs(a - b) <= 1e-3 * std::abs(b); }

void copy_floats(vec<float>& to, const vec<float>& from) {
  check(cudaMemcpyAsync(raw(to), raw(from), from.size() * sizeof(float), cudaMemcpyDeviceToDevice));
}

// ---- A heap against malloc.

struct push_1000 {
  impel::heap_view heap;

  __device__ int operator()(int thread) const {
    impel::local::vector<int> pushed(heap);
    for (int i = 0; i < 1'000; ++i) pushed.push_back(i + thread);
    return pushed[static_cast<std::size_t>(thread % 1'000)];
  }
};

void heap() {
  const impel::heap memory(std::size_t{2} << 30);
  vec<int> ours(100'000);
  vec<int> theirs(ours.size());
  race(
      "heap against malloc", [&] { impel::tabulate(ours.begin(), ours.end(), push_1000{memory.view()}); },
      [&] { impel::tabulate(theirs.begin(), theirs.end(), push_1000{}); }, [&] { return ours == theirs; });
}

// ---- A hash map at half load against random access to as many words.

constexpr int pairs = 1 << 24;

/// A bijection of 32-bit words, whose top 25 bits are a place in a table at half load.
struct scatter_key {
  __host__ __device__ unsigned operator()(std::int64_t i) const {
    unsigned bits = static_cast<unsigned>(i) * 0x9e3779b1;
    return (bits ^ bits >> 15) * 0x85ebca6b;
  }
};

__global__ void scatter(const unsigned* keys, std::uint64_t* table) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  table[keys[i] >> 7] = std::uint64_t{keys[i]} << 32 | i;
}

__global__ void gather(const unsigned* keys, const std::uint64_t* table, int* found) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  found[i] = static_cast<int>(table[keys[i] >> 7]);
}

struct find_in {
  impel::concurrent_map<unsigned, int>::view_type map;
  __device__ int operator()(unsigned key) const { return map.find(key).value_or(-1); }
};

void map() {
  const vec<unsigned> keys = tabulated<unsigned>(pairs, scatter_key());
  vec<std::uint64_t> table(2 * pairs);
  vec<int> found(pairs);
  impel::concurrent_map<unsigned, int> ours(2 * pairs);
  const auto insert = [&] { ours.insert(keys.begin(), keys.end(), zero); };
  const auto gather_all = [&] { gather<<<pairs / 256, 256>>>(raw(keys), raw(table), raw(found)); };
  const auto has_found_all = [&] { return impel::equal(found.begin(), found.end(), zero); };
  race(
      "map insert against a scatter", [&] { ours.clear(); }, insert,
      [&] { scatter<<<pairs / 256, 256>>>(raw(keys), raw(table)); }, [&] { return ours.size() == pairs; });
  insert();
  race(
      "map find against a gather", [&] { ours.find(keys.begin(), keys.end(), found.begin(), -1); }, gather_all,
      has_found_all);
  race(
      "map view's find against a gather",
      [&] { impel::transform(keys.begin(), keys.end(), found.begin(), find_in{ours.view()}); }, gather_all,
      has_found_all);
}

// ---- A team for each row against a thread for each.

constexpr int columns = 4'096;

struct centre_row {
  const float* in;
  float* out;

  __device__ void operator()(impel::team team, std::int64_t i) const {
    const float* const row = in + i * columns;
    const float mean = impel::reduce(team, row, row + columns) / columns;
    const float square = impel::inner_product(team, row, row + columns, row, 0.0F);
    impel::transform(team, row, row + columns, out + i * columns, [=](float x) { return (x - mean) * square; });
  }

  __device__ void operator()(std::int64_t i) const {
    const float* const row = in + i * columns;
    const float mean = thrust::reduce(thrust::seq, row, row + columns) / columns;
    float square = 0;
    thrust::for_each(thrust::seq, row, row + columns, [&](float x) { square += x * x; });
    thrust::transform(thrust::seq, row, row + columns, out + i * columns, [=](float x) { return (x - mean) * square; });
  }
};

void rows() {
  constexpr int count = 16'384;
  const vec<float> in = tabulated<float>(count * columns, unit_draw());
  vec<float> ours(in.size());
  vec<float> theirs(in.size());
  const auto by_teams = [&] { impel::for_each_team(count, centre_row{raw(in), raw(ours)}); };
  const auto by_threads = [&] {
    thrust::for_each_n(thrust::device, thrust::counting_iterator<int>(0), count, centre_row{raw(in), raw(theirs)});
  };
  const auto agree = [&] {
    return by_threads(),
           is_close(*impel::max_element(ours.begin(), ours.end()), *impel::max_element(theirs.begin(), theirs.end()));
  };
  race("rows against thrust::seq", by_teams, by_threads, agree);
  race("rows against a copy", by_teams, [&] { copy_floats(theirs, in); }, agree);
}

// ---- All pairs against a kernel that stages them in shared memory.

struct potential {
  __host__ __device__ float operator()(float4 a, float4 b) const {
    return rsqrtf((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z));
  }
};

struct particle_at {
  __host__ __device__ float4 operator()(std::int64_t i) const {
    return {unit_draw()(3 * i), unit_draw()(3 * i + 1), unit_draw()(3 * i + 2), 0};
  }
};

__global__ void pair_energy(const float4* particles, double* energy) {
  __shared__ float4 staged[256];
  if (blockIdx.y > blockIdx.x) return;
  const float4 own = particles[blockIdx.y * 256 + threadIdx.x];
  staged[threadIdx.x] = particles[blockIdx.x * 256 + threadIdx.x];
  __syncthreads();
  float sum = 0;
#pragma unroll 8
  for (unsigned j = blockIdx.x == blockIdx.y ? threadIdx.x + 1 : 0; j < 256; ++j) sum += potential()(own, staged[j]);
  for (int distance = 16; distance > 0; distance /= 2) sum += __shfl_down_sync(~0U, sum, distance);
  if (threadIdx.x % 32 == 0) atomicAdd(energy + blockIdx.x, sum);
}

void all_pairs() {
  const vec<float4> particles = tabulated<float4>(65'536, particle_at());
  vec<double> sums(256);
  float ours = 0;
  double theirs = 0;
  race(
      "pairs of 65,536 against a kernel", [&] { impel::fill(sums.begin(), sums.end(), 0); },
      [&] { ours = impel::reduce_pairs(particles.begin(), particles.end(), potential(), 0.0F); },
      [&] {
        pair_energy<<<dim3(256, 256), 256>>>(raw(particles), raw(sums));
        theirs = impel::reduce(sums.begin(), sums.end());
      },
      [&] { return is_close(ours, theirs); });
}

// ---- A blur against a copy.

template <int Radius>
struct box_blur {
  __device__ float operator()(impel::window<float, 2> around) const {
    float sum = 0;
    for (int dy = -Radius; dy <= Radius; ++dy) {
      for (int dx = -Radius; dx <= Radius; ++dx) sum += around(dy, dx);
    }
    return sum * (1.0F / ((2 * Radius + 1) * (2 * Radius + 1)));
  }
};

template <int Radius>
void blur() {
  constexpr int side = 8'192;
  const vec<float> in = tabulated<float>(side * side, unit_draw());
  vec<float> out(in.size());
  race(
      "blur of radius " + std::to_string(Radius) + " against a copy",
      [&] {
        impel::stencil(impel::grid(in.data(), side, side), impel::grid(out.data(), side, side), Radius,
                       impel::boundary::clamp, box_blur<Radius>());
      },
      [&] { copy_floats(out, in); },
      [&] {
        return is_close(impel::reduce(out.begin(), out.end()), impel::reduce(in.begin(), in.end())) && out != in;
      });
}

// ---- A pipeline: y += a x, and the sum of the squares of y. A kernel does both in one pass over y.

struct axpy {
  __host__ __device__ float operator()(float x, float y) const { return y + x / 1'024; }
};

__global__ void axpy_and_norm(const float4* x, float4* y, int quads, float* norm) {
  float sum = 0;
  for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < static_cast<unsigned>(quads);
       i += gridDim.x * blockDim.x) {
    const float4 sums =
        y[i] = {axpy()(x[i].x, y[i].x), axpy()(x[i].y, y[i].y), axpy()(x[i].z, y[i].z), axpy()(x[i].w, y[i].w)};
    sum += sums.x * sums.x + sums.y * sums.y + sums.z * sums.z + sums.w * sums.w;
  }
  for (int distance = 16; distance > 0; distance /= 2) sum += __shfl_down_sync(~0U, sum, distance);
  if (threadIdx.x % 32 == 0) atomicAdd(norm, sum);
}

struct update_and_square {
  template <class Row>
  __device__ float operator()(Row row) const {
    const float sum = impel::get<1>(row) = axpy()(impel::get<0>(row), impel::get<1>(row));
    return sum * sum;
  }
};

void pipeline() {
  constexpr int n = 1 << 26;
  const vec<float> x = tabulated<float>(n, unit_draw());
  vec<float> y(n);
  vec<float> norm(1);
  float ours = 0;
  float theirs = 0;
  const auto reset = [&] { y = x, norm[0] = 0; };
  const auto kernel = [&] {
    axpy_and_norm<<<2'048, 256>>>(reinterpret_cast<const float4*>(raw(x)), reinterpret_cast<float4*>(raw(y)), n / 4,
                                  raw(norm));
    theirs = norm[0];
  };
  const auto two_calls = [&] {
    impel::transform(x.begin(), x.end(), y.begin(), y.begin(), axpy());
    ours = impel::inner_product(y.begin(), y.end(), y.begin(), 0.0F);
  };
  const auto both = impel::make_zip_iterator(x.begin(), y.begin());
  const auto fused = [&] {
    ours = impel::transform_reduce(both, both + n, update_and_square(), 0.0F, impel::plus<float>());
  };
  race("pipeline in two calls against a kernel", reset, two_calls, kernel, [&] { return is_close(ours, theirs); });
  race("pipeline fused against a kernel", reset, fused, kernel, [&] { return is_close(ours, theirs); });
}

}  // namespace

int main(int argc, char** argv) {
  name_prefix = argc > 1 ? argv[1] : "";
  check(cudaDeviceSetLimit(cudaLimitMallocHeapSize, std::size_t{4} << 30));
  if (wanted("map")) map();
  if (wanted("rows")) rows();
  if (wanted("pairs")) all_pairs();
  if (wanted("blur")) blur<1>(), blur<2>();
  if (wanted("pipeline")) pipeline();
  if (wanted("heap")) heap();
}
