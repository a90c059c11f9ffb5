// What ties one rank's forest to the others'. Each mirror reports the root of its tree to its owner.
//
// Most mirrors lie in one large tree, so most reports repeat an earlier one. The two vertices then belong together, and
// their rank joins them with no more messages. Only the other reports are left for the ranks to settle together.
#pragma once

#include <cstddef>
#include <cstdint>

#include "alhena/core/engine/local_forest.hpp"

namespace alhena::detail {

using ShortId = std::uint32_t;  // every id fits, and passes over these take half the time
static_assert(kMaxVertices <= Min::identity<ShortId>());

// Once no trees are being joined.
template <class Device, class Id>
struct IdOfRoot {
  Forest<Device> forest;
  IdView id;
  ALHENA_HD Id operator()(Vertex node) const { return static_cast<Id>(id[forest.settle(node)]); }
};

template <class Device>
struct WriteReport {
  IdOfRoot<Device, ShortId> root_of;
  View<ShortId> report;
  std::uint32_t owned;

  ALHENA_HD void operator()(Vertex offset) const {
    const Vertex mirror{owned + offset.index};
    report[mirror] = root_of(mirror);
  }
};

// Joins a report's vertex to that of the report which it repeats, and chooses it if there is none. The first of a run
// is tried before the last report, which bridges gaps, and keeps the trees flat.
template <class Device>
struct JoinRepeat {
  Forest<Device> forest;
  View<const std::uint32_t> vertex;
  View<const ShortId> root;

  ALHENA_HD bool operator()(Vertex report) const {
    constexpr std::uint32_t kRun = 64;
    if (report.index == 0) return true;
    Vertex earlier{(report.index - 1) / kRun * kRun};
    if (root[earlier] != root[report]) earlier = {report.index - 1};
    if (root[earlier] != root[report]) return true;
    forest.join_if_apart(forest.parent_of({vertex[report]}), forest.parent_of({vertex[earlier]}));
    return false;
  }
};

// The reports about this rank's vertices. They are numbered as nodes are, and so a NodeSet can hold some.
template <class Engine>
class MirrorReports {
  using Device = typename Engine::Device;

 public:
  // `scratch` is a node array. Collective.
  MirrorReports(Engine& engine, LocalGraph<Engine>& graph, const Forest<Device>& forest, View<ShortId> scratch)
      : vertices_(context_of(engine).exported[0].data()) {
    auto& context = context_of(engine);
    const Mirrors& mirrors = context.mirrors(0);
    count_ = mirrors.exported.items.size();
    context.communicator().agree([&] {
      if (count_ > kMaxVertices)
        throw Error("one rank's vertices have 2^32 mirrors, which is the limit. Use more ranks");
    });
    const auto owned = static_cast<std::uint32_t>(graph.owned().count);
    graph.process_nodes(WriteReport<Device>{{forest, engine.ids()}, scratch, owned},
                        Nodes{graph.nodes().count - owned});
    roots_ = context.backend.template allocate<ShortId>(count_);
    context.backend
        .start(byte_spans<const ShortId>(scratch.data(), mirrors.starts),
               byte_spans(roots_.data(), mirrors.exported.offsets))
        ->wait();
  }

  Nodes all() const { return Nodes{count_}; }
  View<const std::uint32_t> vertices() const { return vertices_; }
  View<ShortId> roots() { return View<ShortId>(roots_.data()); }

 private:
  View<const std::uint32_t> vertices_;
  typename Device::template Array<ShortId> roots_;
  std::size_t count_;
};

}  // namespace alhena::detail
