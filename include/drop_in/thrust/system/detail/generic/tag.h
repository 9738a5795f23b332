#pragma once

#include "select_system.h"
