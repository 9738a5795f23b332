#pragma once

#include "../../../../impel/iterator/discard_iterator.hpp"
#include "../../detail/config.h"
