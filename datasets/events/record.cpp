#include "datasets/events/record.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <array>
#include <ctime>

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

class RecordWriter {
 public:
  RecordWriter(std::string& out, const InventedEvent& event, const EventRecipe& recipe)
      : out_(out), event_(event), is_full_(!recipe.minimal), dice_(~recipe.seed, event.id) {}

  void record() {
    put(R"({{"id":"{}","type":"{}","actor":{{"id":{},"login":"{}")", event_.id, event_.kind->type, event_.actor.id,
        event_.actor.name);
    links("users", event_.actor.name, std::array{"api", "avatar"});
    put(R"(}},"repo":{{"id":{},"name":"{}")", event_.repository.id, event_.repository.name);
    links("repos", event_.repository.name, std::array{"api"});
    out_ += R"(},"payload":{)";
    payload();
    put(R"(}},"public":true,"created_at":"{:%FT%TZ}"}})", fmt::gmtime(static_cast<std::time_t>(event_.time)));
    out_ += '\n';
  }

 private:
  template <class... Values>
  void put(fmt::format_string<Values...> format, Values&&... values) {
    out_ += fmt::format(format, std::forward<Values>(values)...);
  }

  void payload() {
    const EventKind& kind = *event_.kind;
    out_ += kind.action.empty() ? R"("ref":"refs/heads/main")" : fmt::format(R"("action":"{}")", kind.action);
    if (kind.payload == Payload::pull_request) pull_request();
    if (!is_full_) return;
    if (kind.payload == Payload::push) commits();
    if (kind.payload == Payload::issue) post("issue", event_.author);
    if (kind.action == "created") post("comment", event_.actor);
  }

  template <class Names>
  void links(std::string_view area, std::string_view name, const Names& names) {
    if (!is_full_) return;
    for (const std::string_view link : names) {
      out_.append(",\"").append(link).append(R"(_url":"https://api.github.example/)").append(area).append("/");
      out_.append(name).append("/").append(link).append("{/number}{?page,per_page}\"");
    }
  }

  void hash(std::string_view key) {
    put(R"("{}":"{:016x}{:016x}{:08x}")", key, dice_.bits(), dice_.bits(), dice_.bits() >> 32);
  }

  // Lengths have a long tail, as real messages do.
  void text(std::string_view key, std::uint64_t most_words) {
    put(R"(,"{}":")", key);
    for (std::uint64_t words = 2 + dice_.zipf(most_words, 4); words > 0; --words) {
      out_.append(invent_word(dice_.zipf(4000, 1))).append(dice_.percent(8) ? ".\\r\\n" : " ");
    }
    out_ += '"';
  }

  void user(const Named& who) {
    put(R"(,"user":{{"id":{},"login":"{}")", who.id, who.name);
    links("users", who.name, kUserLinks);
    out_ += '}';
  }

  void commits() {
    out_ += ',';
    hash("before");
    out_ += R"(,"commits":[)";
    for (std::uint64_t left = 1 + dice_.zipf(20, 0.05); left > 0; --left) {
      out_ += '{';
      hash("sha");
      put(R"(,"author":{{"email":"{0}@example.org","name":"{0}"}},"distinct":true)", event_.actor.name);
      text("message", 60);
      links("repos", event_.repository.name, std::array{"commits"});
      out_ += left > 1 ? "}," : "}]";
    }
  }

  void post(std::string_view key, const Named& who) {
    put(R"(,"{}":{{"id":{},"locked":false,"labels":[],"milestone":null)", key, dice_.bits() >> 33);
    links("repos", event_.repository.name, kIssueLinks);
    user(who);
    text("body", 700);
    out_ += '}';
  }

  void pull_request() {
    put(R"(,"pull_request":{{"merged":{})", event_.kind->merged);
    user(event_.author);
    if (is_full_) {
      links("repos", event_.repository.name, kIssueLinks);
      text("body", 700);
      branch("head");
      branch("base");
    }
    out_ += '}';
  }

  void branch(std::string_view key) {
    Dice same_each_time(0, event_.repository.id);
    put(R"(,"{}":{{)", key);
    hash("sha");
    user(event_.author);
    put(R"(,"repo":{{"id":{},"full_name":"{}")", event_.repository.id, event_.repository.name);
    user(event_.author);
    links("repos", event_.repository.name, kRepositoryLinks);
    for (const char* count : kRepositoryCounts) put(R"(,"{}_count":{})", count, same_each_time.zipf(50'000, 1));
    for (const char* flag : kRepositoryFlags) put(R"(,"{}":{})", flag, same_each_time.percent(50));
    out_ += "}}";
  }

  std::string& out_;
  const InventedEvent& event_;
  bool is_full_;
  Dice dice_;
};

}  // namespace

void append_record(std::string& out, const InventedEvent& event, const EventRecipe& recipe) {
  RecordWriter(out, event, recipe).record();
}

}  // namespace alhena::datasets
