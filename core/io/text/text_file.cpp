#include "alhena/core/io/text/text_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <numeric>
#include <utility>

#include "alhena/core/base/error.hpp"
#include "alhena/core/base/parallel.hpp"
#include "alhena/core/io/bytes/file.hpp"
#include "alhena/core/io/numbering/text_parcels.hpp"
#include "alhena/core/io/text/content.hpp"

namespace alhena::detail {
namespace {

constexpr std::size_t kChunkBytes = 1 << 18;  // stays in a core's own cache between reading and parsing
constexpr std::size_t kRoundBytes = 1 << 23;  // of a stream, between two meetings of the ranks
constexpr std::size_t kMaxHeadBytes = 1 << 26;

// Where the first line that starts after `at` does so, else the size.
std::size_t next_line(std::string_view text, std::size_t at) {
  const char* const end = text.data() + text.size();
  const char* const found = std::find_if(text.data() + std::min(at, text.size()), end, is_line_end);
  return (found == end ? end : after_line_end(found, end)) - text.data();
}

// The length of the lines that are sure to be whole. A last CR may yet be followed by LF.
std::size_t whole_lines(std::string_view text) {
  if (text.ends_with('\r')) text.remove_suffix(1);
  return text.find_last_of("\r\n") + 1;
}

bool has_many_rows(std::string_view text) {
  constexpr int kEnough = 8;
  RowReader rows(text, kWholeLine);
  int count = 0;
  while (count < kEnough && rows.next()) count += rows.start()[0] == 'c' && is_blank(rows.start()[1]) ? 0 : 1;
  return count == kEnough;  // DIMACS comments, which start "c ", did not count
}

// Where to cut `text`, which starts with a row, into chunks of whole rows. What follows the last cut must wait for
// more.
std::vector<std::size_t> cut_rows(std::string_view text, const TextBody& body, bool is_last) {
  const bool is_endless = text.size() - whole_lines(text) > body.rules.most_bytes + 1;
  if (!is_last && !is_endless) text = text.substr(0, whole_lines(text));
  std::vector<std::size_t> cuts{0};
  if (text.find('"') == std::string_view::npos) {
    while (cuts.back() < text.size()) cuts.push_back(next_line(text, cuts.back() + kChunkBytes));
    return cuts;
  }
  std::size_t end = text.size();
  for (RowReader rows(text, body.delimiter, body.rules); rows.next();) {
    const auto start = static_cast<std::size_t>(rows.start() - text.data());
    if (rows.fault() == RowFault::open_quote && !is_last && text.size() - start <= kMaxLineBytes) end = start;
    if (rows.fault() != RowFault::none) break;
    if (start >= cuts.back() + kChunkBytes) cuts.push_back(start);
  }
  cuts.push_back(end);
  return cuts;
}

}  // namespace

std::string at_line(const std::string& path, std::uint64_t line, std::string_view problem) {
  if (line == kNoLine) return fmt::format("{}: {}", path, problem);
  return fmt::format("{}, line {}: {}", path, line + 1, problem);
}

void fail_at(const std::string& path, std::uint64_t line, std::string_view problem) {
  throw JobError(at_line(path, line, problem));
}

// One rank's chunks, as they are parsed. Lines are counted within each, and added up at the end.
class TextFile::Job {
 public:
  Job(const TextBody& body, const Parser& parser) : body_(body), parser_(parser) {}

  // Makes room for more chunks, and returns the number of the first.
  std::size_t extend(std::size_t count) {
    outcomes_.resize(outcomes_.size() + count);
    return outcomes_.size() - count;
  }

  bool is_needed(std::size_t chunk) const { return chunk < failed_; }
  bool has_failed() const { return failed_ != kNone; }

  void parse(std::size_t chunk, std::string_view text) {
    if (!is_needed(chunk)) return;
    Outcome& outcome = outcomes_[chunk];
    RowReader rows(text, body_.delimiter, body_.rules);
    try {
      outcome.chunk = parser_(rows);
      outcome.lines = rows.lines_read();
    } catch (const RowError& error) {
      outcome = {nullptr, rows.line(), error.problem, rows.fault() == RowFault::open_quote};
      // The search for the closing quote gives up past the limit, so there may yet be one.
      if (outcome.open_quote && text.size() - (rows.start() - text.data()) > kMaxLineBytes) {
        outcome.problem =
            fmt::format("the row is longer than the limit of {} bytes, or {}", kMaxLineBytes, error.problem);
      }
#pragma omp critical(alhena_row_error)
      failed_ = std::min(failed_.load(), chunk);
    }
  }

  // Whether the first error in the file is a quote that was open at the end of a chunk. Collective.
  bool stopped_in_quotes(const Communicator& communicator) const {
    const int first = first_failed_rank(communicator);
    return communicator.any(first == communicator.rank() && outcomes_[failed_].open_quote);
  }

  // Collective.
  std::vector<std::unique_ptr<Chunk>> finish(const Communicator& communicator, const std::string& path,
                                             std::uint64_t first_line) {
    if (has_failed()) outcomes_.resize(failed_ + 1);
    std::uint64_t own_lines = 0;
    for (const Outcome& outcome : outcomes_) own_lines += outcome.lines;
    const HostArray<std::uint64_t> lines = communicator.all_gather(own_lines);
    if (const int failed = first_failed_rank(communicator); failed < communicator.size()) {
      fail_at(path, std::accumulate(lines.begin(), lines.begin() + failed + 1, first_line),
              communicator.broadcast(has_failed() ? outcomes_.back().problem : "", failed));
    }
    std::uint64_t line = std::accumulate(lines.begin(), lines.begin() + communicator.rank(), first_line);
    std::vector<std::unique_ptr<Chunk>> chunks;
    for (Outcome& outcome : outcomes_) {
      outcome.chunk->first_line = std::exchange(line, line + outcome.lines);
      chunks.push_back(std::move(outcome.chunk));
    }
    return chunks;
  }

  void clear() {
    outcomes_.clear();
    failed_ = kNone;
  }

 private:
  struct Outcome {
    std::unique_ptr<Chunk> chunk;
    std::uint64_t lines = 0;  // in the chunk, or before its error
    std::string problem;
    bool open_quote = false;
  };
  static constexpr std::size_t kNone = ~std::size_t{0};

  int first_failed_rank(const Communicator& communicator) const {
    return std::ranges::min(communicator.all_gather(has_failed() ? communicator.rank() : communicator.size()));
  }

  const TextBody& body_;
  const Parser& parser_;
  std::vector<Outcome> outcomes_;
  std::atomic<std::size_t> failed_ = kNone;
};

TextFile::TextFile(Communicator communicator, std::string path)
    : communicator_(std::move(communicator)), path_(std::move(path)) {
  communicator_.agree([&] {
    if (communicator_.is_root()) read_start();
  });
  struct Findings {
    std::size_t head_bytes;
    std::optional<std::uint64_t> size;
    bool is_binary;
    bool is_all_head;
  };
  const Findings findings = communicator_.all_gather(Findings{head_bytes_, size_, is_binary_, ended_})[0];
  head_bytes_ = findings.head_bytes;
  size_ = findings.size;
  is_binary_ = findings.is_binary;
  is_all_head_ = findings.is_all_head;
  start_ = communicator_.broadcast(start_);
}

std::size_t TextFile::read_more(std::string& text, std::size_t bytes) {
  if (ended_) return 0;
  const std::size_t held = text.size();
  text.resize(held + bytes);
  const std::size_t got = stream_->read(std::span(text).subspan(held));
  text.resize(held + got);
  ended_ = got < bytes;
  if (ended_ && stream_->ending() != ByteStream::Ending::clean) {
    // One Gemini file in some millions starts with the bytes that mark a codec.
    throw Error(fmt::format("{}: {}. Copy it again{}", path_, stream_->damage(),
                            start_.empty() ? ", or give --format gemini if it is a Gemini file" : ""));
  }
  return got;
}

void TextFile::read_start() {
  stream_.emplace(path_ == "-" ? "/dev/stdin" : path_);
  std::error_code not_regular;
  const std::uint64_t stored = std::filesystem::file_size(path_, not_regular);
  if (!not_regular && path_ != "-") {
    stored_bytes_ = stored;
    if (!stream_->is_compressed()) size_ = stored;
  }
  read_more(start_, kChunkBytes);
  if (const std::string_view encoding = wide_encoding(start_); !encoding.empty()) {
    throw Error(fmt::format("{0}, line 1: the text is {1}. Save it as UTF-8, or run iconv -f {1} -t UTF-8{2}", path_,
                            encoding, encoding == "UTF-32" ? ". If it is a Gemini file, give --format gemini" : ""));
  }
  is_binary_ = looks_binary(start_);
  const auto whole = [&] { return std::string_view(start_).substr(0, ended_ ? start_.size() : whole_lines(start_)); };
  const auto is_endless = [&] { return start_.size() - whole().size() > kMaxLineBytes + 1; };
  while (!is_binary_ && !ended_ && !is_endless() && start_.size() < kMaxHeadBytes && !has_many_rows(whole())) {
    read_more(start_, start_.size());
  }
  head_bytes_ = is_binary_ || is_endless() ? start_.size() : whole().size();
}

void TextFile::read_through(const std::function<void(std::string_view)>& take) {
  take(start_);
  for (std::string text; read_more(text, kChunkBytes) > 0; text.clear()) take(text);
}

// Every rank reads its own run of bytes. A line belongs to the chunk that holds the line end before it.
void TextFile::parse_in_place(const TextBody& body, Job& job) const {
  const InputFile file(path_);
  const IdRange share = even_share(*size_ - body.offset, communicator_.rank(), communicator_.size());
  const std::size_t chunks = divide_up(share.size(), kChunkBytes);
  job.extend(chunks);
  std::vector<std::string> buffers(thread_count());
  parallel_tasks(chunks, [&](std::size_t chunk) {
    if (!job.is_needed(chunk)) return;
    const IdRange run = even_share(share.size(), chunk, chunks);
    const std::uint64_t begin = body.offset + share.begin + run.begin;
    std::string& buffer = buffers[thread_number()];
    std::string_view text;
    for (const std::size_t beyond : {std::size_t{1024}, kMaxLineBytes + 3, body.rules.most_bytes + 3}) {
      const std::size_t length = std::min(run.size() + beyond, *size_ - begin);
      if (buffer.size() < length + kSlack) buffer.resize(length + kSlack);
      file.read(begin, std::as_writable_bytes(std::span(buffer).first(length)));
      text = std::string_view(buffer.data(), length);
      text = text.substr(0, next_line(text, run.size()));
      const bool owns_no_line = begin > body.offset && next_line(text, 0) > run.size() + 1;
      if (text.size() < length || begin + length == *size_ || owns_no_line) break;
    }
    job.parse(chunk, text.substr(begin == body.offset ? 0 : next_line(text, 0)));
  });
}

// The root decodes, and deals rounds of rows to one rank after another as it moves through the stored bytes. It decodes
// the next round while this one is parsed.
void TextFile::parse_stream(const TextBody& body, Job& job) {
  std::string text = communicator_.is_root() ? start_.substr(body.offset) : "";
  std::string ahead;
  for (bool is_last = false; !is_last && !communicator_.any(job.has_failed());) {
    is_last = communicator_.any(ended_);
    std::vector<std::string_view> chunks;
    TextParcels parcels(communicator_);
    if (communicator_.is_root()) {
      const std::uint64_t ranks = communicator_.size();
      const std::uint64_t rank = stored_bytes_ == 0 ? 0 : stream_->file_offset() * ranks / (stored_bytes_ + 1);
      const std::vector<std::size_t> cuts = cut_rows(text, body, is_last);
      ahead.assign(text, cuts.back());
      text.append(kSlack, '\0');
      for (std::size_t i = 1; i < cuts.size(); ++i) {
        const std::string_view padded = std::string_view(text).substr(cuts[i - 1], cuts[i] - cuts[i - 1] + kSlack);
        if (rank == 0) chunks.push_back(padded);
        if (rank > 0) parcels.add(std::min(rank, ranks - 1), padded);
      }
    }
    const ReceivedTexts received = parcels.exchange();
    chunks.insert(chunks.end(), received.texts.begin(), received.texts.end());
    const std::size_t first = job.extend(chunks.size());
    communicator_.agree([&] {
      parallel_tasks(chunks.size() + 1, [&](std::size_t task) {
        if (task == 0 && communicator_.is_root()) read_more(ahead, kRoundBytes);
        if (task > 0) job.parse(first + task - 1, chunks[task - 1].substr(0, chunks[task - 1].size() - kSlack));
      });
    });
    std::swap(text, ahead);
  }
  // A corrupt stream yields nonsense before its checksum fails, and the checksum is the better message.
  communicator_.agree([&] {
    if (!stream_ || !stream_->is_compressed() || stored_bytes_ == 0) return;
    while (read_more(text.erase(), kRoundBytes) > 0) {
    }
  });
}

std::vector<std::unique_ptr<Chunk>> TextFile::parse(const TextBody& body, const Parser& parser,
                                                    const std::function<void()>& forget) {
  Job job(body, parser);
  if (size_) communicator_.agree([&] { parse_in_place(body, job); });
  // Only a reader that has seen all that came before can tell a line end within quotes from the end of a row.
  if (!size_ || job.stopped_in_quotes(communicator_)) {
    job.clear();
    forget();
    parse_stream(body, job);
  }
  return job.finish(communicator_, path_, body.line);
}

}  // namespace alhena::detail
