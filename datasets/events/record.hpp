// An invented event as GH Archive would hold it.
#pragma once

#include <string>

#include "datasets/events/community.hpp"

namespace alhena::datasets {

// Appends one line of JSON. Unless the recipe is minimal, it has the bulk of a real record: about 4 kB on average,
// mostly the links that the API repeats for every user and repository.
void append_record(std::string& out, const InventedEvent& event, const EventRecipe& recipe);

}  // namespace alhena::datasets
