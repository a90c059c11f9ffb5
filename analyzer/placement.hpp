// Puts a graph on the ranks' devices. Everything here is collective.
#pragma once

#include <string>
#include <vector>

#include "alhena/analyzer/device_wish.hpp"
#include "alhena/analyzer/notices.hpp"
#include "alhena/core/graph/graph.hpp"
#include "alhena/gpu/options.hpp"

namespace alhena::detail {

// Loads the source, and passes on what its reader has to say. Unless the options give shares, each rank gets one that
// suits its device. `gpu` has a card if this rank uses one.
Graph<> load_for_devices(const Communicator& communicator, EdgeSource& source, LoadOptions options,
                         const GpuOptions& gpu, const NoticeListener& notice);

// Takes the card away, with a warning, if it is too small for this rank's vertices and was not insisted on.
void fall_back_if_short(const Graph<>& graph, DeviceWish wish, GpuOptions& gpu, const NoticeListener& notice);

// Where the ranks each have some lines to say: at each place, that of the first rank that has one.
std::vector<std::string> first_lines(const Communicator& communicator, const std::vector<std::string>& mine);

}  // namespace alhena::detail
