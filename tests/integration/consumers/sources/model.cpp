#include "model.hpp"

void load(model& loaded) { loaded.cells.resize(3); }
