#include "alhena/analyzer/likely_labels.hpp"

#include <algorithm>
#include <array>
#include <clocale>
#include <cwchar>
#include <cwctype>

#include "alhena/core/io/label_lookup.hpp"

namespace alhena::detail {
namespace {

// While it lasts, this thread's C library takes text for UTF-8.
class Utf8Locale {
 public:
  Utf8Locale() = default;
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() {
    uselocale(before_);
    if (own_ != nullptr) freelocale(own_);
  }

 private:
  locale_t own_ = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  locale_t before_ = uselocale(own_);
};

std::wstring folded(std::string_view text) {
  std::wstring letters;
  while (!text.empty()) {
    std::mbstate_t state{};
    wchar_t letter = L'\ufffd';
    const std::size_t bytes = std::mbrtowc(&letter, text.data(), text.size(), &state);
    letters += static_cast<wchar_t>(std::towlower(std::towupper(static_cast<std::wint_t>(letter))));
    text.remove_prefix(bytes == 0 || bytes > text.size() ? 1 : bytes);
  }
  return letters;
}

struct Likeness {
  std::size_t further_letters = std::wstring::npos;
  VertexId id = 0;
  friend auto operator<=>(const Likeness&, const Likeness&) = default;  // NOLINT(modernize-use-nullptr): has no 0
};

}  // namespace

std::vector<std::string> labels_like(const Communicator& communicator, const Labels& labels, std::string_view text) {
  if (text.find_first_not_of("0123456789") == std::string_view::npos) return {};
  const Utf8Locale utf8;
  const std::wstring wanted = folded(text);
  std::array<Likeness, 3> best;
  for (VertexId id = labels.ids().begin; !labels.is_numbered() && id < labels.ids().end; ++id) {
    const std::wstring label = folded(labels.view(id));
    if (label.find(wanted) == std::wstring::npos) continue;
    best.back() = std::min(best.back(), {label.size() - wanted.size(), id});
    std::ranges::sort(best);
  }
  HostArray<Likeness> all = communicator.all_gather_each<Likeness>(best);
  std::sort(all.begin(), all.end());
  std::vector<VertexId> ids;
  for (const auto [further_letters, id] : std::span(all).first(best.size())) {
    if (further_letters == 0 || (further_letters != std::wstring::npos && all[0].further_letters > 0))
      ids.push_back(id);
  }
  return fetch_labels(communicator, labels, ids);
}

}  // namespace alhena::detail
