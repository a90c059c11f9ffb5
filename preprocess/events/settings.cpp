#include "preprocess/events/settings.hpp"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <filesystem>

#include "alhena/app/output_options.hpp"

namespace alhena::events {
namespace {

using app::UsageError;

// A year or a month stands for its first day.
Time parse_bound(const std::string& text) {
  const char* rest = text.size() == 4 ? "-01-01" : text.size() == 7 ? "-01" : "";
  const bool starts_with_year = text.size() >= 4 && text.find_first_not_of("0123456789") >= 4;
  const std::optional<Time> time = starts_with_year && text.size() != 5 ? parse_time(text + rest) : std::nullopt;
  if (!time) throw UsageError(fmt::format("'{}' is not a time such as 2015-01-31 or 2015-01-31T13:05:00", text));
  return *time;
}

double parse_gibibytes(const std::string& text) {
  const double size = app::parse_real(text);
  if (size <= 0) throw UsageError(fmt::format("'{}' is not above 0", text));
  return size * (1 << 30);
}

std::vector<std::string> parse_names(const std::string& text) {
  std::vector<std::string> names = detail::split_commas(text);
  for (std::string& name : names) absl::StripAsciiWhitespace(&name);
  if (names.empty() || names.size() > 2 || names.front().empty() || names.back().empty()) {
    throw UsageError(fmt::format("'{}' is not one name or two, such as ann/kite or ann/kite,bob/sled", text));
  }
  return names;
}

}  // namespace

void Settings::declare(app::Options& options) {
  options.inputs("INPUT", reading.inputs);
  options.files([this](app::detail::FileUses& uses) {
    uses.is_read_from_folder = may_be_log;
    if (!Score::is_built_in(score)) uses.inputs.push_back(score);
  });

  options.heading("Output");
  options.output("output", "FILE", output,
                 "the graph, in the format that an ending such as .csv names; with --split, a folder (required, but "
                 "for --explain)");
  app::detail::declare_output_format(options, detail::Contents::graph, output, format);
  options.choice(
      "graph", graph,
      {{"repos", GraphKind::repos}, {"developers", GraphKind::developers}, {"bipartite", GraphKind::bipartite}},
      "repositories linked by shared developers (the default), the reverse, or both sides and their ties");
  options.choice("split", split, {{"day", Period::day}, {"week", Period::week}, {"month", Period::month}},
                 "one graph a period, such as 2015-01-31.dat, 2015-W05.dat or 2015-01.dat");
  options.output("stats", "FILE", stats, "write the counts as JSON");
  options.value(
      "explain", "A[,B]", [this](const std::string& given) { explain = parse_names(given); },
      "list the developers behind repository A, or behind the link of A and B, with their points; under --graph "
      "developers, the reverse");

  options.heading("Events");
  options.text("score", "NAME|FILE", score,
               "points for each event: work (1 for all but stars and forks, even for a label; the default), events, "
               "activity, activity-2019, openrank, or a file of \"EventType[.action] points\" lines");
  options.value(
      "since", "TIME", [this](const std::string& given) { since = parse_bound(given); }, "from this time, in UTC");
  options.value(
      "until", "TIME", [this](const std::string& given) { until = parse_bound(given); },
      "up to, but not including, this time");
  options.flag("keep-bots", keep_bots, "keep logins that end in [bot]");
  options.text("exclude", "FILE", exclude, "logins and owner/name repositories to drop, one a line; * is any text");

  options.heading("Links");
  options.choice("link", linking.rule,
                 {{"harmonic", LinkRule::harmonic},
                  {"shared", LinkRule::shared},
                  {"newman", LinkRule::newman},
                  {"jaccard", LinkRule::jaccard}},
                 "a link's weight (harmonic)");
  options.count("max-degree", "N", max_degree, 0,
                "in repos, a developer with more repositories makes no links (200); in developers, a repository links "
                "only its N strongest ties (1000); 0 is no limit");
  options.count("keep-top", "K", linking.keep_top, 1,
                "keep a link only if it is among the K strongest of one of its ends");
  options.value(
      "link-memory", "GIB", [this](const std::string& given) { linking.memory = parse_gibibytes(given); },
      "refuse a projection whose links need more on a rank (two thirds of what is free)");

  options.heading("Reading");
  options.text("cache", "DIR", cache, "keep what each file yielded, so that a rerun reads only new or changed files");
  options.flag("strict", reading.strict, "fail on a damaged record, instead of skipping and counting it");
  options.flag("skip-bad-files", reading.skip_bad_files, "go on without a file that cannot be read");
  options.choice("dates", dates, {{"day-first", DateOrder::day_first}, {"month-first", DateOrder::month_first}},
                 "how to read a date such as 01/02/2015");
  options.check([this, &options] {
    complete();
    files = options.file_uses();
  });
}

void Settings::complete() {
  if (output.empty() && explain.empty()) throw UsageError("say where the graph goes with --output FILE");
  if (!explain.empty() && split != Period::whole) {
    throw UsageError("--explain describes one graph: choose its period with --since and --until, instead of --split");
  }
  if (reading.strict && reading.skip_bad_files) throw UsageError("--strict and --skip-bad-files contradict each other");
  if (since && until && *since >= *until) throw UsageError("--since must be earlier than --until");
  if (!stats.empty() && output == stats) throw UsageError("--output and --stats name the same file");
  if (output == "-" && split != Period::whole) throw UsageError("with --split, --output names a folder");
  std::error_code unknown;
  if (!Score::is_built_in(score) && !std::filesystem::exists(score, unknown)) {
    throw UsageError(
        fmt::format("--score: '{}' is not work, events, activity, activity-2019, openrank or a file", score));
  }
  reading.outputs = {output, stats};
  linking.limit = DegreeLimit::usual(graph == GraphKind::developers ? Side::repository : Side::developer);
  if (max_degree) linking.limit.most = *max_degree;
}

detail::Destination Settings::destination(const std::string& period) const {
  if (split == Period::whole) return destination_of(output, detail::Contents::graph, format);
  const detail::OutputFormat chosen = format.value_or(detail::OutputFormat::alhena);
  const std::string_view ending = chosen == detail::OutputFormat::alhena ? "dat"
                                  : is_gemini(chosen)                    ? "bin"
                                                                         : format_name(chosen, detail::Contents::table);
  return {std::filesystem::path(output) / fmt::format("{}.{}", period, ending), chosen};
}

Rules Settings::rules() const {
  return {Score(score),
          exclude.empty() ? Exclusions() : Exclusions(exclude),
          keep_bots,
          since,
          until,
          split,
          graph == GraphKind::bipartite};
}

}  // namespace alhena::events
