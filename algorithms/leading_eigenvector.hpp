// The eigenvector of a symmetric matrix M for its greatest eigenvalue, by conjugate gradients (Bradbury and Fletcher,
// 1966). It is the unit vector x at which x·Mx is greatest. Each round takes one product, and turns x to the best place
// in the plane of x and a direction. That needs about the square root of the rounds of repeated multiplying.
//
// Every vector here is a polynomial in M times the uniform start. So if the eigenvalue has several eigenvectors, the
// result is the one nearest to that start, as it would be with repeated multiplying.
#pragma once

#include <cmath>

#include "alhena/algorithms/matrix_product.hpp"

namespace alhena::detail {

// Three dot products, from one pass.
struct Dots {
  double first = 0;
  double second = 0;
  double third = 0;
  ALHENA_HD Dots operator+(Dots other) const {
    return {first + other.first, second + other.second, third + other.third};
  }
};

struct Climb {
  View<double> x, product_of_x, direction, product_of_direction;
  double eigenvalue;  // x·Mx

  // The gradient, which is 0 at an eigenvector.
  ALHENA_HD double residual(Vertex v) const { return product_of_x[v] - eigenvalue * x[v]; }
};

struct ChooseDirection {
  Climb at;
  double momentum;
  double along_x;  // taken out, so that the direction is at right angles to x
  ALHENA_HD void operator()(Vertex v) const {
    at.direction[v] = at.residual(v) + momentum * at.direction[v] - along_x * at.x[v];
  }
};

// The direction times itself, the residual, and its own product.
struct MeasureDirection {
  Climb at;
  ALHENA_HD Dots operator()(Vertex v) const {
    const double direction = at.direction[v];
    return {direction * direction, direction * at.residual(v), direction * at.product_of_direction[v]};
  }
};

// Returns the new residual times itself and times x, and x times the direction.
struct TurnToDirection {
  Climb at;
  double kept, taken;
  ALHENA_HD Dots operator()(Vertex v) const {
    const double x = at.x[v] = kept * at.x[v] + taken * at.direction[v];
    at.product_of_x[v] = kept * at.product_of_x[v] + taken * at.product_of_direction[v];
    return {at.residual(v) * at.residual(v), x * at.residual(v), x * at.direction[v]};
  }
};

struct Slope {
  double eigenvalue;
  double steepness;  // the residual's length, squared
  double momentum;
  double along_x;

  // The part of the residual that lies along x is the rounding in the eigenvalue.
  static Slope after(double eigenvalue, const Dots& turned, double last_steepness) {
    const double steepness = turned.first - turned.second * turned.second;
    const double momentum = steepness / last_steepness;
    return {eigenvalue + turned.second, steepness, momentum, momentum * turned.third};
  }

  double change() const { return steepness > 0 ? std::sqrt(steepness) / eigenvalue : 0; }
};

// multiply(from, to) takes M's product, and returns its Norms. The result has length 1, and either sign.
template <class Engine, class Multiply>
auto leading_eigenvector(Engine& engine, const Multiply& multiply, const Convergence& until) {
  const auto all = engine.all_vertices();
  const double start = 1 / std::sqrt(static_cast<double>(all.size()));
  auto x = engine.vertex_array(start);
  auto product_of_x = engine.vertex_array(0.0);
  auto direction = engine.vertex_array(0.0);
  auto product_of_direction = engine.vertex_array(0.0);
  const auto at = [&](double eigenvalue) {
    return Climb{x.view(), product_of_x.view(), direction.view(), product_of_direction.view(), eigenvalue};
  };
  const double first_guess = start * multiply(x.view(), product_of_x.view()).sum;
  Slope slope =
      Slope::after(first_guess, engine.process_vertices(TurnToDirection{at(first_guess), 1, 0}, all), INFINITY);

  // Beyond this only rounding is left, which gives no direction.
  constexpr double kSettled = 1e-14;
  Loop loop(engine, x, product_of_x, direction, slope);
  while (slope.change() > kSettled && goes_on(until, loop.rounds(), slope.change())) {
    engine.process_vertices(ChooseDirection{at(slope.eigenvalue), slope.momentum, slope.along_x}, all);
    multiply(direction.view(), product_of_direction.view());
    const Dots dots = engine.process_vertices(MeasureDirection{at(slope.eigenvalue)}, all);

    // In the plane, M is the matrix [a b; b c].
    const double length = std::sqrt(dots.first);
    const double a = slope.eigenvalue;
    const double b = dots.second / length;
    const double c = dots.third / dots.first;
    const double angle = std::atan2(2 * b, a - c) / 2;
    const double eigenvalue = (a + c) / 2 + std::hypot((a - c) / 2, b);
    const Dots turned =
        engine.process_vertices(TurnToDirection{at(eigenvalue), std::cos(angle), std::sin(angle) / length}, all);
    slope = Slope::after(eigenvalue, turned, slope.steepness);
    loop.end_round(product_round(until, loop.rounds(), slope.change()));
  }
  return x;
}

}  // namespace alhena::detail
