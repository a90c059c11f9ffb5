#include "datasets/events/record.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <array>
#include <ctime>
#include <span>

#include "alhena/app/json.hpp"

namespace alhena::datasets {
namespace {

constexpr std::array kUserLinks{"html",    "avatar",        "followers",     "following", "gists",
                                "starred", "subscriptions", "organizations", "repos",     "events"};
constexpr std::array kIssueLinks{"html", "labels", "comments", "events", "timeline", "reactions", "diff", "patch"};
constexpr std::array kRepositoryLinks{
    "html",      "forks",         "keys",       "collaborators", "teams",       "hooks",        "events",
    "assignees", "branches",      "tags",       "blobs",         "git_tags",    "git_refs",     "trees",
    "statuses",  "languages",     "stargazers", "contributors",  "subscribers", "subscription", "commits",
    "comments",  "issue_comment", "contents",   "compare",       "merges",      "archive",      "downloads",
    "issues",    "pulls",         "milestones", "notifications", "labels",      "releases",     "deployments",
    "git",       "ssh",           "clone",      "svn",           "mirror"};
constexpr std::array kRepositoryCounts{"size", "stargazers", "watchers", "forks", "open_issues", "subscribers"};
constexpr std::array kRepositoryFlags{"has_issues", "has_projects", "has_downloads", "has_wiki", "has_pages",
                                      "archived",   "disabled",     "is_template",   "fork",     "private"};

using app::detail::JsonWriter;

class RecordWriter {
 public:
  RecordWriter(const InventedEvent& event, const EventRecipe& recipe)
      : event_(event), is_full_(!recipe.minimal), dice_(~recipe.seed, event.id) {}

  std::string record() {
    json_.add({{"id", std::to_string(event_.id)}, {"type", event_.kind->type}});
    user("actor", event_.actor, std::array{"api", "avatar"});
    json_.object("repo", {{"id", event_.repository.id}, {"name", event_.repository.name}},
                 [this] { repository_links(std::array{"api"}); });
    json_.object("payload", {}, [this] { payload(); });
    const std::tm time = fmt::gmtime(static_cast<std::time_t>(event_.time));
    json_.add({{"public", true}, {"created_at", fmt::format("{:%FT%TZ}", time)}});
    return json_.finish();
  }

 private:
  using Names = std::span<const char* const>;

  void payload() {
    const EventKind& kind = *event_.kind;
    kind.action.empty() ? json_.add({{"ref", "refs/heads/main"}}) : json_.add({{"action", kind.action}});
    if (kind.payload == Payload::pull_request) {
      json_.object("pull_request", {{"merged", kind.merged}}, [this] { pull_request(); });
    }
    if (!is_full_) return;
    if (kind.payload == Payload::push) commits();
    if (kind.payload == Payload::issue) post("issue", event_.author);
    if (kind.action == "created") post("comment", event_.actor);
  }

  void links(std::string_view area, std::string_view name, Names names) {
    if (!is_full_) return;
    const std::string start = fmt::format("https://api.github.example/{}/{}/", area, name);
    for (const std::string link : names) json_.add({{link + "_url", start + link + "{/number}{?page,per_page}"}});
  }

  void repository_links(Names names) { links("repos", event_.repository.name, names); }

  std::string hash() {
    const std::array words{dice_.bits(), dice_.bits(), dice_.bits()};
    return fmt::format("{:016x}{:016x}{:08x}", words[2], words[1], words[0] >> 32);
  }

  // Lengths have a long tail, as real messages do.
  std::string text(std::uint64_t most_words) {
    std::string text;
    for (std::uint64_t words = 2 + dice_.zipf(most_words, 4); words > 0; --words) {
      text.append(invent_word(dice_.zipf(4000, 1))).append(dice_.percent(8) ? ".\r\n" : " ");
    }
    return text;
  }

  void user(std::string_view key, const Named& who, Names names = kUserLinks) {
    json_.object(key, {{"id", who.id}, {"login", who.name}}, [&] { links("users", who.name, names); });
  }

  void commits() {
    json_.add({{"before", hash()}});
    const auto commit = [this] {
      json_.object("author", {{"email", event_.actor.name + "@example.org"}, {"name", event_.actor.name}});
      json_.add({{"distinct", true}, {"message", text(60)}});
      repository_links(std::array{"commits"});
    };
    json_.array("commits", [&] {
      for (std::uint64_t left = 1 + dice_.zipf(20, 0.05); left > 0; --left) json_.object({}, {{"sha", hash()}}, commit);
    });
  }

  void post(std::string_view key, const Named& who) {
    json_.object(key, {{"id", dice_.bits() >> 33}, {"locked", false}}, [&] {
      json_.array("labels", [] {});
      json_.add({{"milestone", nullptr}});
      repository_links(kIssueLinks);
      user("user", who);
      json_.add({{"body", text(700)}});
    });
  }

  void pull_request() {
    user("user", event_.author);
    if (!is_full_) return;
    repository_links(kIssueLinks);
    json_.add({{"body", text(700)}});
    for (const char* key : {"head", "base"}) json_.object(key, {{"sha", hash()}}, [this] { branch(); });
  }

  void branch() {
    user("user", event_.author);
    json_.object("repo", {{"id", event_.repository.id}, {"full_name", event_.repository.name}}, [this] {
      Dice same_each_time(0, event_.repository.id);
      user("user", event_.author);
      repository_links(kRepositoryLinks);
      for (const std::string count : kRepositoryCounts) json_.add({{count + "_count", same_each_time.zipf(50'000, 1)}});
      for (const char* flag : kRepositoryFlags) json_.add({{flag, same_each_time.percent(50)}});
    });
  }

  JsonWriter json_{JsonWriter::kOneLine};
  const InventedEvent& event_;
  bool is_full_;
  Dice dice_;
};

}  // namespace

void append_record(std::string& out, const InventedEvent& event, const EventRecipe& recipe) {
  out += RecordWriter(event, recipe).record();
}

}  // namespace alhena::datasets
