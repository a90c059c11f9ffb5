#include "preprocess/events/digest.hpp"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <map>
#include <utility>

#include "preprocess/events/log_file.hpp"

namespace alhena::events {
namespace {

// Packed events that a thread holds before it writes them: a little more than an hour of 2024.
constexpr std::size_t kBufferBytes = std::size_t{16} << 20;

class Digester final : public RecordSink {
 public:
  Digester(DateOrder order, const BlockWriter& write) : interpreter_(order), write_(write) {}

  void take(const Fields& fields, Place place) override {
    ++survey_.records;
    Event event;
    std::string damage;
    try {
      damage = interpreter_.read(fields, event);
    } catch (const BadFile& error) {
      throw BadFile(fmt::format("{} {}: {}", place.is_row ? "row" : "line", place.line, error.what()));
    }
    if (damage.empty()) {
      count(fields, event);
      store(event);
    } else if (survey_.damaged++ == 0) {
      survey_.first_damage = place.is_row ? fmt::format("row {}: {}", place.line, damage)
                                          : fmt::format("line {} (offset {}): {}", place.line, place.offset, damage);
    }
  }

  void take_header(const std::vector<std::string>& names, char) override {
    survey_.unused_columns = unknown_columns(names);
    survey_.vague_count = vague_count_column(names);
  }

  Digest finish(std::string stream_damage) {
    if (survey_.records == 0 && !stream_damage.empty()) throw BadFile(stream_damage + ". Download it again");
    if (survey_.records > 0 && !has_event_) {
      throw BadFile(survey_.damaged > 0 ? "no event in it can be read. The first record is at " + survey_.first_damage
                                        : "none of its records is a GitHub event, with a type, actor and repository");
    }
    flush();
    survey_.stream_damage = std::move(stream_damage);
    for (auto& [code, kind] : kinds_) survey_.kinds.push_back(std::move(kind));
    std::ranges::sort(survey_.kinds, {}, &KindCount::fields);
    survey_.hours.assign(hours_.begin(), hours_.end());
    std::ranges::sort(survey_.hours);
    return {std::move(survey_), std::move(blocks_)};
  }

 private:
  void count(const Fields& fields, const Event& event) {
    const auto [place, is_new] = kinds_.try_emplace(event.deed.kind);
    KindCount& kind = place->second;
    if (is_new) kind = {std::string(fields[Field::type]), std::string(Interpreter::action(fields))};
    kind.events += event.deed.count;
    if (event.time != kNoTime) hours_.insert(event.time / kHour);
    survey_.with_login += event.actor.name.empty() ? 0 : 1;
    survey_.with_repository += event.repository.is_known() ? 1 : 0;
    survey_.with_count += Interpreter::has_count(fields) ? 1 : 0;
    if (!fields.vague_count.empty() && Interpreter::has_count(fields)) survey_.vague_count = fields.vague_count;
    survey_.without_owner += !event.repository.id && lacks_owner(event.repository.name) ? 1 : 0;
    survey_.with_merged_flag += fields[Field::merged].empty() && kind.action != "merged" ? 0 : 1;
    has_event_ |= !kind.type.empty() || event.actor.is_known() || event.repository.is_known();
  }

  void store(const Event& event) {
    const std::uint64_t mixed = event.id.value_or(survey_.records) * 0x9e3779b97f4a7c15 >> 32;
    std::string& buffer = buffers_[event.time / kDay * kSlotsPerDay + mixed % kSlotsPerDay];
    buffered_ -= buffer.size();
    pack(buffer, event);
    buffered_ += buffer.size();
    if (buffered_ >= kBufferBytes) flush();
  }

  void flush() {
    std::map<std::uint64_t, std::string_view> in_order;
    for (const auto& [slot, bytes] : buffers_) in_order[slot] = bytes;
    for (const auto& [slot, bytes] : in_order) blocks_.push_back({slot, write_(bytes), bytes.size(), checksum(bytes)});
    buffers_.clear();
    buffered_ = 0;
  }

  Interpreter interpreter_;
  const BlockWriter& write_;
  Survey survey_;
  bool has_event_ = false;
  std::vector<Block> blocks_;
  absl::flat_hash_map<std::uint64_t, KindCount> kinds_;
  absl::flat_hash_set<std::uint64_t> hours_;
  absl::flat_hash_map<std::uint64_t, std::string> buffers_;  // by slot
  std::size_t buffered_ = 0;
};

}  // namespace

Digest digest_log(const std::string& path, DateOrder order, const BlockWriter& write) {
  Digester digester(order, write);
  return digester.finish(read_log(path, digester));
}

std::uint64_t checksum(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

}  // namespace alhena::events
