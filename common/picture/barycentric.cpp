// A hub in each face divides it into triangles. By Tutte's theorem, putting each point at a
// weighted mean of its neighbours then folds no triangle, whatever the positive weights. Equal
// weights crowd the middle exponentially, so long struts are made stiffer, in rounds.
#include "common/picture/barycentric.h"

#include <Eigen/SparseCholesky>
#include <algorithm>
#include <numbers>

#include "common/base/failure.h"
#include "common/host/work_guard.h"

namespace sprouts::picture {
namespace {

constexpr int kLeastRounds = 12;
constexpr int kMostRounds = 1000;

struct Strut {
  int low;
  int high;
  double weight = 1;
};

void balance(const std::vector<Strut>& struts, int rim, std::vector<Point>& points) {
  const int free = static_cast<int>(points.size()) - rim;
  std::vector<Eigen::Triplet<double>> entries;
  Eigen::VectorXd pull_x = Eigen::VectorXd::Zero(free);
  Eigen::VectorXd pull_y = pull_x;
  for (const Strut& strut : struts) {
    const int row = strut.high - rim;
    entries.emplace_back(row, row, strut.weight);
    if (strut.low >= rim) {
      entries.emplace_back(strut.low - rim, strut.low - rim, strut.weight);
      entries.emplace_back(row, strut.low - rim, -strut.weight);
    } else {
      pull_x[row] += strut.weight * points[strut.low].real();
      pull_y[row] += strut.weight * points[strut.low].imag();
    }
  }
  Eigen::SparseMatrix<double> laplacian(free, free);
  laplacian.setFromTriplets(entries.begin(), entries.end());
  const Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>> solver(laplacian);
  const Eigen::VectorXd x = solver.solve(pull_x);
  const Eigen::VectorXd y = solver.solve(pull_y);
  for (int row = 0; row < free; ++row) points[rim + row] = {x[row], y[row]};
}

// Rounding can flatten what the theorem keeps apart.
double least_triangle(const std::vector<Point>& points,
                      const std::vector<std::vector<int>>& faces) {
  double least = 1;
  auto hub = points.end() - std::ssize(faces);
  for (const std::vector<int>& face : faces) {
    for (std::size_t at = 0; at < face.size(); ++at) {
      least = std::min(least,
                       cross(points[face[at]] - *hub, points[face[(at + 1) % face.size()]] - *hub));
    }
    ++hub;
  }
  return least;
}

}  // namespace

std::vector<Point> barycentric_points(int points, int rim,
                                      const std::vector<std::vector<int>>& faces) {
  std::vector<Strut> struts;
  int hub = points;
  for (const std::vector<int>& face : faces) {
    for (std::size_t at = 0; at < face.size(); ++at) {
      struts.push_back({face[at], hub, 0.2});
      const int next = face[(at + 1) % face.size()];
      if (face[at] < next && next >= rim) struts.push_back({face[at], next});
    }
    ++hub;
  }
  std::vector<Point> trial(hub);
  for (int point = 0; point < rim; ++point)
    trial[point] = std::polar(1.0, -2 * std::numbers::pi * point / rim);

  std::vector<Point> best;
  double best_triangle = 1e-14;
  for (int round = 0; round < (best.empty() ? kMostRounds : kLeastRounds); ++round) {
    balance(struts, rim, trial);
    WorkGuard::note_work(50 * struts.size(), 0);
    if (const double least = least_triangle(trial, faces); least > best_triangle) {
      best.assign(trial.begin(), trial.begin() + points);
      best_triangle = least;
    }
    for (Strut& strut : struts) {
      const double span = length(trial[strut.high] - trial[strut.low]) * std::sqrt(points);
      strut.weight *= std::pow(std::clamp(span, 0.01, 2.0), 0.4);
    }
  }
  if (best.empty())
    throw Failure(ExitCode::kBadInput, "the regions are nested too deeply to be drawn");
  return best;
}

}  // namespace sprouts::picture
