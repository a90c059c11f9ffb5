#include "alhena/core/io/numbering/text_parcels.hpp"

#include "alhena/core/io/basic_source.hpp"
#include "alhena/core/io/bytes/file.hpp"

namespace alhena::detail {

void TextParcels::add(std::size_t rank, std::string_view text) {
  const auto length = static_cast<std::uint32_t>(text.size());
  packed_[rank].append(bytes_of(std::span(&length, 1))).append(text);
}

ReceivedTexts TextParcels::exchange() {
  Sends sends;
  std::vector<std::size_t> sent{0};
  for (const std::string& parcel : packed_) {
    sends.push_back(std::as_bytes(std::span(parcel)));
    sent.push_back(sent.back() + parcel.size());
  }
  const std::vector<std::size_t> starts = communicator_.exchange_offsets(sent);
  ReceivedTexts received{HostArray<char>(starts.back()), {}, {0}};
  communicator_.start(sends, byte_spans(received.bytes.data(), starts))->wait();
  packed_ = std::vector<std::string>(packed_.size());

  std::size_t at = 0;
  for (int rank = 0; rank < communicator_.size(); ++rank) {
    while (at < starts[rank + 1]) {
      const auto length = load<std::uint32_t>(&received.bytes[at]);
      received.texts.emplace_back(received.bytes.data() + at + sizeof length, length);
      at += sizeof length + length;
    }
    received.offsets.push_back(received.texts.size());
  }
  return received;
}

}  // namespace alhena::detail
