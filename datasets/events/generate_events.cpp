#include "datasets/events/generate_events.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <isa-l/igzip_lib.h>

#include <filesystem>
#include <memory>
#include <system_error>
#include <vector>

#include "alhena/app/program.hpp"
#include "alhena/core/base/parallel.hpp"
#include "alhena/core/io/bytes/file.hpp"
#include "alhena/core/io/output/destination.hpp"
#include "alhena/core/io/text/recognise.hpp"
#include "datasets/events/record.hpp"

namespace alhena::datasets {
namespace {

constexpr app::About kAbout{"generate", "events --output FOLDER|FILE [options]",
                            "Makes GitHub event logs in GH Archive's form, starting at 2024-01-01. Every name is "
                            "invented; the skew, the mix of\n"
                            "types and the size of records are like the real ones.",
                            "datasets/generate events --output hours && preprocess/github hours --output graph.dat"};

constexpr std::uint64_t kMostHours = 1'000'000;
constexpr std::uint64_t kEventsPerPiece = 2048;

// One gzip member. Members that follow each other are one file to any reader, so threads can make them apart.
std::string gzip(std::string& text) {
  const auto stream = std::make_unique<isal_zstream>();
  std::vector<std::uint8_t> work(ISAL_DEF_LVL2_DEFAULT);
  std::string packed(text.size() + text.size() / 100 + 1024, '\0');
  isal_deflate_stateless_init(stream.get());
  stream->gzip_flag = IGZIP_GZIP;
  stream->level = 2;
  stream->level_buf = work.data();
  stream->level_buf_size = static_cast<std::uint32_t>(work.size());
  stream->next_in = reinterpret_cast<std::uint8_t*>(text.data());
  stream->avail_in = static_cast<std::uint32_t>(text.size());
  stream->next_out = reinterpret_cast<std::uint8_t*>(packed.data());
  stream->avail_out = static_cast<std::uint32_t>(packed.size());
  if (isal_deflate_stateless(stream.get()) != COMP_OK) throw Error("cannot compress the events");
  packed.resize(stream->total_out);
  return packed;
}

void write_hour(const EventRecipe& recipe, std::uint64_t hour, bool compresses, detail::OutputFile& file) {
  const IdRange events{first_event(recipe, hour), first_event(recipe, hour + 1)};
  const std::uint64_t pieces = events.size() / kEventsPerPiece + 2;
  for (std::uint64_t done = 0; done < pieces;) {
    std::vector<std::string> texts(std::min<std::uint64_t>(pieces - done, 4 * detail::thread_count()));
    detail::parallel_tasks(texts.size(), [&](std::size_t task) {
      const IdRange piece = detail::even_share(events.size(), done + task, pieces);
      std::string text;
      for (std::uint64_t i = piece.begin; i < piece.end; ++i) {
        append_record(text, invent_event(recipe, hour, events.begin + i), recipe);
      }
      texts[task] = compresses ? gzip(text) : std::move(text);
    });
    for (const std::string& text : texts) file.write(text);
    done += texts.size();
  }
}

void write_file(const EventRecipe& recipe, const std::string& path, IdRange hours, app::Console& console) {
  detail::OutputFile file(path);
  for (std::uint64_t hour = hours.begin; hour < hours.end; ++hour) {
    write_hour(recipe, hour, path.ends_with(".gz"), file);
    console.progress("writing events", static_cast<double>(hour + 1) / static_cast<double>(recipe.hours));
  }
  file.commit();
}

// Named as GH Archive names them, with no zero before the hour. The ranks take hours in turn.
void write_folder(const EventRecipe& recipe, const std::string& folder, const Communicator& communicator,
                  app::Console& console) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw Error(fmt::format("cannot make the folder {}: {}", folder, error.message()));
  for (std::uint64_t hour = communicator.rank(); hour < recipe.hours; hour += communicator.size()) {
    const std::tm time = fmt::gmtime(static_cast<std::time_t>(kFirstSecond + hour * 3600));
    write_file(recipe, fmt::format("{}/{:%F}-{}.json.gz", folder, time, time.tm_hour), {hour, hour + 1}, console);
  }
}

}  // namespace

int generate_events(int argc, char** argv) {
  std::string kind;
  std::string output;
  EventRecipe recipe;
  const auto declare = [&](app::Options& options) {
    const auto set_hours = [&](const std::string& given) { recipe.hours = app::parse_count(given, 1, kMostHours); };
    options.argument("events", kind);
    options.output("output", "PATH", output, "a folder for gzipped hours, or one file ending .json, .jsonl or .gz");
    options.count("events", "N", recipe.events, 1, "how many events (50000)");
    options.value("hours", "N", set_hours, "how many hours they cover (24)");
    options.count("seed", "N", recipe.seed, 0, "the same seed gives the same files (1)");
    options.flag("minimal", recipe.minimal, "only the fields that a graph needs: 200 bytes a record");
    options.check([&] {
      if (output.empty()) throw app::UsageError("--output is missing");
      if (detail::has_ending(output, "csv tsv parquet arrow feather") ||
          detail::compression_of(output) > detail::Compression::gzip) {
        throw app::UsageError("--output: events are written only as JSON, plain or with .gz");
      }
    });
  };
  return app::run_program(argc, argv, kAbout, declare, [&](const Communicator& communicator, app::Console& console) {
    const bool is_stream = detail::is_stream(output);
    const bool is_file =
        is_stream || output.ends_with(".json") || output.ends_with(".jsonl") || output.ends_with(".gz");
    if (is_stream) console.reserve_output();
    communicator.agree([&] {
      if (!is_file) write_folder(recipe, output, communicator, console);
      if (is_file && communicator.is_root()) write_file(recipe, output, {0, recipe.hours}, console);
    });
    console.describe(fmt::format("Wrote {} over {} to {}", app::counted(recipe.events, "generated event"),
                                 app::counted(recipe.hours, "hour"), output));
  });
}

}  // namespace alhena::datasets
