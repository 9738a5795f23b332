// A check that is too large for the suite: rank 0 starts with all keys, so over 2^31 bytes go to each other rank.
// It needs about 17 GB on two ranks.
//
// Usage:  mpirun -n 2 mpi_long_message
#include <impel/impel.hpp>
#include <impel/mpi.hpp>

#include <cstdio>

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  int rank = 0;
  int ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  impel::mpi::assign_device(MPI_COMM_WORLD);

  constexpr std::int64_t share = (1 << 28) + 1001;
  impel::device_vector<std::int64_t> keys(rank == 0 ? share * ranks : 0);
  impel::sequence(keys.rbegin(), keys.rend());
  impel::mpi::sort(MPI_COMM_WORLD, keys);
  const bool is_right =
      keys.size() == share && impel::equal(keys.begin(), keys.end(), impel::make_counting_iterator(rank * share));
  std::printf("rank %d holds %zu bytes: %s\n", rank, keys.size() * sizeof(std::int64_t), is_right ? "right" : "WRONG");
  MPI_Finalize();
  return is_right ? 0 : 1;
}
