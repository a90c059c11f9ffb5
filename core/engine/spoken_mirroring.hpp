// Brings mirrors their messages in a dense step in which some vertices are silent. A bit for each mirror says whether
// its vertex spoke, and only those messages travel.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "alhena/core/base/bits.hpp"
#include "alhena/core/engine/context.hpp"
#include "alhena/core/engine/workspace.hpp"

namespace alhena::detail {

// Each rank's mirrors are cut into runs, with a word of bits for each. Owner and holder cut them alike.
template <class Backend>
struct MirrorRuns {
  static constexpr std::size_t kLength = 64;

  // `offsets` has each rank's first mirror, and then the end.
  MirrorRuns(Backend& backend, std::span<const std::size_t> offsets) {
    std::vector<EdgeCount> starts;
    for (std::size_t rank = 0; rank + 1 < offsets.size(); ++rank) {
      for (std::size_t first = offsets[rank]; first < offsets[rank + 1]; first += kLength) starts.push_back(first);
      of_rank.push_back(starts.size());
    }
    starts.push_back(offsets.back());
    firsts = backend.upload(HostArray<EdgeCount>(std::span<const EdgeCount>(starts)));
  }

  std::size_t size() const { return of_rank.back(); }

  std::vector<std::size_t> of_rank{0};                 // each one's first run, and then the end
  typename Backend::template Array<EdgeCount> firsts;  // each run's first mirror, and then the end
};

template <class R>
struct NoteSpeakers {
  const EdgeCount* firsts;
  ItemThrough<typename R::Message> message_for;

  ALHENA_HD std::uint64_t operator()(std::size_t run) const {
    std::uint64_t bits = 0;
    for (EdgeCount i = firsts[run + 1]; i-- > firsts[run];) bits = 2 * bits + (message_for(i) == silence<R>() ? 0 : 1);
    return bits;
  }
};

struct CountSpeakers {
  const std::uint64_t* bits;
  ALHENA_HD EdgeCount operator()(std::size_t run) const { return count_bits(bits[run]); }
};

// Ties each mirror that has its bit to its place among the messages that travel.
struct Speakers {
  const EdgeCount* firsts;
  const std::uint64_t* bits;
  const EdgeCount* places;  // of each run's first

  template <class Body>
  ALHENA_HD void each(std::size_t run, const Body& body) const {
    EdgeCount place = places[run];
    for_each_bit(bits[run], [&](std::uint64_t bit) { body(firsts[run] + bit, place++); });
  }
};

template <class Message>
struct PackSpoken {
  Speakers speakers;
  ItemThrough<Message> message_for;
  Message* packed;

  ALHENA_HD void operator()(std::size_t run) const {
    speakers.each(run, [&](EdgeCount mirror, EdgeCount place) { packed[place] = message_for(mirror); });
  }
};

template <class R>
struct UnpackSpoken {
  Speakers speakers;
  const typename R::Message* packed;
  typename R::Message* messages;

  ALHENA_HD void operator()(std::size_t run) const {
    for (EdgeCount i = speakers.firsts[run]; i < speakers.firsts[run + 1]; ++i) messages[i] = silence<R>();
    speakers.each(run, [&](EdgeCount mirror, EdgeCount place) { messages[mirror] = packed[place]; });
  }
};

// Sets each mirror's entry, after the owned vertices', to its owner's. Collective.
template <class R, class Backend>
void mirror_spoken(Context<Backend>& context, std::size_t side, typename R::Message* messages) {
  using Message = typename R::Message;
  Backend& backend = context.backend;
  const Workspace workspace(backend, "bits of mirrors");
  const MirrorRuns there(backend, context.mirrors(side).exported.offsets);
  const MirrorRuns here(backend, context.mirrors(side).starts);
  const ItemThrough<Message> message_for{messages, context.exported[side].data()};

  const auto bits_sent =
      workspace.template of<std::uint64_t>(there.size(), NoteSpeakers<R>{there.firsts.data(), message_for});
  auto bits = workspace.template unset<std::uint64_t>(here.size());
  backend.start(byte_spans(bits_sent.data(), there.of_rank), byte_spans(bits.data(), here.of_rank))->wait();

  // The places of each run's messages, and of each rank's.
  const auto places_of = [&](const MirrorRuns<Backend>& runs, const std::uint64_t* words) {
    auto of_run = workspace.starts(runs.size(), CountSpeakers{words});
    const auto on_host = backend.download(of_run.data(), of_run.size());
    std::vector<std::size_t> of_rank;
    for (const std::size_t run : runs.of_rank) of_rank.push_back(on_host[run]);
    return std::pair(std::move(of_run), std::move(of_rank));
  };
  const auto [places_sent, sends] = places_of(there, bits_sent.data());
  const auto [places, receives] = places_of(here, bits.data());
  Message* const outgoing = context.outgoing.template reserve<Message>(backend, sends.back());
  Message* const incoming = context.incoming.template reserve<Message>(backend, receives.back());
  backend.for_each(
      there.size(),
      PackSpoken<Message>{{there.firsts.data(), bits_sent.data(), places_sent.data()}, message_for, outgoing});
  backend.start(byte_spans<const Message>(outgoing, sends), byte_spans(incoming, receives))->wait();
  backend.for_each(here.size(), UnpackSpoken<R>{{here.firsts.data(), bits.data(), places.data()}, incoming, messages});
}

}  // namespace alhena::detail
