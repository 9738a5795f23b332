#pragma once

#include "../detail/async_events.h"
