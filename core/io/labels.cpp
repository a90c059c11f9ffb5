#include "alhena/core/io/labels.hpp"

namespace alhena {

Labels Labels::numbered(IdRange ids, std::uint64_t first_label) {
  Labels labels;
  labels.ids_ = ids;
  labels.numbered_ = true;
  labels.first_label_ = first_label;
  return labels;
}

void Labels::append(std::string_view label) {
  text_ += label;
  ends_.push_back(text_.size());
  ++ids_.end;
}

std::string Labels::operator[](VertexId id) const {
  return numbered_ ? std::to_string(id + first_label_) : std::string(view(id));
}

std::string_view Labels::view(VertexId id) const {
  const std::size_t i = id - ids_.begin;
  const std::size_t begin = i == 0 ? 0 : ends_[i - 1];
  return std::string_view(text_).substr(begin, ends_[i] - begin);
}

}  // namespace alhena
