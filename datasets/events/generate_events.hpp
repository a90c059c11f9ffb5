// The `events` kind of datasets/generate.
#pragma once

namespace alhena::datasets {

// Takes the whole command line, and returns the exit status.
int generate_events(int argc, char** argv);

}  // namespace alhena::datasets
