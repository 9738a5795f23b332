#pragma once

#include "../../../../impel/iterator/detail/normal_iterator.hpp"
#include "../../detail/config.h"
