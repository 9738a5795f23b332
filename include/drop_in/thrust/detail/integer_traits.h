// CUB includes this, and uses nothing from it.
#pragma once

#include "config.h"
