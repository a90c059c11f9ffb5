// The ways that a step can run, and the edge layouts that each needs.
#pragma once

namespace alhena {

// Messages go from source to target, from target to source, or both. In an undirected graph the three are one.
enum class Direction { forward, backward, both };

// A sparse step pushes from the active vertices. A dense step pulls into all of them.
enum class Mode { automatic, sparse, dense };

// The layouts that an algorithm's steps choose among. A step that needs another builds it. Each costs 4 bytes an edge,
// plus its data.
struct Layouts {
  bool sweep = false;     // dense steps that read every edge: the fastest way through them all
  bool pull = false;      // dense steps that skip targets or stop early, and the primitives that read neighbour lists
  bool push = false;      // sparse steps
  bool backward = false;  // all the above for backward steps too

  static constexpr Layouts all() { return {true, true, true, true}; }
  friend constexpr bool operator==(Layouts, Layouts) = default;

  constexpr Layouts with(Layouts more) const {
    return {sweep || more.sweep, pull || more.pull, push || more.push, backward || more.backward};
  }

  // These, adjusted so that every step can run in `mode`.
  constexpr Layouts for_mode(Mode mode) const {
    if (mode == Mode::sparse) return {false, pull, true, backward};
    return {sweep, pull || (!sweep && (mode == Mode::dense || !push)), push, backward};
  }
};

}  // namespace alhena
