#include <arpa/inet.h>
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cstdlib>
#include <filesystem>
#include <functional>
#include <mutex>
#include <thread>

#include "tests/support/command.hpp"
#include "tests/support/files.hpp"

namespace alhena::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// An HTTP server on loopback, whose `respond` is given the path and the first byte wanted.
class Server {
 public:
  using Respond = std::function<std::string(const std::string& path, std::size_t from)>;

  explicit Server(Respond respond) : respond_(std::move(respond)), listener_(socket(AF_INET, SOCK_STREAM, 0)) {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof address;
    if (bind(listener_, generic, size) != 0 || listen(listener_, 4) != 0 ||
        getsockname(listener_, generic, &size) != 0) {
      throw std::runtime_error("cannot listen on loopback");
    }
    url_ = fmt::format("http://127.0.0.1:{}/", ntohs(address.sin_port));
    thread_ = std::thread([this] {
      for (int client = 0; (client = accept(listener_, nullptr, nullptr)) >= 0; close(client)) serve(client);
    });
  }

  ~Server() {
    shutdown(listener_, SHUT_RDWR);
    thread_.join();
    close(listener_);
  }

  Outcome download(const Scratch& scratch, Command words) const {
    words.insert(words.begin(),
                 {"env", "no_proxy=*", fmt::format("PATH={}:{}", scratch.folder().string(), std::getenv("PATH")),
                  program("datasets/download"), "--mirror", url_, "--output", scratch.path("a folder")});
    return run(words);
  }

  // "PATH from BYTE" for each.
  std::vector<std::string> requests() {
    const std::lock_guard lock(mutex_);
    return requests_;
  }

 private:
  void serve(int client) {
    std::string request;
    for (char c = 0; !request.ends_with("\r\n\r\n") && read(client, &c, 1) == 1;) request += c;
    const std::string path = request.substr(4, request.find(' ', 4) - 4);
    const std::size_t range = request.find("bytes=");
    const std::size_t from = range == std::string::npos ? 0 : std::stoul(request.substr(range + 6));
    const std::lock_guard lock(mutex_);
    requests_.push_back(fmt::format("{} from {}", path, from));
    const std::string response = respond_(path, from);
    send(client, response.data(), response.size(), MSG_NOSIGNAL);
  }

  Respond respond_;
  int listener_;
  std::string url_;
  std::mutex mutex_;
  std::vector<std::string> requests_;
  std::thread thread_;
};

// "1 2\n", gzipped.
constexpr std::string_view kFile("\x1f\x8b\x08\0\0\0\0\0\0\x03\x33\x54\x30\xe2\x02\0\x57\xbb\x3b\x5c\x04\0\0\0", 24);

std::string reply(int status, std::string_view body = "", std::string_view headers = "") {
  return fmt::format("HTTP/1.1 {} X\r\nContent-Length: {}\r\n{}\r\n{}", status, body.size(), headers, body);
}

std::string reply_from(std::size_t from) {
  if (from == 0) return reply(200, kFile);
  if (from >= kFile.size()) return reply(416);
  return reply(206, kFile.substr(from), fmt::format("Content-Range: bytes {}-23/24\r\n", from));
}

TEST(Download, FetchesEachHourOnceAndReportsGaps) {
  const Scratch scratch;
  Server server([](const std::string& path, std::size_t) {
    return path == "/2016-03-01-0.json.gz" ? reply(404) : reply_from(0);
  });
  const Outcome outcome = server.download(scratch, {"hours", "2016-02-29-23", "2016-03-01-01"});
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_EQ(outcome.out,
            fmt::format("{0}/2016-02-29-23.json.gz\n{0}/2016-03-01-1.json.gz\n", scratch.path("a folder")));
  EXPECT_THAT(outcome.err, HasSubstr("lacks 1 of the 3 files: 2016-03-01-0.json.gz"));
  EXPECT_EQ(read_file(scratch.path("a folder/2016-03-01-1.json.gz")), kFile);

  EXPECT_EQ(server.download(scratch, {"hours", "2016-02-29"}).status, 0);
  EXPECT_EQ(server.requests().size(), 3 + 23);
  EXPECT_EQ(server.download(scratch, {"hours", "2016-03-01-0"}).status, 1);
}

TEST(Download, GoesOnFromWhereItWasCut) {
  const Scratch scratch;
  Server server([](const std::string&, std::size_t from) {
    const std::string whole = reply_from(from);
    return whole.substr(0, whole.find("\r\n\r\n") + 4 + 10);
  });
  const std::string file = scratch.path("a folder/wiki-Vote.txt.gz");
  EXPECT_EQ(server.download(scratch, {"graph", "wiki-vote", "--retries=0"}).status, 1);
  EXPECT_FALSE(std::filesystem::exists(file));
  EXPECT_EQ(server.download(scratch, {"graph", "wiki-vote"}).status, 0);
  EXPECT_EQ(read_file(file), kFile);
  EXPECT_THAT(server.requests(),
              ElementsAre("/wiki-Vote.txt.gz from 0", "/wiki-Vote.txt.gz from 10", "/wiki-Vote.txt.gz from 20"));
}

TEST(Download, RecoversFromAnyPartialFile) {
  for (const bool resumes : {true, false}) {
    const Server server([&](const std::string&, std::size_t from) { return reply_from(resumes ? from : 0); });
    for (const std::string& part : {std::string("stale"), std::string(kFile), std::string(30, 'x')}) {
      const Scratch scratch;
      std::filesystem::create_directory(scratch.path("a folder"));
      scratch.write("a folder/wiki-Vote.txt.gz.part", part);
      EXPECT_EQ(server.download(scratch, {"graph", "wiki-vote"}).status, 0);
      EXPECT_EQ(read_file(scratch.path("a folder/wiki-Vote.txt.gz")), kFile);
    }
  }
}

TEST(Download, KeepsWhatIsWholeOfAnHourThatTheServerCutsAndAsksAgainLater) {
  const Scratch scratch;
  std::atomic<std::size_t> size = 18;
  const std::string_view start = kFile.substr(0, size);
  Server server([&](const std::string& path, std::size_t) {
    return reply(200, path == "/2016-03-01-0.json.gz" ? kFile.substr(0, size) : kFile);
  });
  const Command words{"hours", "2016-03-01-0", "2016-03-01-1"};
  const Outcome outcome = server.download(scratch, words);
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_THAT(outcome.err, HasSubstr("only the start of 1 of the 2 hours"));
  EXPECT_EQ(outcome.out,
            fmt::format("{0}/2016-03-01-0.cut.json.gz\n{0}/2016-03-01-1.json.gz\n", scratch.path("a folder")));
  EXPECT_EQ(read_file(scratch.path("a folder/2016-03-01-0.cut.json.gz")), start);
  EXPECT_EQ(server.requests().size(), 3);

  size = 17;
  EXPECT_EQ(server.download(scratch, {"hours", "2016-03-01-0", "--retries", "0"}).status, 0);
  EXPECT_EQ(read_file(scratch.path("a folder/2016-03-01-0.cut.json.gz")), start);

  size = kFile.size();
  EXPECT_EQ(server.download(scratch, words).status, 0);
  EXPECT_EQ(read_file(scratch.path("a folder/2016-03-01-0.json.gz")), kFile);
  EXPECT_FALSE(std::filesystem::exists(scratch.path("a folder/2016-03-01-0.cut.json.gz")));
}

TEST(Download, GoesOnPastBadHoursButNotPastThreeFailuresOfTheServerInARow) {
  const Scratch scratch;
  Server server([next = 0](const std::string&, std::size_t) mutable {
    const std::string useless = reply(200, kFile.substr(0, 11));
    const std::string page = reply(200, "<html>Please sign in");
    return std::array{useless, reply(200), useless, reply(500), reply_from(0), page, reply(500), page}.at(next++);
  });
  const Outcome outcome = server.download(scratch, {"hours", "2016-03-01", "--retries", "0"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.out, scratch.path("a folder/2016-03-01-4.json.gz") + '\n');
  EXPECT_EQ(server.requests().size(), 8);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.path("a folder")), {}), 1);
}

// A `sleep` of the test's own notes each pause, and takes no time.
TEST(Download, PausesAsLongAsTheServerAsks) {
  const Scratch scratch;
  const std::string sleep = scratch.write("sleep", "#!/bin/sh\necho $1 >>\"$0.log\"\n");
  std::filesystem::permissions(sleep, std::filesystem::perms::owner_all);
  Server server([next = 0](const std::string&, std::size_t) mutable {
    return std::array{reply(429, "", "Retry-After: 70\r\n"), reply_from(0),
                      reply(503, "", "retry-after: Fri, 31 Dec 2100 23:59:59 GMT\r\n")}
        .at(next++);
  });
  const Outcome outcome = server.download(scratch, {"hours", "2016-03-01"});
  EXPECT_EQ(read_file(sleep + ".log"), "70\n");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("the server asks for a pause of"));
  EXPECT_EQ(server.requests().size(), 3);
}

TEST(Download, KeepsNoErrorPageAndRefusesWrongCommandLines) {
  const Scratch scratch;
  Server server([](const std::string&, std::size_t) { return reply(200, "<html>Please sign in"); });
  const Outcome outcome = server.download(scratch, {"graph", "orkut", "--retries", "0"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("not a whole gzip file"));
  EXPECT_TRUE(std::filesystem::is_empty(scratch.path("a folder")));
  for (const Command& words : std::initializer_list<Command>{{},
                                                             {"graph", "unknown"},
                                                             {"hours", "2015-02-30"},
                                                             {"hours", "2015-01-01-24"},
                                                             {"hours", "2015-02", "2015-01"},
                                                             {"hours", "2015-01", "--retries", "-1"}}) {
    EXPECT_EQ(server.download(scratch, words).status, 2);
  }
  EXPECT_EQ(server.requests().size(), 1);
}

}  // namespace
}  // namespace alhena::test
