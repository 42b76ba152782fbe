// A graph as it lies in the plane, without coordinates.
//
// Edge e has the darts 2e and 2e + 1, one for each direction. Every dart leaves exactly one corner,
// and has that corner's face on its left. Face 0 is the unbounded one.
#pragma once

#include <vector>

namespace sprouts::paper {

inline constexpr int kNoDart = -1;

struct Corner {
  int vertex;
  int dart;  // kNoDart for a vertex that has no edge, which is a walk by itself.
};

using Walk = std::vector<Corner>;  // Once round one boundary of a face.
using Face = std::vector<Walk>;

struct PlaneMap {
  int vertices = 0;
  int edges = 0;
  std::vector<Face> faces;
};

inline int reverse_of(int dart) { return dart ^ 1; }

// For each dart, the face on its left.
inline std::vector<int> faces_of_darts(const PlaneMap& map) {
  std::vector<int> faces(2 * static_cast<std::size_t>(map.edges));
  for (int face = 0; face < std::ssize(map.faces); ++face) {
    for (const Walk& walk : map.faces[face]) {
      for (const Corner& corner : walk) {
        if (corner.dart != kNoDart) faces[corner.dart] = face;
      }
    }
  }
  return faces;
}

// For each dart, the vertex that it leaves.
inline std::vector<int> tails_of_darts(const PlaneMap& map) {
  std::vector<int> tails(2 * static_cast<std::size_t>(map.edges));
  for (const Face& face : map.faces) {
    for (const Walk& walk : face) {
      for (const Corner& corner : walk) {
        if (corner.dart != kNoDart) tails[corner.dart] = corner.vertex;
      }
    }
  }
  return tails;
}

}  // namespace sprouts::paper
