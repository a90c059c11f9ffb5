// What the library throws. A message names the file, the place and the remedy, and is fit to show to a user.
#pragma once

#include <stdexcept>
#include <string>

namespace alhena {

// What went wrong, for a caller that acts on it.
enum class ErrorKind {
  other,
  input,      // a file is missing or unreadable, or does not hold what it should
  damaged,    // a file of Alhena's own fails its checks, or changed while it was read
  argument,   // the call asks for what cannot be done, such as a source that is no vertex
  output,     // a file could not be written
  memory,     // the host has too little
  device,     // a GPU is missing, is too small, or failed
  cancelled,  // the caller asked to stop
};

// A failure that perhaps only this rank has met. The other ranks may be waiting, so the job cannot go on.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message, ErrorKind kind = ErrorKind::other)
      : std::runtime_error(message), kind_(kind) {}

  ErrorKind kind() const { return kind_; }

 private:
  ErrorKind kind_;
};

// A failure that every rank throws at the same point, with the same message and kind. The communicator stays usable.
class JobError : public Error {
 public:
  using Error::Error;
};

}  // namespace alhena
