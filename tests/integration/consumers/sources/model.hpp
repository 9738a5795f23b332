// A struct hides its members' types from the linker.
#pragma once

#include <thrust/device_vector.h>

struct model {
  thrust::device_vector<int> cells;
};

void load(model& loaded);
