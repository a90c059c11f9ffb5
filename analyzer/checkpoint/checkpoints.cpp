#include "alhena/analyzer/checkpoint/checkpoints.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <random>
#include <utility>

#include "alhena/core/base/combiners.hpp"
#include "alhena/core/base/error.hpp"
#include "alhena/core/base/host.hpp"
#include "alhena/core/base/wording.hpp"

namespace alhena::detail {
namespace {

constexpr std::size_t kKept = 2;
constexpr std::size_t kMostManifestBytes = 1 << 24;

std::uint64_t random_key() {
  std::random_device random;
  return std::uniform_int_distribution<std::uint64_t>()(random);
}

// What `work` gives on the root, on every rank.
std::string from_root(const Communicator& communicator, const std::function<std::string()>& work) {
  std::string text;
  communicator.agree([&] {
    if (communicator.is_root()) text = work();
  });
  return communicator.broadcast(text);
}

std::string describe_state(const Snapshot& snapshot) {
  std::string text;
  for (const StateColumn& column : snapshot.columns) text += fmt::format("{} bytes a vertex, ", column.item_bytes);
  return text + fmt::format("{} bytes of values", snapshot.values.size());
}

// The settings that `other` lacks.
std::string difference(std::vector<std::string> settings, const std::vector<std::string>& other) {
  std::erase_if(settings, [&](const std::string& setting) { return std::ranges::count(other, setting) > 0; });
  return settings.empty() ? "none" : joined(settings, " ");
}

}  // namespace

Checkpoints::Checkpoints(Communicator communicator, CheckpointPlan plan)
    : communicator_(std::move(communicator)),
      plan_(std::move(plan)),
      folder_(plan_.folder),
      ours_{.program = plan_.program} {
  communicator_.agree([&] { ours_.settings = spell_out(plan_.settings); });
  take_folder();
  read_manifests();
  for (const auto& [serial, theirs] : saved_) {
    if (theirs.program != ours_.program) refuse("another toolkit", theirs.program, ours_.program);
    if (!std::ranges::is_permutation(theirs.settings, ours_.settings)) {
      refuse("other options", difference(theirs.settings, ours_.settings), difference(ours_.settings, theirs.settings));
    }
  }
}

void Checkpoints::take_folder() {
  const std::string holder = from_root(communicator_, [&] {
    std::string name = fmt::format("process {} on {} (run {:016x})", getpid(), host_name(), random_key());
    if (!folder_.lock(name)) warn(folder_.path() + " cannot be locked, so let no other job use it");
    return name;
  });
  communicator_.agree([&] {
    if (folder_.holder() == holder) return;
    throw Error(fmt::format("{} on {} is not the folder that rank 0 sees. Give --checkpoint one that all nodes share",
                            folder_.path(), host_name()));
  });
}

// Files with no manifest are what a killed job left of a save, and are passed over in silence.
void Checkpoints::read_manifests() {
  std::set<std::uint64_t> serials;
  communicator_.agree([&] {
    if (communicator_.is_root()) serials = folder_.serials();
  });
  for (std::size_t left = communicator_.sum(serials.size()); left > 0; --left) {
    last_serial_ = communicator_.sum(serials.empty() ? 0 : serials.extract(serials.begin()).value());
    const std::string path = folder_.manifest_path(last_serial_);
    if (!communicator_.any(communicator_.is_root() && std::filesystem::exists(path))) continue;
    const std::string text = from_root(communicator_, [&] { return InputFile(path).read_text(0, kMostManifestBytes); });
    if (std::optional<Manifest> manifest = parse_manifest(text, path)) {
      saved_.push_back({last_serial_, std::move(*manifest)});
    } else {
      warn(fmt::format("passing over a damaged checkpoint: {} fails its checksum", path));
      has_met_damage_ = true;
    }
  }
}

void Checkpoints::refuse(const std::string& what, const std::string& theirs, const std::string& ours) const {
  throw JobError(
      fmt::format("{} holds a checkpoint from {}: it has {}, and this run has {}. To start afresh, remove its "
                  "alhena-* files or give --checkpoint another folder",
                  folder_.path(), what, theirs, ours),
      ErrorKind::argument);
}

void Checkpoints::set_graph(std::string fingerprint, IdRange owned) {
  ours_.graph = std::move(fingerprint);
  owned_ = owned;
  for (const VertexId begin : communicator_.all_gather(owned.begin)) ours_.bounds.push_back(begin);
  ours_.bounds.push_back(communicator_.sum(owned.size()));
  for (const auto& [serial, theirs] : saved_) {
    if (theirs.graph != ours_.graph) refuse("another graph", theirs.graph, ours_.graph);
  }
  since_save_ = {};
}

std::optional<Round> Checkpoints::restore(std::uint64_t loop, Snapshot& snapshot) {
  for (; !saved_.empty() && saved_.back().manifest.loop == loop; saved_.pop_back()) {
    const Manifest& theirs = saved_.back().manifest;
    const std::string state = describe_state(snapshot);
    if (theirs.state != state) refuse("another version of " + ours_.program, theirs.state, state);
    const std::string damage = read_parts(saved_.back(), snapshot);
    if (damage.empty()) {
      snapshot.values = theirs.values;
      plan_.notice(Notice::advice, fmt::format("resuming from round {} of the checkpoint in {}{}", theirs.round,
                                               folder_.path(), theirs.done >= 1 ? ", which was the last" : ""));
      return Round{theirs.round, theirs.done};
    }
    warn(fmt::format("passing over a damaged checkpoint of round {}: {}", theirs.round, damage));
    has_met_damage_ = true;
  }
  if (saved_.empty() && std::exchange(has_met_damage_, false)) {
    warn(fmt::format("{} holds no sound checkpoint, so this run starts from the beginning", folder_.path()));
  }
  return std::nullopt;
}

// Returns the first damage that any rank has found, or nothing.
std::string Checkpoints::read_parts(const Saved& saved, Snapshot& snapshot) const {
  const std::vector<VertexId>& bounds = saved.manifest.bounds;
  if (bounds.back() != ours_.bounds.back() || saved.manifest.values.size() != snapshot.values.size()) {
    return folder_.manifest_path(saved.serial) + " contradicts itself";
  }
  std::string damage;
  communicator_.agree([&] {
    for (std::size_t part = 0; part + 1 < bounds.size() && damage.empty(); ++part) {
      damage = read_part(folder_.part_path(saved.serial, part), saved.manifest.key, {bounds[part], bounds[part + 1]},
                         owned_, snapshot.columns);
    }
  });
  for (const std::string& found : communicator_.all_gather_text(damage)) {
    if (!found.empty()) return found;
  }
  return "";
}

void Checkpoints::end_round(std::uint64_t loop, const Round& round, const std::function<Snapshot()>& take) {
  // One number carries a rank's news: its reason to stop, or else whether its clock says that a save is due.
  const int reason = plan_.reason_to_stop();
  const bool is_due = since_save_.seconds() >= plan_.seconds_between_saves;
  const int news = communicator_.all_reduce(reason > 0 ? reason : is_due ? 0 : -1, Max{});
  const bool is_done = round.done >= 1;
  const bool stops = news > 0 && !is_done;
  const bool is_behind = !saved_.empty() && saved_.back().manifest.loop > loop;
  if ((news >= 0 || is_done) && !is_behind) {
    try {
      save(loop, round, take());
      has_failed_ = false;
    } catch (const JobError& error) {
      const std::string message = fmt::format("round {} was not saved: {}", round.number, error.what());
      if (stops) throw JobError(plan_.stopping + ", but " + message, ErrorKind::output);
      if (!std::exchange(has_failed_, true)) warn(message + ". The run goes on");
    }
    since_save_ = {};
  }
  if (stops) plan_.stop(news, fmt::format("round {} saved in {}", saved_.back().manifest.round, folder_.path()));
}

void Checkpoints::save(std::uint64_t loop, const Round& round, const Snapshot& snapshot) {
  Manifest manifest = ours_;
  manifest.state = describe_state(snapshot);
  manifest.loop = loop;
  manifest.round = round.number;
  manifest.done = round.done;
  manifest.values = snapshot.values;
  manifest.key = communicator_.sum(random_key());
  try {
    write(++last_serial_, manifest, snapshot);
  } catch (const JobError&) {
    // On a full disk, the older checkpoint gives up its room to a second try.
    if (saved_.size() > 1) saved_.erase(saved_.begin(), saved_.end() - 1);
    tidy();
    try {
      write(++last_serial_, manifest, snapshot);
    } catch (const JobError&) {
      tidy();
      throw;
    }
  }
  saved_.push_back({last_serial_, std::move(manifest)});
  if (saved_.size() > kKept) saved_.erase(saved_.begin(), saved_.end() - kKept);
  tidy();
}

// The manifest is written only once every part is on the disk.
void Checkpoints::write(std::uint64_t serial, const Manifest& manifest, const Snapshot& snapshot) const {
  communicator_.agree([&] {
    OutputFile file = CheckpointFolder::create(folder_.part_path(serial, communicator_.rank()));
    write_part(file, manifest.key, owned_, snapshot.columns);
    file.commit();
  });
  communicator_.agree([&] {
    if (!communicator_.is_root()) return;
    OutputFile file = CheckpointFolder::create(folder_.manifest_path(serial));
    file.write(format_manifest(manifest));
    file.commit();
    folder_.flush();
  });
}

void Checkpoints::tidy() const {
  std::set<std::uint64_t> serials;
  for (const Saved& saved : saved_) serials.insert(saved.serial);
  communicator_.agree([&] {
    if (communicator_.is_root()) folder_.keep_only(serials);
  });
}

}  // namespace alhena::detail
