// Runs a call of CUB's with the scratch that it asks for.
#pragma once

#include <doctest/doctest.h>
#include <thrust/device_vector.h>

/// CUB's calls first say how much scratch they need.
template <class Call>
void with_scratch(const Call& call) {
  std::size_t bytes = 0;
  REQUIRE(call(nullptr, bytes) == cudaSuccess);
  thrust::device_vector<char> scratch(bytes + 1);  // never null, which would only ask again
  REQUIRE(call(scratch.data().get(), bytes) == cudaSuccess);
}
