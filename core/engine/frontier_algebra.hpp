// Frontiers as sets. Each call is collective, and costs the sizes of its frontiers, and not the graph's.
#pragma once

#include "alhena/core/engine/engine.hpp"

namespace alhena {
namespace detail {

// An inbox is empty between steps, so it can mark a frontier's members with no pass over the other vertices.
struct Membership {
  using Message = bool;
  using Combine = Any;
};

struct SetMembership {
  Inbox<Membership> marks;
  bool is_member;
  ALHENA_HD void operator()(Vertex vertex) const { marks.put(vertex.index, is_member, is_member); }
};

struct HasMembership {
  Inbox<Membership> marks;
  bool is_member;
  ALHENA_HD bool operator()(Vertex vertex) const { return marks.holds(vertex.index) == is_member; }
};

enum class SetOperation { either, both, first_only };

template <class Backend>
Frontier<Backend> combine_sets(Context<Backend>& context, Members first, Members second, SetOperation operation) {
  const Inbox<Membership> marks = context.template inbox<Membership>(context.owned);
  apply_to_members(context.backend, SetMembership{marks, true}, second, Sum{});
  context.choose(HasMembership{marks, operation == SetOperation::both}, first, context.chosen);
  if (operation == SetOperation::either) context.choose(HasMembership{marks, true}, second, context.chosen);
  apply_to_members(context.backend, SetMembership{marks, false}, second, Sum{});
  return context.take_chosen();
}

}  // namespace detail

template <class Engine, class Frontier = typename Engine::Frontier>
Frontier union_of(Engine& engine, const Frontier& a, const Frontier& b) {
  return detail::combine_sets(context_of(engine), members_of(a), members_of(b), detail::SetOperation::either);
}

template <class Engine, class Frontier = typename Engine::Frontier>
Frontier intersection_of(Engine& engine, const Frontier& a, const Frontier& b) {
  return detail::combine_sets(context_of(engine), members_of(a), members_of(b), detail::SetOperation::both);
}

// The vertices of `a` that are not in `b`.
template <class Engine, class Frontier = typename Engine::Frontier>
Frontier difference_of(Engine& engine, const Frontier& a, const Frontier& b) {
  return detail::combine_sets(context_of(engine), members_of(a), members_of(b), detail::SetOperation::first_only);
}

}  // namespace alhena
