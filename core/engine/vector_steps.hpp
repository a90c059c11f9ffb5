// Steps whose messages are short vectors, of a width set at run time, combined column by column.
//
// Each target pulls, so nothing is atomic, and a sum does not depend on the number of threads. An edge costs one
// look-up and then whole cache lines of arithmetic, where a step for each column would use one number of every line.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <type_traits>

#include "alhena/core/engine/vector_board.hpp"
#include "alhena/core/engine/vertex_vectors.hpp"

namespace alhena {
namespace detail {

// clang-format off
template <class R> concept SignalIsConstAndMakesAMessageFromAVertexAndAColumn =
    requires(const R rule, Vertex source, std::size_t column) {
      { rule.signal(source, column) } -> std::convertible_to<typename R::Message>;
    };
template <class R> concept SlotIsConstAndTakesAVertexAColumnAndAMessageAndReturnsVoid =
    requires(const R rule, Vertex target, std::size_t column, const typename R::Message message) {
      { rule.slot(target, column, message) } -> std::same_as<void>;
    };
template <class R> concept LeavesTheChoiceOfTargetsToAFrontier = LacksWants<R> && LacksEveryTarget<R>;
template <class R, class EdgeData> concept AlongIsConstAndTakesOneColumnAndTheEdgeData =
    LacksAlong<R> || ReadsEdges<R, EdgeData>;
// clang-format on

}  // namespace detail

// A rule that speaks of one column at a time: its Message is one entry of a vector.
template <class R, class EdgeData>
concept VectorRuleFor = detail::PassesMessages<R> && detail::MessageHasOperatorEquals<typename R::Message> &&
    detail::DeclaresCombine<R> && detail::CombineIsConstAndJoinsTwoMessages<typename R::Combine, typename R::Message> &&
    detail::CombineHasAStaticIdentityForTheMessage<typename R::Combine, typename R::Message> &&
    detail::SignalIsConstAndMakesAMessageFromAVertexAndAColumn<R> &&
    detail::SlotIsConstAndTakesAVertexAColumnAndAMessageAndReturnsVoid<R> &&
    detail::AlongIsConstAndTakesOneColumnAndTheEdgeData<R, EdgeData> && detail::LeavesTheChoiceOfTargetsToAFrontier<R>;

namespace detail {

// One end of a step: some vertices, and the columns in which each takes part. Here that is all of them, and in a
// BatchLevel (batch_levels.hpp) only some.
struct InEveryColumn {
  Members vertices;

  // Of the columns that vertices[i] has, in all or in a range: a summary, which is 0 if there are none, and each in
  // turn.
  ALHENA_HD static ColumnHint hint(std::size_t, IdRange = {}) { return ~ColumnHint{0}; }
  template <class Body>
  ALHENA_HD static void for_each(std::size_t, IdRange columns, const Body& body) {
    for (std::size_t column = columns.begin; column < columns.end; ++column) body(column);
  }

  // The padding goes through `along` too, so it holds a real message.
  template <class R, class MessageOf>
  ALHENA_HD static void write(std::size_t, typename R::Message* row, std::size_t width, const MessageOf& message_of) {
    for (std::size_t column = 0; column < width; ++column) row[column] = message_of(column);
    for (std::size_t column = width; column < padded_width(width); ++column) row[column] = row[0];
  }
};

// Where no weights are stored every edge does the same to a message, so that is done once, here.
template <class R, class EdgeData, class End>
struct SignalRow {
  R rule;
  End sources;
  std::size_t width;
  bool weights_are_one;

  ALHENA_HD void operator()(std::size_t i, typename R::Message* row, std::size_t) const {
    sources.template write<R>(i, row, width, [&](std::size_t column) -> typename R::Message {
      const typename R::Message message = rule.signal(sources.vertices[i], column);
      if constexpr (std::is_same_v<EdgeData, Weight> && ReadsEdges<R, Weight>) {
        if (weights_are_one) return carry_entry(rule, message, Weight{1});
      }
      return message;
    });
  }
};

// The step, between ends of any kind. It keeps its boards' memory for the next.
template <class Engine>
class VectorStepper {
  using EdgeData = typename Engine::EdgeDataType;

 public:
  explicit VectorStepper(Engine& engine) : context_(context_of(engine)) {}

  template <class R, class End>
  void step(const R& rule, std::size_t width, End sources, End targets, Direction direction) {
    const IdRange sides = context_.sides(direction);
    const SourceInfo& info = context_.shard.info;
    context_.require(Layouts{.pull = true, .push = context_.communicator().size() > 1}, sides);

    const SignalRow<R, EdgeData, End> signal{rule, sources, width, info.data_bytes == 0};
    std::array<PostedVectors<typename R::Message>, 2> posted{};
    for (std::size_t side = sides.begin; side < sides.end; ++side) {
      auto& board = boards_[side] ? *boards_[side] : boards_[side].emplace(context_, side);
      posted[side - sides.begin] = board.template post<typename R::Message>(sources, padded_width(width), signal);
    }
    with_stored_type<R, EdgeData>(info, [&](auto stored) {
      using Pull = VectorPull<R, typename decltype(stored)::type, End>;
      context_.backend.pull_vectors(Pull{rule, targets, width, posted[0], posted[1]});
    });
  }

 private:
  Context<typename Engine::Device>& context_;
  std::array<std::optional<VectorBoard<typename Engine::Device>>, 2> boards_;
};

}  // namespace detail

// Keeps the messages' memory from one step to the next.
template <class Engine>
class VectorSteps {
  using Frontier = typename Engine::Frontier;

 public:
  explicit VectorSteps(Engine& engine) : stepper_(engine) {}

  // Each source sends signal(source, column) for every column below `width`, which is the same on every rank. After all
  // signals, one thread calls slot(target, column, total) for each column of a target in turn, with the combiner's
  // identity if no message came. It costs the targets' edges, however few the sources. Collective.
  template <VectorRuleFor<typename Engine::EdgeDataType> R>
  void process_edges(const R& rule, std::size_t width, const Frontier& sources, const Frontier& targets,
                     Direction direction = Direction::forward) {
    using End = detail::InEveryColumn;
    stepper_.step(rule, width, End{members_of(sources)}, End{members_of(targets)}, direction);
  }

 private:
  detail::VectorStepper<Engine> stepper_;
};

// The greatest width at which one VertexVectors of T, and the messages of a forward step, take at most so many bytes on
// every rank. Collective.
template <class T, class Engine>
std::size_t width_within(Engine& engine, std::size_t bytes) {
  const auto& context = context_of(engine);
  const detail::Mirrors& mirrors = context.mirrors(0);
  const std::size_t vectors = context.owned + mirrors.starts.back() + mirrors.exported.items.size();
  return engine.communicator().all_reduce(bytes / sizeof(T) / std::max<std::size_t>(vectors, 1), Min{});
}

}  // namespace alhena
