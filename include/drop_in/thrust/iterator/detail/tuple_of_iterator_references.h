#pragma once

#include "../../impel_drop_in.h"

#include "../../../../impel/iterator/detail/tuple_of_iterator_references.hpp"
#include "../../detail/config.h"
