#include "alhena/app/failure/watchdog.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <climits>
#include <csignal>
#include <cstring>
#include <deque>
#include <mutex>
#include <random>
#include <system_error>
#include <thread>
#include <vector>

#include "alhena/app/failure/sockets.hpp"
#include "alhena/core/base/error.hpp"
#include "alhena/core/base/host.hpp"
#include "alhena/core/base/stopwatch.hpp"
#include "alhena/core/io/bytes/file.hpp"

namespace alhena::app::detail {
namespace {

using namespace std::chrono_literals;
namespace core = alhena::detail;

constexpr int kChildren = 32;            // to a rank, which bounds its descriptors
constexpr std::size_t kMaxCallers = 64;  // connections that have yet to show who they are
constexpr int kMillisecondsBetweenLooks = 500;

// A rank's last word is one of these, or the number of the signal that ends it.
using Word = unsigned char;
constexpr Word kNothing = 0;
constexpr Word kFailed = 254;
constexpr Word kFinished = 255;

using Host = std::array<char, HOST_NAME_MAX + 1>;
using Secret = std::array<std::uint32_t, 4>;

// Ranks learn these through MPI. A connection counts only once each end has sent its own rank's secret.
struct Address {
  Secret secret;
  std::uint16_t port;
};

Secret new_secret() {
  std::random_device random;
  return {random(), random(), random(), random()};
}

template <class T>
void send_now(int socket, const T& value) {
  send(socket, &value, sizeof value, MSG_NOSIGNAL | MSG_DONTWAIT);
}

void wake_for(int socket, int bytes) { setsockopt(socket, SOL_SOCKET, SO_RCVLOWAT, &bytes, sizeof bytes); }

}  // namespace

class Watchdog::Watch {
 public:
  Watch(const Communicator& communicator, int patience, Actions actions)
      : rank_(communicator.rank()), patience_(patience), actions_(std::move(actions)) {
    Host host{};
    core::host_name().copy(host.data(), HOST_NAME_MAX);
    hosts_ = communicator.all_gather(host);
    if (rank_ > 0) links_.emplace_back().rank = (rank_ - 1) / kChildren;
    bool all_are_here = true;
    for (int child = rank_ * kChildren + 1; child < communicator.size() && child <= (rank_ + 1) * kChildren; ++child) {
      links_.emplace_back().rank = child;
      all_are_here &= hosts_[child] == host;
    }
    if (first_absent_child() != nullptr) listener_ = listen_on_any_port(all_are_here);
    addresses_ = communicator.all_gather(Address{new_secret(), listener_.port});
  }

  void run() {
    if (rank_ > 0) call_parent();
    is_unreached_ = rank_ > 0 && !links_.front().is_watched;
    has_called_ = true;
    has_called_.notify_all();
    const core::Stopwatch clock;
    for (bool is_open = true; last_word_ != kFinished;) {
      const Link* const absent = first_absent_child();
      if (is_open && (absent == nullptr || clock.seconds() > patience_)) {
        is_open = false;
        stop_listening(absent);
      }
      std::vector<pollfd> sockets{{listener_.socket, POLLIN, 0}};
      for (const Link& link : links_) sockets.push_back({link.is_watched ? link.socket.load() : -1, POLLIN, 0});
      for (const int caller : callers_) sockets.push_back({caller, POLLIN, 0});
      if (poll(sockets.data(), sockets.size(), kMillisecondsBetweenLooks) < 0) continue;
      if (actions_.has_mpi_answered()) mpi_silence_ = {};
      if (!hear(std::span(sockets).subspan(1, links_.size()))) return;
      for (const pollfd& caller : std::span(sockets).subspan(1 + links_.size())) {
        if (caller.revents != 0) identify(caller.fd);
      }
      if (sockets[0].revents != 0) accept_caller();
    }
  }

  void tell(Word word) const noexcept {
    for (const Link& link : links_) {
      if (link.socket >= 0) send_now(link.socket, word);
    }
  }

  // Those who connect later hear it too.
  void say_last(Word word) {
    const std::lock_guard lock(joining_);
    last_word_ = word;
    tell(word);
  }

  std::string unreached_rank() const {
    has_called_.wait(false);
    return is_unreached_ ? name_of(links_.front()) : "";
  }

  bool all_know_of_failure() const { return all_know_; }

 private:
  struct Link {
    int rank = 0;
    std::atomic<int> socket = -1;
    bool is_watched = false;
    bool is_excused = false;  // it has been silent while MPI answered, and the user knows
  };

  std::string name_of(const Link& link) const {
    return fmt::format("rank {} on {}", link.rank, hosts_[link.rank].data());
  }

  const Link* first_absent_child() const {
    const auto absent =
        std::ranges::find_if(links_, [&](const Link& link) { return link.rank > rank_ && link.socket < 0; });
    return absent == links_.end() ? nullptr : &*absent;
  }

  // The other end starts watching when it gets the secret, so from then on it must get the last word too.
  void join(Link& link, int socket) {
    const std::lock_guard lock(joining_);
    if (last_word_ == kFinished) return;
    send_now(socket, addresses_[rank_].secret);
    link.socket = socket;
    if (last_word_ == kFailed) send_now(socket, kFailed);
  }

  void call_parent() {
    Link& link = links_.front();
    const Address& parent = addresses_[link.rank];
    const char* const host = hosts_[link.rank] == hosts_[rank_] ? nullptr : hosts_[link.rank].data();
    const int socket = parent.port == 0 ? -1 : connect_probed(host, parent.port, patience_);
    if (socket < 0) return;
    join(link, socket);
    Secret reply{};
    link.is_watched = recv(socket, &reply, sizeof reply, MSG_WAITALL) == sizeof reply && reply == parent.secret;
    outlast_silence(socket, patience_);
  }

  void accept_caller() {
    const int caller = accept_probed(listener_.socket, patience_);
    if (caller < 0) return std::this_thread::sleep_for(10ms);
    wake_for(caller, sizeof(Secret));
    callers_.push_back(caller);
    if (callers_.size() <= kMaxCallers) return;
    close(callers_.front());
    callers_.pop_front();
  }

  void identify(int caller) {
    std::erase(callers_, caller);
    Secret secret{};
    const bool is_whole = recv(caller, &secret, sizeof secret, MSG_DONTWAIT) == sizeof secret;
    for (Link& link : links_) {
      if (!is_whole || link.rank < rank_ || link.socket >= 0 || secret != addresses_[link.rank].secret) continue;
      wake_for(caller, sizeof(Word));
      outlast_silence(caller, patience_);
      join(link, caller);
      link.is_watched = true;
      return;
    }
    close(caller);
  }

  void stop_listening(const Link* absent) {
    if (listener_.socket >= 0) close(std::exchange(listener_.socket, -1));
    for (const int caller : std::exchange(callers_, {})) close(caller);
    if (absent == nullptr) return;
    actions_.say("warning",
                 fmt::format("{} has not reached rank {} over TCP, so if it dies the job may hang. Let the hosts "
                             "resolve each other's names, and open the firewall between them",
                             name_of(*absent), rank_));
  }

  // Only an exchange of the last second earns the warning, as an older one may have come before the cut.
  bool is_cut_off(Link& link) {
    if (!link.is_watched || !is_silent(link.socket, patience_)) return false;
    const double mpi_silence = mpi_silence_.seconds();
    if (mpi_silence < 1 && link.rank > rank_ && !std::exchange(link.is_excused, true)) {
      actions_.say("warning",
                   fmt::format("{} does not answer rank {} over TCP, but MPI still works, so the job goes on",
                               name_of(link), rank_));
    }
    return mpi_silence >= patience_;
  }

  // Returns false if the job is over. A failure that has been explained comes before the deaths that follow from it.
  bool hear(std::span<const pollfd> sockets) {
    std::string loss;
    bool is_signal = false;
    bool is_spokesman = false;
    for (std::size_t i = 0; i < links_.size(); ++i) {
      Link& link = links_[i];
      const bool has_news = sockets[i].revents != 0;
      if (!has_news && !is_cut_off(link)) continue;
      Word word = kNothing;
      int error = ETIMEDOUT;
      if (has_news) error = recv(link.socket, &word, sizeof word, MSG_DONTWAIT) < 0 ? errno : 0;
      if (error == EAGAIN) continue;
      link.is_watched = false;
      if (word == kFailed) return end("", &link);
      if (word == kFinished || !loss.empty()) continue;
      loss = describe_loss(link, word, error);
      is_signal = word != kNothing;
      is_spokesman = link.rank > rank_ || rank_ == link.rank * kChildren + 1;  // of a lost parent's children, one
    }
    if (loss.empty()) return true;
    // A signal has likely been sent to every rank, so the job is given time to end by it.
    if (is_signal) {
      if (is_spokesman && last_word_ == kNothing) actions_.say("error", loss);
      return end("", nullptr);
    }
    // A rank that exits with words unread resets its connections, and its own last word may then be lost.
    if (actions_.is_work_done()) std::this_thread::sleep_for(10s);
    if (!is_spokesman) std::this_thread::sleep_for(2s);
    return end(loss, nullptr);
  }

  std::string describe_loss(const Link& link, Word word, int error) const {
    if (word != kNothing) return fmt::format("{} was ended by signal {} ({})", name_of(link), word, strsignal(word));
    if (error == 0 || error == ECONNRESET) {
      return name_of(link) + " has died: it crashed or was killed, perhaps for lack of memory. See that node's log";
    }
    // torque/supervise knows this message.
    return fmt::format(
        "{} has not answered rank {} on {} for {} s: the link is cut or the node is down. Check them, "
        "or raise ALHENA_LINK_TIMEOUT",
        name_of(link), rank_, hosts_[rank_].data(), patience_);
  }

  // The rank that brought the news is answered last, as it then has the launcher kill everyone.
  bool end(const std::string& reason, const Link* bringer) {
    if (last_word_ == kFinished) return false;
    core::remove_unfinished_files();
    for (const Link& link : links_) {
      if (&link != bringer && link.socket >= 0) send_now(link.socket, kFailed);
    }
    if (bringer != nullptr) send_now(bringer->socket, kFailed);
    all_know_ = true;
    actions_.end(reason);
    return false;
  }

  int rank_;
  int patience_;
  Actions actions_;
  HostArray<Host> hosts_;
  HostArray<Address> addresses_;
  std::deque<Link> links_;  // the parent, if any, and then the children
  core::Stopwatch mpi_silence_;
  Listener listener_;
  std::deque<int> callers_;
  std::mutex joining_;
  std::atomic<bool> has_called_ = false;
  bool is_unreached_ = false;  // the parent, once called
  std::atomic<Word> last_word_ = kNothing;
  std::atomic<bool> all_know_ = false;
};

Watchdog::Watchdog(const Communicator& communicator, int patience, Actions actions)
    : watch_(std::make_shared<Watch>(communicator, patience, std::move(actions))) {
  try {
    std::thread([watch = watch_] {
      sigset_t signals;
      sigfillset(&signals);
      pthread_sigmask(SIG_BLOCK, &signals, nullptr);
      watch->run();
    }).detach();
  } catch (const std::system_error&) {
    throw Error("out of memory or processes: a thread could not start. Raise the job's limits");
  }
}

Watchdog::~Watchdog() { watch_->say_last(kFinished); }

std::string Watchdog::unreached_rank() const { return watch_->unreached_rank(); }

void Watchdog::announce_failure() const {
  watch_->say_last(kFailed);
  const core::Stopwatch waited;
  while (!watch_->all_know_of_failure() && waited.seconds() < 2) std::this_thread::sleep_for(1ms);
}

void Watchdog::announce_signal(int number) const noexcept { watch_->tell(static_cast<Word>(number)); }

}  // namespace alhena::app::detail
