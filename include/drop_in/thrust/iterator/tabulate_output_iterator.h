#pragma once

#include "../../../impel/iterator/tabulate_output_iterator.hpp"
#include "../detail/config.h"
