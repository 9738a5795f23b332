#include <cstdio>
#include <impel/device_vector.hpp>
#include <impel/mpi.hpp>

int main() {
  MPI_Init(nullptr, nullptr);
  const impel::device_vector<int> numbers = {1, 2, 3};
  std::printf("%d\n", impel::mpi::reduce(MPI_COMM_WORLD, numbers.begin(), numbers.end()));
  MPI_Finalize();
}
