#include "toolkits/parts/series/history.hpp"

#include <cctype>
#include <limits>
#include <string>
#include <utility>

#include "alhena/core/io/numbering/id_route.hpp"

namespace alhena::app::detail {
namespace {

constexpr std::uint64_t kSeveral = std::numeric_limits<std::uint64_t>::max();

std::uint64_t id_key(std::uint64_t id, std::uint8_t kind) { return id << 2 | kind; }

// Where several have one name, all but one are labelled `name#id`. So is one with no name, as `user#id` or `repo#id`.
std::uint64_t name_key(std::string label, std::uint64_t id, std::uint8_t kind) {
  const std::string suffix = '#' + std::to_string(id);
  if (label.ends_with(suffix) && label != "user" + suffix && label != "repo" + suffix) {
    label.resize(label.size() - suffix.size());
  }
  for (char& letter : label) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return id_key(std::hash<std::string>{}(label), kind) | 2;
}

// Takes keys to the ranks that keep them. They arrive in label order, at any rank count.
class KeyRoute {
 public:
  KeyRoute(const Communicator& communicator, const std::vector<std::uint64_t>& keys)
      : communicator_(communicator),
        route_(communicator, {0, static_cast<VertexId>(communicator.rank()) + 1}, keys.size(),
               [&](std::size_t i) { return (keys[i] >> 2) % communicator.size(); }),
        keys_(send(std::span(keys))) {}

  const HostArray<std::uint64_t>& arrived() const { return keys_; }

  // An item for each key. The result lines up with arrived().
  template <class T>
  HostArray<T> send(std::span<const T> items) const {
    return route_.send([&](std::size_t i) { return items[i]; }).items;
  }

  // What its keeper's answer_for(key) gives for each key. One thread makes the calls, in order.
  template <class AnswerFor>
  auto ask(const AnswerFor& answer_for) const {
    std::vector<std::invoke_result_t<AnswerFor, std::uint64_t>> answers;
    for (const std::uint64_t key : keys_) answers.push_back(answer_for(key));
    const auto replies = communicator_.exchange(answers.data(), route_.asked().offsets);
    answers.clear();
    for (const std::size_t place : route_.places()) answers.push_back(replies.items[place]);
    return answers;
  }

 private:
  const Communicator& communicator_;
  alhena::detail::IdRoute route_;
  HostArray<std::uint64_t> keys_;
};

}  // namespace

// A past is given out once, so two vertices that turn out to be one cannot both inherit it.
std::vector<Past> History::take(const std::vector<std::uint64_t>& keys) {
  return KeyRoute(communicator_, keys).ask([&](std::uint64_t key) {
    const auto entry = pasts_.extract(key);
    return entry ? entry.mapped() : Past{};
  });
}

std::vector<Past> History::recall(const alhena::detail::VertexTable& vertices,
                                  std::span<const std::uint64_t> github_ids, std::uint32_t number) {
  const IdRange held = vertices.labels.ids();
  std::vector<std::uint64_t> names(held.size());
  for (std::size_t i = 0; i < held.size(); ++i) {
    names[i] = name_key(vertices.labels[held.begin + i], github_ids[i], vertices.kinds[i]);
  }
  const KeyRoute by_name(communicator_, names);
  const HostArray<std::uint64_t> ids = by_name.send(github_ids);
  for (std::size_t i = 0; i < ids.size(); ++i) {
    std::uint64_t& bearer = bearers_[by_name.arrived()[i]];
    if (ids[i] != 0) bearer = bearer == 0 || bearer == ids[i] ? ids[i] : kSeveral;
  }
  const std::vector<std::uint64_t> bearers = by_name.ask([&](std::uint64_t name) { return bearers_[name]; });

  recalled_.resize(held.size());
  for (std::size_t i = 0; i < held.size(); ++i) {
    const std::uint64_t id = bearers[i] == kSeveral ? github_ids[i] : bearers[i];
    recalled_[i] = id != 0 ? id_key(id, vertices.kinds[i]) : names[i];
    if (bearers[i] == kSeveral) names[i] = recalled_[i];
  }
  std::vector<Past> pasts = take(recalled_);
  const std::vector<Past> before_ids = take(names);
  for (std::size_t i = 0; i < held.size(); ++i) {
    if (before_ids[i].serial != 0 && before_ids[i].month >= pasts[i].month) pasts[i] = before_ids[i];
    if (pasts[i].serial == 0) pasts[i].serial = (std::uint64_t{number} + 1) << 32 | (held.begin + i);
  }
  return pasts;
}

void History::remember(std::span<const Past> pasts) {
  const KeyRoute route(communicator_, recalled_);
  const HostArray<Past> arrived = route.send(pasts);
  for (std::size_t i = 0; i < arrived.size(); ++i) {
    const auto [entry, is_new] = pasts_.emplace(route.arrived()[i], arrived[i]);
    if (!is_new) entry->second.value += arrived[i].value;
  }
}

}  // namespace alhena::app::detail
