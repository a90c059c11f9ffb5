// Output that every rank adds to, and the root writes.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "alhena/core/base/types.hpp"
#include "alhena/core/comm/communicator.hpp"
#include "alhena/core/io/extra_section.hpp"

namespace alhena::detail {

// A piece of binary data: it stays in the cache while it is copied, hashed and written.
inline constexpr std::size_t kPieceBytes = std::size_t{1} << 20;

// Appends the bytes of one item. Called by all threads at once.
using ItemWriter = std::function<void(std::uint64_t item, std::string& out)>;

// The bytes of all `items`, in order, made by all threads.
std::string format_items(IdRange items, const ItemWriter& write);

// The same in bounded pieces. An item may append nothing.
Producer item_producer(IdRange items, ItemWriter write);

// Bytes that outlive the producer, in bounded pieces.
Producer bytes_producer(std::string_view bytes);

// The same for a string or array of bytes, which the producer and its copies keep.
template <class Bytes>
Producer owning_producer(Bytes bytes) {
  const auto held = std::make_shared<const Bytes>(std::move(bytes));
  return [held, next = bytes_producer({reinterpret_cast<const char*>(held->data()), held->size()})] { return next(); };
}

// Writes `header` and then every rank's bytes to an OutputFile. Collective, and throws JobError.
void write_shared(const Communicator& communicator, const std::string& path, std::string_view header,
                  const Producer& produce);

}  // namespace alhena::detail
