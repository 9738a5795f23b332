#pragma once

#include "../impel_drop_in.h"

#include "../../../impel/iterator/zip_iterator.hpp"
#include "../detail/config.h"
