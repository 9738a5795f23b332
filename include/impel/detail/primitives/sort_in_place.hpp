// The swaps, rotations and sorts that one thread can do without scratch memory, and so inside a kernel.
#pragma once

#include "../../../../backends/seq/sort/in_place.hpp"
