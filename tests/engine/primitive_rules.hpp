// The rules and vertex functions of primitives.cpp. primitives.hpp says what each computes.
#pragma once

#include <cstdint>
#include <span>

#include "alhena/core/engine/addressed.hpp"
#include "alhena/core/engine/local_graph.hpp"
#include "alhena/core/engine/wide_number.hpp"
#include "tests/engine/primitives.hpp"

namespace alhena::test::rules {

using Number = std::uint64_t;

struct Equals {
  View<const Number> values;
  Number value;
  ALHENA_HD bool operator()(Vertex vertex) const { return values[vertex] == value; }
};

struct Add {
  View<Number> values;
  Number value;
  ALHENA_HD void operator()(Vertex vertex) const { values[vertex] += value; }
};

// It fills the scratch before it reads a message, so an overlap would show.
struct GatherSquares {
  using Message = std::uint8_t;
  using Scratch = Number;
  static constexpr std::size_t kScratchPerMessage = 2;
  View<Number> value;

  ALHENA_HD Message signal(Vertex source) const { return static_cast<Message>(value[source]); }
  ALHENA_HD void slot(Vertex target, std::span<Message> messages, std::span<Number> scratch) const {
    for (Number& item : scratch) item = kPrime;
    for (std::size_t i = 0; i < messages.size(); ++i) scratch[2 * i + 1] += Number{messages[i]} * messages[i];
    value[target] += kPerCall - value[target] % kPerCall;
    for (const Number item : scratch) value[target] += item;
  }
};

struct SendValue {
  using Message = Number;
  using Combine = Sum;
  View<const Number> value, address;
  View<Number> received;

  ALHENA_HD Letter<Number> letter(Vertex sender) const { return {address[sender], value[sender]}; }
  ALHENA_HD bool slot(Vertex target, Number sum) const {
    received[target] += kPerCall + sum;
    return sum % 2 == 1;
  }
};

struct SumSources {
  NeighboursView sources;
  View<const Number> value;

  ALHENA_HD Number operator()(Vertex vertex) const {
    Number sum = 0;
    for (EdgeCount i = 0; i < sources.count(vertex); ++i) sum += value[sources.at(vertex, i)];
    return sum;
  }
};

// Returns how many targets the node claimed.
template <class Device>
struct VisitTargets {
  NeighboursView targets;
  View<const Number> id;
  AtomicView<Device, Number> sum, claimant;

  ALHENA_HD Number operator()(Vertex node) const {
    Number claims = 0;
    for (EdgeCount i = 0; i < targets.count(node); ++i) {
      sum.add(targets.at(node, i), id[node]);
      claims += claimant.replace(targets.at(node, i), kUntouched, id[node]) ? 1 : 0;
    }
    return claims;
  }
};

template <class Device>
struct LowerToNeighbour {
  AtomicView<Device, Number> least;
  View<const Number> id;
  ALHENA_HD void operator()(Vertex node, Vertex neighbour) const { least.lower(node, id[neighbour]); }
};

struct CreditByWays {
  using Message = Number;
  View<Number> credits;

  ALHENA_HD Number corner(int ways) const { return ways == 1 ? 1 : kPrime; }
  ALHENA_HD void slot(Vertex vertex, Number sum) const { credits[vertex] += kPerCall + sum; }
};

struct Priority {
  View<const Number> value;
  ALHENA_HD double operator()(Vertex vertex) const { return static_cast<double>(value[vertex]); }
};

struct SpreadLeast {
  using Message = Number;
  using Combine = Min;
  View<Number> least;

  ALHENA_HD Number signal(Vertex source) const { return least[source]; }
  ALHENA_HD bool slot(Vertex target, Number offer) const {
    if (offer >= least[target]) return false;
    least[target] = offer;
    return true;
  }
};

struct AddValues {
  using Message = Number;
  using Combine = Sum;
  View<Number> value;
  IdView id;

  ALHENA_HD Number signal(Vertex source) const { return value[source] + 1; }
  ALHENA_HD bool wants(Vertex target) const { return id[target] % 7 != 0; }
  ALHENA_HD void slot(Vertex target, Number sum) const { value[target] = (value[target] + sum) % kPrime; }
};

struct DivideWidely {
  View<const Quotient> quotients;

  ALHENA_HD static WideNumber doubled(double number, int times) {
    WideNumber wide = WideNumber::from(number);
    for (int i = 0; i < times; ++i) wide = wide + wide;
    return wide;
  }
  ALHENA_HD double operator()(Vertex vertex) const {
    const Quotient q = quotients[vertex];
    return (doubled(q.a, q.above) + WideNumber::from(q.b)) * (3 / doubled(q.c, q.below));
  }
};

}  // namespace alhena::test::rules
