// The one optional argument that most examples take.
#pragma once

#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <cstring>

/// The first argument as a whole number from `least` to `most`, or `otherwise` if there is none.
inline int size_argument(int argc, char** argv, int otherwise, int least, int most) {
  if (argc == 1) return otherwise;
  int size = 0;
  const char* const end = argv[1] + std::strlen(argv[1]);
  if (argc == 2 && std::from_chars(argv[1], end, size).ptr == end && size >= least && size <= most) return size;
  std::fprintf(stderr, "usage: %s [SIZE], a whole number from %d to %d\n", argv[0], least, most);
  std::exit(2);  // NOLINT(concurrency-mt-unsafe): no other thread runs yet
}
