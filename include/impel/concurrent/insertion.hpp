/// What a view's insert reports.
#pragma once

#include "../detail/config.hpp"

IMPEL_NAMESPACE_BEGIN

enum class insertion { inserted, present, full };

IMPEL_NAMESPACE_END
