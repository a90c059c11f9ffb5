// Gemini's files are bare records, so what is wrong with one must be told from its size and from how its numbers look.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <vector>

#include "alhena/core/base/error.hpp"
#include "alhena/core/base/parallel.hpp"
#include "alhena/core/io/binary/binary_sources.hpp"
#include "alhena/core/io/bytes/file.hpp"

namespace alhena::detail {
namespace {

struct WeightedRecord {
  StoredEdge edge;
  float weight;
};

// The 32-bit words at the start and the middle of a file.
class Sample {
 public:
  explicit Sample(const InputFile& file) {
    constexpr std::size_t kPeriod = 240;  // a whole number of records of 8, 12, 16, 20 or 24 bytes
    constexpr std::size_t kPartBytes = 128 * kPeriod;
    std::string bytes = file.read_text(0, kPartBytes);
    bytes += file.read_text(std::max(kPartBytes, file.size() / 2 / kPeriod * kPeriod), kPartBytes);
    for (std::size_t at = 0; at + 4 <= bytes.size(); at += 4) words_.push_back(load<std::uint32_t>(&bytes[at]));
  }

  // Two ids and a float. The bits of any everyday float, read as an id, are above 500 million.
  bool looks_weighted() const {
    const auto is_everyday = [](std::uint32_t word) {
      const float size = std::abs(std::bit_cast<float>(word));
      return size > 1e-19F && size < 1e19F;
    };
    const auto is_id = [&](std::uint32_t word) { return !is_everyday(word); };
    const auto is_weight = [&](std::uint32_t word) { return word == 0 || word >= kLargeId; };
    return all(0, 3, is_id) && all(1, 3, is_id) && all(2, 3, is_weight) && !all(2, 3, is_id);
  }

  // Records of `period` words that start with two small 64-bit ids.
  bool looks_wide(std::size_t period) const {
    return words_.size() >= period && all(1, period, is_zero) && all(3, period, is_zero) &&
           !(all(0, period, is_zero) && all(2, period, is_zero));
  }

  // No everyday float is among the words that would be weights: they are ids.
  bool looks_unweighted() const {
    return all(2, 3, [](std::uint32_t word) { return word < kLargeId; }) && !has_zero_weights();
  }

  bool has_zero_weights() const { return all(2, 3, is_zero); }

  std::uint32_t largest() const { return words_.empty() ? 0 : std::ranges::max(words_); }

  static constexpr std::uint32_t kLargeId = 1 << 27;  // as a float, 4e-34

 private:
  static bool is_zero(std::uint32_t word) { return word == 0; }

  template <class Predicate>
  bool all(std::size_t first, std::size_t period, const Predicate& holds) const {
    for (std::size_t i = first; i < words_.size(); i += period) {
      if (!holds(words_[i])) return false;
    }
    return true;
  }

  std::vector<std::uint32_t> words_;
};

class GeminiSource final : public BasicSource {
 public:
  GeminiSource(const Communicator& communicator, const std::string& path, const ReadOptions& options)
      : file_(path), weighted_(options.format == GraphFormat::gemini_weighted) {
    amend() = {path, options.vertices, file_.size() / record_bytes()};
    check_layout(options);
    if (weighted_) {
      set_weights(amend(), EdgeData::float_weight);
      amend().weight_origin = "the file";
    }
    share_ = even_share(info().edges, communicator.rank(), communicator.size());
  }

  EdgeCount share() const override { return share_.size(); }

  EdgeBatch read(EdgeCount first, std::size_t count) override {
    if (edges_.size() < count) {
      edges_ = HostArray<StoredEdge>(count);
      weights_ = HostArray<float>(weighted_ ? count : 0);
    }
    parallel_tasks(divide_up(count, kItemsPerTask), [&](std::size_t task) {
      const std::size_t at = task * kItemsPerTask;
      read_run(share_.begin + first + at, at, std::min(kItemsPerTask, count - at));
    });
    return {std::span(edges_).first(count),
            info().data == EdgeData::none ? nullptr : reinterpret_cast<const std::byte*>(weights_.data())};
  }

  VertexTable vertex_table(IdRange ids) override { return {Labels::numbered(ids)}; }

 private:
  std::size_t record_bytes() const { return weighted_ ? sizeof(WeightedRecord) : sizeof(StoredEdge); }

  void check_layout(const ReadOptions& options) {
    const Sample sample(file_);
    const std::uint64_t size = file_.size();
    const bool fits = size % record_bytes() == 0;
    const bool named = options.format != GraphFormat::automatic;
    const auto refuse = [&](std::string_view cause, std::string_view settled_by = {}) {
      const std::string otherwise = fits && !settled_by.empty() ? fmt::format(". If not, give {}", settled_by) : "";
      throw Error(fmt::format("{} {}{}", file_.path(), cause, otherwise));
    };
    const auto is_wide = [&](std::size_t words) { return size % (4 * words) == 0 && sample.looks_wide(words); };
    const bool wide = is_wide(4) || ((is_wide(5) || is_wide(6)) && sample.largest() >= Sample::kLargeId);
    const bool too_large = options.vertices && sample.largest() >= *options.vertices;
    constexpr std::string_view kWide = "seems to have 64-bit ids. Write it with 32-bit ids, or as text";

    if (weighted_) {
      if (wide && (!fits || (!sample.looks_weighted() && !sample.has_zero_weights()))) refuse(kWide);
      if (size % sizeof(StoredEdge) == 0 && sample.looks_unweighted()) {
        refuse("seems to have no weights: where they should be, it has ids. Read it with --format gemini");
      }
    } else if (!fits || !named || too_large) {
      if (size % sizeof(WeightedRecord) == 0 && sample.looks_weighted()) {
        refuse("seems to have weights, in 12-byte records. Read it with --format gemini-weighted",
               named ? "" : "--format gemini");
      }
      if (wide && (!fits || !named)) refuse(kWide, "--format gemini");
    }
    if (!fits) {
      refuse(
          fmt::format("is cut short, or is not a Gemini file: its {} bytes are {} edges of {} bytes, and {} over. "
                      "Copy it again, or name its --format",
                      size, size / record_bytes(), record_bytes(), size % record_bytes()));
    }
    if (wide && !weighted_) {
      amend().warnings.push_back(fmt::format("{} was read with 32-bit ids, but may have 64-bit ids", file_.path()));
    }
    if (!named && !options.vertices && sample.largest() >= std::max<std::uint64_t>(Sample::kLargeId, 16 * size)) {
      refuse(fmt::format("does not seem to be a graph: as a Gemini file it would have {} edges and ids as large as {}",
                         size / record_bytes(), sample.largest()),
             "--format gemini");
    }
  }

  // Reads `count` records from `record` on into the buffers at `at`.
  void read_run(EdgeCount record, std::size_t at, std::size_t count) {
    const auto edges = std::span(edges_).subspan(at, count);
    const auto place = [&](std::size_t i) {
      return fmt::format("{}: edge {}>{}, at offset {},", file_.path(), edges[i].source, edges[i].target,
                         (record + i) * record_bytes());
    };
    if (weighted_) {
      HostArray<WeightedRecord> records(count);
      file_.read(record * record_bytes(), std::as_writable_bytes(std::span(records)));
      for (std::size_t i = 0; i < count; ++i) {
        edges[i] = records[i].edge;
        weights_[at + i] = records[i].weight;
        if (!std::isfinite(records[i].weight) && info().data != EdgeData::none) {
          throw Error(fmt::format("{} has weight {}. Weights must be finite", place(i), records[i].weight));
        }
      }
    } else {
      file_.read(record * record_bytes(), std::as_writable_bytes(edges));
    }
    const std::size_t stray = first_out_of_range(edges, info().vertices.value_or(kMaxVertices));
    if (stray == count) return;
    const VertexId id = std::max(edges[stray].source, edges[stray].target);
    if (id == kMaxVertices) {
      throw Error(fmt::format("{} has id {}, which is past the limit. Was it written as -1?", place(stray), id));
    }
    throw Error(fmt::format("{} has id {}, but the vertex count is {}. Ids start at 0, so the count must be {} or more",
                            place(stray), id, *info().vertices, id + 1));
  }

  InputFile file_;
  bool weighted_;
  IdRange share_;
  HostArray<StoredEdge> edges_;
  HostArray<float> weights_;
};

}  // namespace

SourcePointer open_gemini(const Communicator& communicator, const std::string& path, const ReadOptions& options) {
  return std::make_unique<GeminiSource>(communicator, path, options);
}

}  // namespace alhena::detail
