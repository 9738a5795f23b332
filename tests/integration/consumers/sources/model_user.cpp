#include "model.hpp"

int main() {
  model loaded;
  load(loaded);
  return loaded.cells[2];
}
