#pragma once

#include "../../../impel/iterator/zip_iterator.hpp"
#include "../detail/config.h"
