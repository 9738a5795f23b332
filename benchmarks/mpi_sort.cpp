// Sorts random 32-bit pairs that are spread evenly over the ranks. With one rank it times the local sort too.
//
// Usage:  OMP_NUM_THREADS=1 mpirun -n RANKS mpi_sort [LOG2_PAIRS]
#include <impel/impel.hpp>
#include <impel/mpi.hpp>

#include <algorithm>
#include <cstdio>
#include <string>

struct key_at {
  std::uint64_t rank;
  IMPEL_HOST_DEVICE unsigned operator()(std::int64_t i) const {
    return impel::philox4x32(rank, static_cast<std::uint64_t>(i))();
  }
};

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  int rank = 0;
  int ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  impel::mpi::assign_device(MPI_COMM_WORLD);
  const std::size_t pairs = std::size_t{1} << (argc > 1 ? std::stoi(argv[1]) : 27);
  impel::device_vector<unsigned> keys(pairs / static_cast<std::size_t>(ranks));
  impel::device_vector<unsigned> values(keys.size());

  const auto measure = [&](const char* name, const auto& sort) {
    double best = 1e300;
    for (int round = 0; round < 3; ++round) {
      impel::tabulate(keys.begin(), keys.end(), key_at{static_cast<std::uint64_t>(rank)});
      MPI_Barrier(MPI_COMM_WORLD);
      const double start = MPI_Wtime();
      sort();
      MPI_Barrier(MPI_COMM_WORLD);
      best = std::min(best, MPI_Wtime() - start);
    }
    if (!impel::is_sorted(keys.begin(), keys.end())) MPI_Abort(MPI_COMM_WORLD, 1);
    if (rank == 0) std::printf("%s of %zu pairs on %d ranks: %.1f ms\n", name, pairs, ranks, 1e3 * best);
  };
  measure("mpi::sort_by_key", [&] { impel::mpi::sort_by_key(MPI_COMM_WORLD, keys, values); });
  if (ranks == 1) measure("sort_by_key", [&] { impel::sort_by_key(keys.begin(), keys.end(), values.begin()); });
  MPI_Finalize();
}
