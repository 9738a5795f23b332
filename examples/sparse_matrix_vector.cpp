// Multiplies a matrix in compressed sparse rows by a vector: one segmented_reduce over products that are never stored.
//
//   sparse_matrix_vector [ROWS]
#include <impel/impel.hpp>

#include "arguments.hpp"

int main(int argc, char** argv) {
  const int n = size_argument(argc, argv, 1'000'000, 1, 50'000'000);
  // Row r has an entry in every column that r + 1 divides, counting from 1. So the first rows are very long.
  impel::device_vector<int> starts(static_cast<std::size_t>(n) + 1);
  const impel::counting_iterator<int> numbers(0);
  const auto lengths =
      impel::make_transform_iterator(numbers, [n] IMPEL_HOST_DEVICE(int row) { return n / (row + 1); });
  impel::exclusive_scan(lengths, lengths + (n + 1), starts.begin());
  const int entries = starts.back();
  impel::device_vector<int> columns(static_cast<std::size_t>(entries));
  impel::run_length_decode(numbers + 1, numbers + 1 + n, lengths, columns.begin());
  impel::segmented_inclusive_scan(columns.begin(), columns.end(), starts.begin(), starts.end(), columns.begin());
  const impel::device_vector<float> values(columns.size(), 0.5F);
  impel::device_vector<float> x(static_cast<std::size_t>(n) + 1);
  impel::sequence(x.begin(), x.end());

  const float* value = values.data().get();
  const int* column = columns.data().get();
  const float* factor = x.data().get();
  const auto products =
      impel::make_transform_iterator(numbers, [=] IMPEL_HOST_DEVICE(int k) { return value[k] * factor[column[k]]; });
  impel::device_vector<float> y(static_cast<std::size_t>(n));
  impel::segmented_reduce(products, products + entries, starts.begin(), starts.end(), y.begin());

  std::printf("entries %d\nfirst %.6g\nsum %.6g\n", entries, static_cast<float>(y[0]),
              impel::reduce(y.begin(), y.end()));
}
