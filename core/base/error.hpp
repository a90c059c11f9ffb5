// What the library throws. A message names the file, the place and the remedy, and is fit to show to a user.
#pragma once

#include <stdexcept>

namespace alhena {

// A failure that perhaps only this rank has met. The other ranks may be waiting, so the job cannot go on.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A failure that every rank throws at the same point, with the same message. The communicator stays usable.
class JobError : public Error {
 public:
  using Error::Error;
};

}  // namespace alhena
