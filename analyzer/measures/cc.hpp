// For the measures that need components, which cc.cpp compiles for them all.
#pragma once

#include "alhena/algorithms/cc.hpp"
#include "alhena/analyzer/builtin.hpp"

extern template alhena::VertexValues<alhena::VertexId> alhena::connected_components(Engine<detail::Backend>&);
