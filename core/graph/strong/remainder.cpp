// A search takes a round whenever a path crosses between ranks, which may be at every vertex. So paths are shortened
// instead, as in tree contraction (Miller and Reif, 1985). In each round an independent set of vertices is bypassed,
// with edges from their sources to their targets, and a path or a cycle loses a third of its length.
//
// Where vertices have too many edges for that, paths are short as a rule. Those parts are split by two searches from
// every vertex at once (Yan and others, 2014).
#include "alhena/core/graph/strong/remainder.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "alhena/core/base/search.hpp"
#include "alhena/core/base/split_mix.hpp"
#include "alhena/core/graph/strong/tarjan.hpp"

namespace alhena::detail {
namespace {

// Bypassing has stalled once a round removes under one in this many of the edges.
constexpr EdgeCount kStalled = 32;

// Each vertex's smallest name in its component, in a graph that one rank holds whole.
HostArray<std::uint32_t> search_whole(const Lists& sources, const std::uint32_t* names) {
  HostArray<Standing> standings(sources.size(), kUnseen);
  find_pieces(sources.view(), {{0, sources.size()}}, IdView(0, names), standings.data());
  HostArray<std::uint32_t> smallest(standings.size());
  std::ranges::transform(standings, smallest.begin(), [](Standing each) { return static_cast<std::uint32_t>(each); });
  return smallest;
}

// Finds a leader for each vertex: one that all of its component agree on. Every member is collective.
class Remainder {
 public:
  Remainder(const Spread& spread, const Lists& sources, const std::function<void()>& end_round)
      : spread_(spread), end_round_(end_round), targets_(reversed(sources)), leaders_(own_numbers()) {}

  HostArray<std::uint32_t> find_leaders(EdgeCount most_gathered) && {
    for (EdgeCount left = edges(); left > most_gathered;) {
      bypass();
      const EdgeCount before = std::exchange(left, edges());
      if (left <= most_gathered || left < before - before / kStalled) continue;
      split();
      left = edges();
    }
    gather();
    for (; !detours_.empty(); detours_.pop_back()) restore(detours_.back());
    return std::move(leaders_);
  }

 private:
  // For each way through a bypassed vertex, its entry, and the vertices before and after it.
  struct Detours {
    std::vector<std::uint32_t> entries, ends;

    void add(std::uint32_t entry, std::uint32_t source, std::uint32_t target) {
      entries.push_back(entry);
      ends.insert(ends.end(), {source, target});
    }
  };

  // The first vertex, by priority, among those that reach a vertex, and among those that it reaches. They are the same
  // throughout a component, and they are equal only in that vertex's own.
  struct Colour {
    std::uint32_t before, after;
    bool operator==(const Colour&) const = default;
  };

  struct ColouredEdge {
    std::uint32_t to, source;
    Colour colour;
  };

  EdgeCount edges() const { return spread_.communicator().sum(targets_.offsets[spread_.size()]); }

  // A random order that is new in each round, and has no ties.
  std::uint64_t priority(std::uint32_t vertex) const { return scramble(detours_.size() << 32 | vertex); }

  HostArray<std::uint32_t> own_numbers() const {
    HostArray<std::uint32_t> numbers(spread_.size());
    std::iota(numbers.begin(), numbers.end(), spread_.vertex_at(0));
    return numbers;
  }

  Lists reversed(const Lists& lists) const {
    std::vector<Note> notes;
    notes.reserve(lists.offsets[spread_.size()]);
    for (std::uint32_t i = 0; i < spread_.size(); ++i) {
      for (const std::uint32_t far : list_at(lists, i)) notes.push_back({far, spread_.vertex_at(i)});
    }
    return spread_.lists_of(notes);
  }

  // A vertex that is in both sorted lists.
  static std::optional<std::uint32_t> partner(std::span<const std::uint32_t> in, std::span<const std::uint32_t> out) {
    const auto found =
        std::ranges::find_if(in, [&](std::uint32_t each) { return std::ranges::binary_search(out, each); });
    return found != in.end() ? std::optional(*found) : std::nullopt;
  }

  // Vertices whose bypass at most doubles their edges, no two of them neighbours.
  std::vector<std::uint8_t> choose_to_bypass(const Lists& sources) const {
    std::vector<std::uint8_t> is_chosen(spread_.size());
    std::vector<Note> vetoes;
    for (std::uint32_t i = 0; i < spread_.size(); ++i) {
      const auto in = list_at(sources, i);
      const auto out = list_at(targets_, i);
      if (in.size() * out.size() > 2 * (in.size() + out.size()) && !partner(in, out)) continue;
      is_chosen[i] = 1;
      for (const auto neighbours : {in, out}) {
        for (const std::uint32_t far : neighbours) {
          if (priority(spread_.vertex_at(i)) < priority(far)) vetoes.push_back({far});
        }
      }
    }
    for (const Note veto : spread_.deliver(vetoes)) is_chosen[spread_.entry_of(veto.to)] = 0;
    return is_chosen;
  }

  // Those that stay reach each other as before. A vertex with edges to and from one partner hands its edges to that.
  void bypass() {
    const Lists sources = reversed(targets_);
    const std::vector<std::uint8_t> is_chosen = choose_to_bypass(sources);
    Detours& detours = detours_.emplace_back();
    std::vector<Note> edges;  // for their sources
    for (std::uint32_t i = 0; i < spread_.size(); ++i) {
      const auto in = list_at(sources, i);
      const auto out = list_at(targets_, i);
      if (is_chosen[i] == 0) {
        for (const std::uint32_t source : in) edges.push_back({source, spread_.vertex_at(i)});
      } else if (const std::optional<std::uint32_t> heir = partner(in, out)) {
        detours.add(i, *heir, *heir);
        for (const std::uint32_t source : in) edges.push_back({source, *heir});
        for (const std::uint32_t target : out) edges.push_back({*heir, target});
      } else {
        for (const std::uint32_t source : in) {
          for (const std::uint32_t target : out) {
            detours.add(i, source, target);
            edges.push_back({source, target});
          }
        }
      }
    }
    targets_ = spread_.lists_of(edges, is_chosen);
    end_round_();
  }

  // A bypassed vertex belongs to a component if it lay between two of its vertices.
  void restore(const Detours& detours) {
    const HostArray<std::uint32_t> ends = spread_.look_up(leaders_, detours.ends);
    for (std::size_t i = 0; i < detours.entries.size(); ++i) {
      if (ends[2 * i] == ends[2 * i + 1]) leaders_[detours.entries[i]] = ends[2 * i];
    }
    end_round_();
  }

  // For each vertex, the first by priority of those that reach it along these lists.
  HostArray<std::uint32_t> first_to_reach(const Lists& onward) const {
    HostArray<std::uint32_t> first = own_numbers();
    std::vector<std::uint32_t> changed(spread_.size());
    std::iota(changed.begin(), changed.end(), 0);
    const auto offer = [&](Note note) {
      const std::uint32_t entry = spread_.entry_of(note.to);
      if (priority(note.value) >= priority(first[entry])) return;
      first[entry] = note.value;
      changed.push_back(entry);
    };
    while (spread_.communicator().any(!changed.empty())) {
      for (std::size_t done = 0; done < changed.size();) {  // it grows meanwhile
        const std::uint32_t i = changed[done++];
        for (const std::uint32_t far : list_at(onward, i)) {
          if (spread_.owns(far)) offer({far, first[i]});
        }
      }
      std::ranges::sort(changed);
      std::vector<Note> notes;
      for (const std::uint32_t i : std::span(changed.begin(), std::unique(changed.begin(), changed.end()))) {
        for (const std::uint32_t far : list_at(onward, i)) {
          if (!spread_.owns(far)) notes.push_back({far, first[i]});
        }
      }
      changed.clear();
      for (const Note note : spread_.deliver(notes)) offer(note);
      end_round_();
    }
    return first;
  }

  // Settles the components that give their own colours, and drops the edges between colours.
  void split() {
    const HostArray<std::uint32_t> before = first_to_reach(targets_);
    const HostArray<std::uint32_t> after = first_to_reach(reversed(targets_));
    std::vector<ColouredEdge> coloured;
    for (std::uint32_t i = 0; i < spread_.size(); ++i) {
      if (before[i] != after[i]) {
        for (const std::uint32_t target : list_at(targets_, i)) {
          coloured.push_back({target, spread_.vertex_at(i), {before[i], after[i]}});
        }
      } else if (before[i] != spread_.vertex_at(i)) {
        leaders_[i] = before[i];
      }
    }
    std::vector<Note> edges;
    for (const ColouredEdge& edge : spread_.deliver(coloured)) {
      const std::uint32_t i = spread_.entry_of(edge.to);
      if (edge.colour == Colour{before[i], after[i]}) edges.push_back({edge.source, edge.to});
    }
    targets_ = spread_.lists_of(edges);
  }

  // The root searches all the edges that are left. Taking targets for sources changes no component.
  void gather() {
    std::vector<Note> edges;
    for (std::uint32_t i = 0; i < spread_.size(); ++i) {
      for (const std::uint32_t target : list_at(targets_, i)) edges.push_back({spread_.vertex_at(i), target});
    }
    std::vector<std::size_t> to_root(spread_.communicator().size() + 1, edges.size());
    to_root[0] = 0;
    const HostArray<Note> all = spread_.communicator().exchange(edges.data(), to_root).items;

    std::vector<std::uint32_t> vertices;  // that have edges, in order
    std::vector<EdgeCount> starts;
    for (std::size_t edge = 0; edge < all.size(); ++edge) {
      if (edge > 0 && all[edge].to == all[edge - 1].to) continue;
      vertices.push_back(all[edge].to);
      starts.push_back(edge);
    }
    starts.push_back(all.size());
    const auto place_of = [&](std::uint32_t vertex) { return count_below(vertices.data(), vertices.size(), vertex); };
    Lists lists{HostArray<EdgeCount>(starts), HostArray<std::uint32_t>(all.size())};
    parallel_for(all.size(), [&](std::size_t edge) {
      const std::size_t far = place_of(all[edge].value);
      const bool is_dead_end = far == vertices.size() || vertices[far] != all[edge].value;
      lists.neighbours[edge] = static_cast<std::uint32_t>(is_dead_end ? place_of(all[edge].to) : far);
    });

    const HostArray<std::uint32_t> leaders = search_whole(lists, vertices.data());
    std::vector<Note> answers(leaders.size());
    for (std::size_t i = 0; i < leaders.size(); ++i) answers[i] = {vertices[i], leaders[i]};
    for (const Note answer : spread_.deliver(answers)) leaders_[spread_.entry_of(answer.to)] = answer.value;
    end_round_();
  }

  const Spread& spread_;
  const std::function<void()>& end_round_;
  Lists targets_;
  HostArray<std::uint32_t> leaders_;
  std::vector<Detours> detours_;  // of each round
};

}  // namespace

void name_components(const Spread& spread, Lists sources, HostArray<std::uint32_t>& names, EdgeCount most_gathered,
                     const std::function<void()>& end_round) {
  if (spread.communicator().size() == 1) {
    names = search_whole(sources, names.data());
    return;
  }
  Remainder remainder(spread, sources, end_round);
  sources = {};
  const HostArray<std::uint32_t> leaders = std::move(remainder).find_leaders(most_gathered);
  std::vector<Note> offers;
  for (std::uint32_t i = 0; i < spread.size(); ++i) {
    if (leaders[i] != spread.vertex_at(i)) offers.push_back({leaders[i], names[i]});
  }
  for (const Note offer : spread.deliver(offers)) {
    std::uint32_t& name = names[spread.entry_of(offer.to)];
    name = std::min(name, offer.value);
  }
  names = spread.look_up(names, leaders);
}

}  // namespace alhena::detail
