#pragma once

#include "../../../../impel/iterator/detail/tuple_of_iterator_references.hpp"
#include "../../detail/config.h"
