// Most work goes to a developer's own repositories. The rest goes to a few favourite projects, mostly in one field, and
// those shared projects are what a ranking finds. Bots, and one mirroring account with no [bot], touch everything.

#include "datasets/events/community.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "alhena/core/base/types.hpp"

namespace alhena::datasets {
namespace {

// Near the mix of 2024.
constexpr std::array<EventKind, 13> kKinds{{
    {555, "PushEvent", "", Payload::push},
    {110, "CreateEvent", "", Payload::small},
    {60, "WatchEvent", "started", Payload::small},
    {60, "IssueCommentEvent", "created", Payload::issue},
    {45, "PullRequestEvent", "opened", Payload::pull_request},
    {35, "PullRequestEvent", "closed", Payload::pull_request, true},
    {8, "PullRequestEvent", "closed", Payload::pull_request},
    {30, "PullRequestReviewEvent", "created", Payload::pull_request},
    {20, "PullRequestReviewCommentEvent", "created", Payload::pull_request},
    {20, "IssuesEvent", "opened", Payload::issue},
    {12, "IssuesEvent", "closed", Payload::issue},
    {30, "DeleteEvent", "", Payload::small},
    {15, "ForkEvent", "", Payload::small},
}};

constexpr std::array<std::string_view, 4> kBots{"tidy[bot]", "bump-versions[bot]", "stale-sweeper[bot]", "mirror-all"};
constexpr std::array<std::string_view, 12> kFields{"db",  "ui",   "ml",   "web", "lang",  "net",
                                                   "gis", "game", "docs", "os",  "audio", "bio"};
constexpr std::array<std::string_view, 11> kRoles{"core",   "engine", "toolkit", "server", "cli",   "studio",
                                                  "bridge", "kit",    "runtime", "lab",    "client"};
constexpr std::array<std::string_view, 4> kOwnRepositories{"app", "site", "notes", "dotfiles"};

// A month of 2024 has about one developer to 20 events; shorter spans have more.
constexpr std::uint64_t kEventsPerDeveloper = 12;
constexpr std::uint64_t kDevelopersPerProject = 8;
constexpr std::uint64_t kMostFavourites = 8;

class Community {
 public:
  explicit Community(const EventRecipe& recipe)
      : seed_(recipe.seed),
        developers_(recipe.events / kEventsPerDeveloper + 2),
        projects_per_field_(developers_ / kDevelopersPerProject / kFields.size() + 1) {}

  std::uint64_t any_developer(Dice& dice) const {
    return dice.zipf(developers_, static_cast<double>(developers_) / 100);
  }

  Named developer(std::uint64_t number) const { return {number + kBots.size() + 1, invent_word(number + 900)}; }

  Named own_repository(std::uint64_t owner, Dice& dice) const {
    const std::uint64_t which = dice.zipf(1 + owner % kOwnRepositories.size(), 1);
    return {2 * (owner * kOwnRepositories.size() + which) + 1,
            fmt::format("{}/{}", developer(owner).name, kOwnRepositories[which])};
  }

  Named project_for(std::uint64_t developer_number, Dice& dice) const {
    const std::uint64_t field = dice.percent(70) ? developer_number % kFields.size() : dice.zipf(kFields.size(), 2);
    const std::uint64_t number = dice.zipf(projects_per_field_, 2) * kFields.size() + field;
    const std::string word = invent_word(number * 37 + 1000 + seed_ % 1000);
    return {2 * number + 2, fmt::format("{0}-{1}/{0}-{2}", word, kFields[field], kRoles[number % kRoles.size()])};
  }

  // Two developers in three have none.
  bool has_favourites(std::uint64_t number) const { return Dice(seed_, ~number).percent(35); }

  Named favourite(std::uint64_t number, Dice& dice) const {
    Dice same_each_time(seed_ + 1 + dice.zipf(kMostFavourites, 0.5), ~number);
    return project_for(number, same_each_time);
  }

 private:
  std::uint64_t seed_;
  std::uint64_t developers_;
  std::uint64_t projects_per_field_;
};

const EventKind& draw_kind(Dice& dice) {
  std::uint64_t left = dice.below(1000);
  const EventKind* kind = kKinds.data();
  for (; left >= kind->per_thousand; ++kind) left -= kind->per_thousand;
  return *kind;
}

}  // namespace

std::uint64_t Dice::zipf(std::uint64_t count, double flatness) {
  const double rank = flatness * (std::pow(1 + static_cast<double>(count) / flatness, fraction()) - 1);
  return std::min(static_cast<std::uint64_t>(rank), count - 1);
}

std::string invent_word(std::uint64_t number) {
  constexpr std::string_view kConsonants = "bdfgklmnprstvz";
  constexpr std::string_view kVowels = "aeiou";
  constexpr std::uint64_t kSyllables = kConsonants.size() * kVowels.size();
  std::string word;
  std::uint64_t syllable = 0;
  do {
    syllable = (syllable * 31 + number * 17 + 3) % kSyllables;  // shuffled, so that neighbours do not rhyme
    word += {kConsonants[syllable % kConsonants.size()], kVowels[syllable / kConsonants.size()]};
  } while ((number /= kSyllables) > 0);
  return word;
}

std::uint64_t first_event(const EventRecipe& recipe, std::uint64_t hour) {
  return detail::even_share(recipe.events, hour, recipe.hours).begin;
}

InventedEvent invent_event(const EventRecipe& recipe, std::uint64_t hour, std::uint64_t number) {
  constexpr std::uint64_t kFirstId = 34'500'000'000;
  const Community community(recipe);
  Dice dice(recipe.seed, number);
  const IdRange in_hour = detail::even_share(recipe.events, hour, recipe.hours);
  const std::uint64_t time = kFirstSecond + hour * 3600 + (number - in_hour.begin) * 3600 / in_hour.size();
  const EventKind& kind = draw_kind(dice);
  const std::uint64_t actor = community.any_developer(dice);
  InventedEvent event{kFirstId + number, time, &kind, community.developer(actor)};

  const bool is_discussion = kind.payload == Payload::issue || kind.payload == Payload::pull_request;
  const bool is_shared = community.has_favourites(actor) && dice.percent(is_discussion ? 95 : 40);
  if (kind.type == "WatchEvent" || kind.type == "ForkEvent") {
    event.repository = community.project_for(actor, dice);
  } else {
    event.repository = is_shared ? community.favourite(actor, dice) : community.own_repository(actor, dice);
    if (dice.percent(12)) {
      const std::uint64_t bot = dice.below(kBots.size());
      event.actor = {bot + 1, std::string(kBots[bot])};
    }
  }
  const bool is_another = is_shared && kind.action != "opened" && dice.percent(55);
  event.author = is_another ? community.developer(community.any_developer(dice)) : event.actor;
  return event;
}

}  // namespace alhena::datasets
