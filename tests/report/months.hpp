// Monthly graphs, made from events as a user would make them.
#pragma once

#include <fmt/format.h>

#include <string>
#include <vector>

#include "tests/toolkits/workspace.hpp"

namespace alhena::test {

struct Event {
  std::string month;  // "2020-01"; empty for no time
  std::string login;
  std::string repository;
  std::string kind = "IssuesEvent,opened";
  int actor_id = 0;  // 0 is left out
  int repository_id = 0;
};

class MonthsTest : public Workspace {
 protected:
  void make_graph(const std::vector<Event>& events, const std::string& options) const {
    const auto id = [](int number) { return number == 0 ? "" : std::to_string(number); };
    std::string log = "created_at,actor_login,repo_name,type,action,actor_id,repo_id\n";
    for (const Event& event : events) {
      log += fmt::format("{},{},{},{},{},{}\n", event.month.empty() ? "" : event.month + "-15", event.login,
                         event.repository, event.kind, id(event.actor_id), id(event.repository_id));
    }
    write("log.csv", log);
    const Outcome outcome = shell("github log.csv " + options);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
  }

  // Writes months/2020-01.dat and so on.
  void make_months(const std::vector<Event>& events) const {
    make_graph(events, "--graph bipartite --score openrank --split month --output months");
  }
};

}  // namespace alhena::test
