#include "alhena/compat/mail.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>

#include "alhena/compat/parts.hpp"
#include "alhena/core/graph/routing.hpp"
#include "core/detail/failure.hpp"

namespace alhena::detail::gemini {
namespace {

constexpr std::size_t kPageBytes = std::size_t{2} << 20;

// Drops the contents if it has to grow.
char* with_room(HostArray<char>& buffer, std::size_t bytes) {
  if (buffer.size() < bytes) {
    buffer = {};
    buffer = HostArray<char>(bytes + bytes / 8);
  }
  return buffer.data();
}

// Where each run would start if they lay end to end, and then the size.
std::vector<std::size_t> starts_of(std::span<const Run> runs) {
  std::vector<std::size_t> starts{0};
  for (const Run run : runs) starts.push_back(starts.back() + run.bytes());
  return starts;
}

void pack(std::span<const Run> runs, std::span<const std::size_t> starts, char* to) {
  const std::size_t tasks = std::min(runs.size(), 8 * thread_count());
  parallel_tasks(tasks, [&](std::size_t task) {
    const IdRange share = even_share(runs.size(), task, tasks);
    for (std::size_t i = share.begin; i < share.end; ++i) std::copy(runs[i].begin, runs[i].end, to + starts[i]);
  });
}

// Appends `run` in pieces of at most `bytes`.
void slice(Run run, std::size_t bytes, std::vector<Run>& pieces) {
  for (; run.begin != run.end; run.begin = pieces.back().end) {
    pieces.push_back({run.begin, run.begin + std::min(bytes, run.bytes())});
  }
}

std::vector<Run> joined(const std::vector<std::vector<Run>>& parts) {
  std::vector<Run> all;
  for (const std::vector<Run>& part : parts) all.insert(all.end(), part.begin(), part.end());
  return all;
}

}  // namespace

// Lets this thread emit for the length of one task.
class Mail::Writer {
 public:
  static thread_local Writer* current;

  Writer(Mail& mail, std::vector<Run>& runs)
      : mail_(mail), outbox_(mail.outboxes_[thread_number()]), runs_(runs), begin_(outbox_.rest.next) {
    this_cursor() = {outbox_.rest.next, outbox_.rest.end, mail.type_.code};
    current = this;
  }
  Writer(const Writer&) = delete;
  Writer& operator=(const Writer&) = delete;
  ~Writer() {
    outbox_.rest = std::exchange(this_cursor(), {});
    current = nullptr;
  }

  const MessageType& type() const { return mail_.type_; }

  // Hands over what has been written, while it is still in the cache.
  void flush() { mail_.cut({std::exchange(begin_, this_cursor().next), this_cursor().next}, runs_); }

  char* next_unit() {
    const std::size_t unit = mail_.unit_bytes();
    Cursor& cursor = this_cursor();
    if (cursor.next == cursor.end) {
      flush();
      if (outbox_.pages_used == outbox_.pages.size()) outbox_.pages.emplace_back(kPageBytes);
      HostArray<char>& page = outbox_.pages[outbox_.pages_used++];
      begin_ = cursor.next = with_room(page, unit);
      cursor.end = cursor.next + page.size() / unit * unit;
    }
    return std::exchange(cursor.next, cursor.next + unit);
  }

 private:
  Mail& mail_;
  Outbox& outbox_;
  std::vector<Run>& runs_;
  const char* begin_;
};

thread_local Mail::Writer* Mail::Writer::current = nullptr;

void Mail::emit(std::uint32_t vertex, const MessageType& type, const void* message, long double number) {
  if (Writer::current == nullptr) fail("emit was called outside a signal of process_edges");
  const MessageType& wanted = Writer::current->type();
  const bool converts = type.code != wanted.code && type.convert != nullptr && wanted.convert != nullptr;
  if (!converts && type.bytes != wanted.bytes) {
    fail(fmt::format("emit was given a message of {} bytes, in a step whose messages have {}", type.bytes,
                     wanted.bytes));
  }
  char* const unit = Writer::current->next_unit();
  std::memcpy(unit, &vertex, sizeof vertex);
  if (converts) return wanted.convert(number, unit + sizeof vertex);
  std::memcpy(unit + sizeof vertex, message, type.bytes);
}

void emit_slowly(std::uint32_t vertex, const MessageType& type, const void* message, long double number) {
  Mail::emit(vertex, type, message, number);
}

// Signals mostly emit for their own vertex, and go through the vertices a block at a time, so runs are long.
void Mail::cut(Run messages, std::vector<Run>& runs) const {
  const std::size_t unit = unit_bytes();
  const IdRange all{0, blocks_.partition.vertices()};
  for (const char* next = messages.begin; next != messages.end;) {
    const char* const first = next;
    if (!all.contains(vertex_in(first))) {
      fail(fmt::format("emit was given vertex {}, but the vertex count is {}", vertex_in(first), all.end));
    }
    const IdRange together = by_block_ ? blocks_.around(vertex_in(first)) : all;
    while (next != messages.end && together.contains(vertex_in(next))) next += unit;
    runs.push_back({first, next});
  }
}

std::vector<Run> Mail::collect(std::size_t tasks, const std::function<void(std::size_t)>& signal) {
  outboxes_.resize(thread_count());
  for (Outbox& outbox : outboxes_) {
    outbox.pages_used = 0;
    outbox.rest = {};
  }
  std::vector<std::vector<Run>> runs(tasks);
  parallel_tasks(tasks, [&](std::size_t task) {
    Writer writer(*this, runs[task]);
    signal(task);
    writer.flush();
  });
  return joined(runs);
}

void Mail::send_to_all(const MessageType& type, std::size_t tasks, const std::function<void(std::size_t)>& signal) {
  type_ = type;
  by_block_ = false;
  std::vector<Run> runs = collect(tasks, signal);
  const std::vector<std::size_t> starts = starts_of(runs);
  std::vector<std::size_t> offsets{0};
  for (const std::size_t bytes : communicator_.all_gather(starts.back())) offsets.push_back(offsets.back() + bytes);
  if (communicator_.size() > 1) {
    char* const all = with_room(received_, offsets.back());
    pack(runs, starts, all + offsets[communicator_.rank()]);
    share_parts(communicator_, all, offsets);
    runs = {{all, all + offsets.back()}};
  }
  const std::size_t task_messages = divide_up(offsets.back() / unit_bytes(), kTasksPerThread * thread_count());
  std::vector<Run> pieces;
  for (const Run run : runs) slice(run, task_messages * unit_bytes(), pieces);
  arrived_ = {HostArray<Run>(pieces), std::vector<std::size_t>(pieces.size() + 1)};
  std::iota(arrived_.offsets.begin(), arrived_.offsets.end(), 0);
}

void Mail::send_to_owners(const MessageType& type, std::size_t tasks, const std::function<void(std::size_t)>& signal) {
  type_ = type;
  by_block_ = true;
  std::vector<Run> runs = collect(tasks, signal);
  if (communicator_.size() > 1) runs = exchange(runs);
  const IdRange owned = blocks_.partition.range(communicator_.rank());
  const std::size_t first = blocks_.number(owned.begin);
  arrived_ = group(
      runs.size(), blocks_.number(owned.end) - first + 1, [&](std::size_t i) { return runs[i]; },
      [&](std::size_t i) { return blocks_.number(vertex_in(runs[i].begin)) - first; });
}

// The runs for this rank: its own, which stay where they are, and then the others' in rank order.
std::vector<Run> Mail::exchange(const std::vector<Run>& runs) {
  const int ranks = communicator_.size();
  const auto bucket_of = [&](std::size_t i) {
    const int owner = blocks_.partition.owner(vertex_in(runs[i].begin));
    return owner == communicator_.rank() ? ranks : owner;
  };
  const Parcels<Run> by_owner = group(
      runs.size(), ranks + 1, [&](std::size_t i) { return runs[i]; }, bucket_of);
  const auto leaving = std::span(by_owner.items).first(by_owner.offsets[ranks]);
  const std::vector<std::size_t> starts = starts_of(leaving);
  pack(leaving, starts, with_room(sent_, starts.back()));

  std::vector<std::size_t> offsets(ranks + 1);
  for (int rank = 0; rank <= ranks; ++rank) offsets[rank] = starts[by_owner.offsets[rank]];
  const std::vector<std::size_t> arrivals = communicator_.exchange_offsets(offsets);
  char* const received = with_room(received_, arrivals.back());
  communicator_.start(byte_spans(std::as_const(sent_).data(), offsets), byte_spans(received, arrivals))->wait();

  std::vector<Run> pieces;
  slice({received, received + arrivals.back()}, kItemsPerTask * unit_bytes(), pieces);
  std::vector<std::vector<Run>> parts(1 + pieces.size());
  parts[0].assign(by_owner.of(ranks).begin(), by_owner.of(ranks).end());
  parallel_tasks(pieces.size(), [&](std::size_t i) { cut(pieces[i], parts[1 + i]); });
  return joined(parts);
}

}  // namespace alhena::detail::gemini
