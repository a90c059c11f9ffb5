#include "tests/gpu/strict_nccl.hpp"

#include <fmt/format.h>
#include <mpi.h>

#include <algorithm>
#include <cstdlib>
#include <deque>
#include <emulator.hpp>
#include <exception>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "alhena/gpu/nccl_library.hpp"

using Nccl = alhena::detail::NcclLibrary;
using alhena::test::NcclFault;
using alhena::test::strict_nccl;

namespace {

constexpr Nccl::Result kInvalidUsage = 5;
constexpr Nccl::Result kRemoteError = 6;
constexpr int kPollsInProgress = 2;

struct Message {
  bool is_send;
  int peer;
  char* memory;
  std::size_t bytes;
};

struct Connection {
  bool is_open = true;
  bool is_finalized = false;
  bool is_stuck = false;
  int unfinished_groups = 0;
  int polls_left = kPollsInProgress;  // until the last call is done
  Nccl::Result error = Nccl::kSuccess;
};

struct Group {
  Connection* connection = nullptr;
  cudaStream_t stream = nullptr;
  std::vector<Message> messages;
  std::uint64_t launches_before = 0;
};

struct Library {
  Library() {
    const char* const fault = std::getenv("ALHENA_TEST_NCCL_FAULT");
    if (fault != nullptr) controls.fault = std::string(fault) == "hang" ? NcclFault::hang : NcclFault::error;
  }
  Library(const Library&) = delete;
  Library& operator=(const Library&) = delete;
  ~Library() {
    fmt::print(stderr, "strict NCCL received {} bytes, with {} refusals and {} healthy aborts\n",
               controls.bytes_received, controls.refusals, controls.healthy_aborts);
  }

  alhena::test::StrictNccl controls;
  MPI_Comm ranks = MPI_COMM_NULL;
  int size = 0;
  std::deque<Connection> connections;  // kept, so that a use after the end can be refused
  bool in_group = false;
  Group posted;
  std::deque<Group> ended;  // not yet on their streams
  std::string refusal;
} library;

Connection& connection_of(Nccl::Comm comm) { return *reinterpret_cast<Connection*>(comm); }

Nccl::Result refuse(std::string reason) {
  ++strict_nccl().refusals;
  library.refusal = std::move(reason);
  return kInvalidUsage;
}

// Every rank's digest of `texts`, one for each peer, as they were meant for this rank.
std::vector<std::uint64_t> swap_digests(const std::vector<std::string>& texts) {
  std::vector<std::uint64_t> mine(texts.size());
  std::vector<std::uint64_t> theirs(texts.size());
  std::ranges::transform(texts, mine.begin(), std::hash<std::string>{});
  MPI_Alltoall(mine.data(), 1, MPI_UINT64_T, theirs.data(), 1, MPI_UINT64_T, library.ranks);
  return theirs;
}

// Each pair of ranks must have posted the same sizes in the same order.
bool is_matched(const Group& group) {
  std::vector<std::string> sends(library.size);
  std::vector<std::string> receives(library.size);
  for (const Message& message : group.messages)
    (message.is_send ? sends : receives)[message.peer] += fmt::format("{},", message.bytes);
  int matched = std::ranges::equal(swap_digests(sends), receives, {}, {}, std::hash<std::string>{}) ? 1 : 0;
  MPI_Allreduce(MPI_IN_PLACE, &matched, 1, MPI_INT, MPI_MIN, library.ranks);
  return matched == 1;
}

// Keeps a stream busy until its communicator is aborted.
void stall(void* stalled) {
  auto* const group = static_cast<Group*>(stalled);
  if (!group->connection->is_open) return delete group;
  if (strict_nccl().fault == NcclFault::error) group->connection->error = kRemoteError;
  cudaLaunchHostFunc(group->stream, stall, group);
}

// Runs on the stream, and so reads and writes device memory as late as NCCL might.
void transfer(void* ready) {
  const std::unique_ptr<Group> group(static_cast<Group*>(ready));
  --group->connection->unfinished_groups;
  ++strict_nccl().groups;
  if (alhena::emulator::counters().launches > group->launches_before) ++strict_nccl().overlapped_groups;
  const alhena::emulator::DeviceAccess access;
  std::deque<std::vector<char>> copies;
  std::vector<MPI_Request> requests;
  for (const auto& [is_send, peer, memory, bytes] : group->messages) {
    char* const copy = copies.emplace_back(memory, memory + bytes).data();
    const int count = static_cast<int>(bytes);
    if (is_send) MPI_Isend(copy, count, MPI_BYTE, peer, 0, library.ranks, &requests.emplace_back());
    if (!is_send) MPI_Irecv(copy, count, MPI_BYTE, peer, 0, library.ranks, &requests.emplace_back());
  }
  MPI_Waitall(static_cast<int>(requests.size()), requests.data(), MPI_STATUSES_IGNORE);
  for (std::size_t i = 0; i < copies.size(); ++i) {
    if (group->messages[i].is_send) continue;
    std::ranges::copy(copies[i], group->messages[i].memory);
    strict_nccl().bytes_received += copies[i].size();
  }
}

Nccl::Result post(Message message, int type, Nccl::Comm comm, cudaStream_t stream) {
  Connection& connection = connection_of(comm);
  if (!library.in_group) return refuse("a message outside a group, which may deadlock");
  if (!connection.is_open) return refuse("the communicator was aborted or destroyed");
  if (connection.is_finalized) return refuse("the communicator was finalized");
  if (connection.polls_left > 0) return refuse("the last call is still in progress");
  if (type != Nccl::kByteType || message.peer < 0 || message.peer >= library.size) return refuse("a bad argument");
  library.posted.connection = &connection;
  library.posted.stream = stream;
  library.posted.messages.push_back(message);
  return Nccl::kSuccess;
}

}  // namespace

alhena::test::StrictNccl& alhena::test::strict_nccl() { return library.controls; }

extern "C" {

Nccl::Result ncclGetVersion(int* version) {
  *version = 21400;
  return Nccl::kSuccess;
}

Nccl::Result ncclGetUniqueId(Nccl::UniqueId* id) {
  static char drawn = 0;
  id->bytes.fill(++drawn);
  return Nccl::kSuccess;
}

Nccl::Result ncclCommInitRankConfig(Nccl::Comm* comm, int ranks, Nccl::UniqueId id, int rank, Nccl::Config* config) {
  if (library.ranks == MPI_COMM_NULL) MPI_Comm_dup(MPI_COMM_WORLD, &library.ranks);
  MPI_Comm_size(library.ranks, &library.size);
  int device = 0;
  cudaDeviceProp properties{};
  cudaGetDevice(&device);
  cudaGetDeviceProperties(&properties, device);
  const char* const host = std::getenv("NCCL_HOSTID");
  const auto distinct = [](const std::string& mine) {
    const std::vector<std::uint64_t> all = swap_digests(std::vector(library.size, mine));
    return std::ssize(std::set(all.begin(), all.end()));
  };
  const std::string card(properties.uuid.bytes, sizeof properties.uuid.bytes);
  if (distinct(card + (host != nullptr ? host : "")) < library.size) return refuse("two ranks on one GPU");
  if (distinct({id.bytes.begin(), id.bytes.end()}) > 1) return refuse("the ranks have different ids");
  if (distinct(std::to_string(rank)) != ranks) return refuse("the ranks are not numbered once each");
  if (config->blocking != 0) return refuse("a blocking communicator cannot be aborted safely");
  *comm = reinterpret_cast<Nccl::Comm>(&library.connections.emplace_back());
  ++strict_nccl().open_communicators;
  return Nccl::kInProgress;
}

Nccl::Result ncclCommGetAsyncError(Nccl::Comm comm, Nccl::Result* state) {
  Connection& connection = connection_of(comm);
  if (!connection.is_open) return refuse("the communicator was aborted or destroyed");
  if (connection.polls_left > 0 && --connection.polls_left == 0 && !library.ended.empty()) {
    auto* const group = new Group(std::move(library.ended.front()));
    library.ended.pop_front();
    group->launches_before = alhena::emulator::counters().launches;
    cudaLaunchHostFunc(group->stream, strict_nccl().fault == NcclFault::none ? transfer : stall, group);
  }
  *state = connection.polls_left > 0 || connection.is_stuck ? Nccl::kInProgress : connection.error;
  return Nccl::kSuccess;
}

Nccl::Result ncclCommFinalize(Nccl::Comm comm) {
  Connection& connection = connection_of(comm);
  if (!connection.is_open) return refuse("the communicator was aborted or destroyed");
  if (connection.polls_left > 0) return refuse("the last call is still in progress");
  if (connection.unfinished_groups > 0) return refuse("a group is still on its stream");
  if (std::exchange(connection.is_finalized, true)) return refuse("the communicator was finalized");
  connection.polls_left = kPollsInProgress;
  connection.is_stuck = strict_nccl().fault == NcclFault::hang;
  if (strict_nccl().fault == NcclFault::error) connection.error = kRemoteError;
  return Nccl::kInProgress;
}

Nccl::Result ncclCommDestroy(Nccl::Comm comm) {
  Connection& connection = connection_of(comm);
  if (!connection.is_open) return refuse("the communicator was aborted or destroyed");
  if (!connection.is_finalized || connection.polls_left > 0 || connection.is_stuck ||
      connection.error != Nccl::kSuccess)
    return refuse("a communicator that is not quiet may block for ever when destroyed");
  connection.is_open = false;
  --strict_nccl().open_communicators;
  return Nccl::kSuccess;
}

Nccl::Result ncclCommAbort(Nccl::Comm comm) {
  if (!std::exchange(connection_of(comm).is_open, false)) return refuse("the communicator was aborted or destroyed");
  --strict_nccl().open_communicators;
  ++strict_nccl().aborts;
  if (strict_nccl().fault == NcclFault::none && std::uncaught_exceptions() == 0) ++strict_nccl().healthy_aborts;
  library.ended.clear();
  return Nccl::kSuccess;
}

Nccl::Result ncclGroupStart() {
  return std::exchange(library.in_group, true) ? refuse("a group within a group") : Nccl::kSuccess;
}

Nccl::Result ncclGroupEnd() {
  if (!std::exchange(library.in_group, false)) return refuse("no group was started");
  Group group = std::exchange(library.posted, {});
  if (!is_matched(group)) return refuse("the sends and receives of a group do not match");
  if (group.messages.empty()) return Nccl::kSuccess;
  group.connection->polls_left = kPollsInProgress;
  ++group.connection->unfinished_groups;
  library.ended.push_back(std::move(group));
  return Nccl::kInProgress;
}

Nccl::Result ncclSend(const void* from, std::size_t count, int type, int peer, Nccl::Comm comm, cudaStream_t stream) {
  return post({true, peer, static_cast<char*>(const_cast<void*>(from)), count}, type, comm, stream);
}

Nccl::Result ncclRecv(void* to, std::size_t count, int type, int peer, Nccl::Comm comm, cudaStream_t stream) {
  return post({false, peer, static_cast<char*>(to), count}, type, comm, stream);
}

const char* ncclGetErrorString(Nccl::Result result) {
  return result == kRemoteError ? "a remote process exited" : library.refusal.c_str();
}
}
