// Random particles, which impel sorts with order_by and Thrust with the comparator that means the same.
//
// Usage:  order_by [LOG2_SIZES]
#include <thrust/sort.h>

#include <sstream>

#include "particles.hpp"

#ifdef WITH_IMPEL
#include <impel/order_by.hpp>

struct cell_type_id {
  HD auto operator()(const particle_key& key) const {
    return thrust::make_tuple(thrust::get<0>(key), thrust::get<1>(key).type, thrust::get<1>(key).id);
  }
};
using order = impel::order_by_t<cell_type_id>;
#else
using order = by_cell_type_id;
#endif

int main(int argc, char** argv) {
  std::istringstream sizes(argc > 1 ? argv[1] : "20,24");
  for (std::string log2; std::getline(sizes, log2, ',');) {
    const std::ptrdiff_t n = std::ptrdiff_t{1} << std::stoi(log2);
    particles all(n);
    measure(
        "sort_particles_order_by", n, [&] { all.fill({static_cast<u64>(n), 100, 0}); },
        [&] { thrust::sort_by_key(POLICY all.keys(), all.keys() + n, all.indices.begin(), order{}); },
        [&] { return hash(all.cells) + mix(hash(all.infos)) + mix(mix(hash(all.indices))); });
  }
}
