#pragma once

#include "../../impel_drop_in.h"

#include "../../../../impel/iterator/detail/normal_iterator.hpp"
#include "../../detail/config.h"
