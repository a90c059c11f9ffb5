// What the programs can say of a built-in measure's values: what they mean, and for PageRank where they come from.
#pragma once

#include <string>

#include "alhena/analyzer/call.hpp"
#include "alhena/app/account.hpp"
#include "alhena/app/job.hpp"

namespace alhena::app::detail {

Account account_of(const alhena::detail::Call& call);

// Whether its account has an inflow, which `explain` needs.
bool can_explain(const Measure& measure);

// Prints the neighbours that give a vertex its value, with their shares. Collective.
void explain(Job& job, const Column& column, const Account& account, VertexId id);

}  // namespace alhena::app::detail
