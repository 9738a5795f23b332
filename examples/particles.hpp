// Points, their cells, and where they come from: for particle_cells and its MPI sibling.
#pragma once

#include <cerrno>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <impel/impel.hpp>
#include <stdexcept>
#include <string>
#include <system_error>
#include <vector>

struct point {
  double x, y, z;
};

IMPEL_HOST_DEVICE inline point operator+(point a, point b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }

// Packs a cell's three coordinates into one key, 21 bits each.
struct grid {
  static constexpr std::int64_t reach = 1 << 20;
  double size;

  IMPEL_HOST_DEVICE double cell(double coordinate) const { return std::floor(coordinate / size); }
  IMPEL_HOST_DEVICE bool holds(double coordinate) const {
    return -reach <= cell(coordinate) && cell(coordinate) < reach;
  }
  IMPEL_HOST_DEVICE std::uint64_t bits(double coordinate) const {
    return static_cast<std::uint64_t>(cell(coordinate) + reach);
  }
  IMPEL_HOST_DEVICE std::uint64_t operator()(point p) const { return bits(p.z) << 42 | bits(p.y) << 21 | bits(p.x); }
};

inline void print_summary(std::size_t particles, std::size_t cells, std::size_t fullest, point sum) {
  const auto n = static_cast<double>(particles);
  std::printf("particles %zu\ncells %zu\nfullest %zu\n", particles, cells, fullest);
  std::printf("centre %.5f %.5f %.5f\n", sum.x / n, sum.y / n, sum.z / n);
}

inline point parse_point(const std::string& line, grid cells, const std::string& place) {
  const auto refuse = [&](const std::string& cause) { throw std::runtime_error(place + ": " + cause); };
  const char* const expected = "expected three numbers, separated by spaces, tabs or commas";
  const char* next = line.c_str();
  double xyz[3];
  for (int axis = 0; axis < 3; ++axis) {
    char* end = nullptr;
    xyz[axis] = std::strtod(next, &end);
    if (end == next || std::strchr(" \t\r,", *end) == nullptr) refuse(expected);
    if (!std::isfinite(xyz[axis])) refuse("a coordinate is NaN or infinite");
    if (!cells.holds(xyz[axis])) refuse("the point is over 2^20 cells from the origin; use a larger cell size");
    next = end + std::strspn(end, " \t\r");
    if (axis < 2 && *next == ',') ++next;
  }
  if (next != line.c_str() + line.size()) refuse(expected);
  return {xyz[0], xyz[1], xyz[2]};
}

inline std::vector<point> read_points(const std::string& path, grid cells) {
  std::ifstream file(path);
  std::vector<point> points;
  std::string line;
  for (std::size_t number = 1; std::getline(file, line); ++number) {
    if (number == 1 && line.rfind("\xEF\xBB\xBF", 0) == 0) line.erase(0, 3);  // a byte order mark
    if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
    points.push_back(parse_point(line, cells, path + ", line " + std::to_string(number)));
  }
  if (!file.eof()) throw std::system_error(errno, std::generic_category(), "cannot read " + path);
  if (points.empty()) throw std::runtime_error(path + " holds no points");
  return points;
}

inline grid parse_grid(const std::string& text) {
  char* end = nullptr;
  const double size = std::strtod(text.c_str(), &end);
  if (*end == '\0' && std::isfinite(size) && size > 0) return {size};
  throw std::runtime_error("the cell size must be a positive number, such as 0.25, not '" + text + "'");
}

// A unit cube of 64 x 64 x 64 evenly spaced particles.
inline std::vector<point> block_of_fluid() {
  const auto along = [](int step) { return (step % 64 + 0.5) / 64; };
  std::vector<point> points(64 * 64 * 64);
  for (int i = 0; i < 64 * 64 * 64; ++i) points[i] = {along(i >> 12), along(i >> 6), along(i)};
  return points;
}
