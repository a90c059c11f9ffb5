// The few byte-level operations that a communicator needs from a network.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace alhena::detail {

// One span for each rank, in rank order. An empty span means no message, and both ends must agree on every size.
using Sends = std::vector<std::span<const std::byte>>;
using Receives = std::vector<std::span<std::byte>>;

// Messages in flight. Their buffers must stay untouched until `wait` returns.
class Transfer {
 public:
  virtual ~Transfer() = default;
  virtual bool poll() = 0;  // lets the network make progress, without blocking. True if that is known to be done
  virtual void wait() = 0;
};

class Transport {
 public:
  virtual ~Transport() = default;
  virtual int rank() const = 0;
  virtual int size() const = 0;
  virtual void all_gather(std::span<const std::byte> mine, std::span<std::byte> all) = 0;
  virtual void all_to_all(std::span<const std::uint64_t> sent, std::span<std::uint64_t> received) = 0;
  virtual std::unique_ptr<Transfer> start(const Sends& sends, const Receives& receives) = 0;
};

}  // namespace alhena::detail
