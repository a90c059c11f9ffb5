#include "alhena/analyzer/call.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "alhena/analyzer/catalogue.hpp"
#include "alhena/analyzer/vertex_options.hpp"
#include "alhena/core/base/wording.hpp"

namespace alhena::detail {
namespace {

using LabelList = std::vector<std::string>;

// The value as the one type that Call gives for this option, or else what it should have been.
std::string normalise(const MeasureOption& option, OptionValue& given) {
  const auto is = [&]<class T>(std::type_identity<T>) { return std::holds_alternative<T>(given.value); };
  if (const auto* number = std::get_if<std::int64_t>(&given.value); number != nullptr && *number >= 0) {
    given = static_cast<std::uint64_t>(*number);
  }
  const auto* const negative = std::get_if<std::int64_t>(&given.value);
  const auto* const whole = std::get_if<std::uint64_t>(&given.value);
  const auto* const text = std::get_if<std::string>(&given.value);
  const bool is_text = text != nullptr && !text->empty();
  const bool is_integer = negative != nullptr || whole != nullptr;

  switch (option.type) {
    case OptionType::real: {
      if (is_integer) given = whole != nullptr ? static_cast<double>(*whole) : static_cast<double>(*negative);
      const auto* const real = std::get_if<double>(&given.value);
      return real != nullptr && std::isfinite(*real) ? "" : "a finite number";
    }
    case OptionType::count:
      return whole != nullptr && *whole >= option.least ? ""
                                                        : fmt::format("a whole number of {} or more", option.least);
    case OptionType::choice:
      return is_text && std::ranges::count(option.choices, *text) > 0 ? "" : "one of " + joined(option.choices);
    case OptionType::flag: return is(std::type_identity<bool>{}) ? "" : "true or false";
    case OptionType::vertex:
    case OptionType::vertices: {
      if (is_integer) given = whole != nullptr ? std::to_string(*whole) : std::to_string(*negative);
      if (is_integer || is_text) return "";
      if (option.type == OptionType::vertex) return "a label";
      const auto* const labels = std::get_if<LabelList>(&given.value);
      return labels != nullptr && !labels->empty() ? "" : "one label or more";
    }
    case OptionType::weights:
      return is_text || is(std::type_identity<std::any>{}) ? "" : "a file's path, or a value for each vertex";
    case OptionType::values: break;
  }
  return is(std::type_identity<std::any>{}) ? "" : "a value for each vertex";
}

}  // namespace

void refuse_argument(const std::string& message) { throw JobError(message, ErrorKind::argument); }

Call::Call(std::string_view measure_name, MeasureOptions options)
    : compiled_(&compiled_named(measure_name)), options_(std::move(options)) {
  for (auto& [name, value] : options_) {
    const MeasureOption* const option = measure().option(name);
    if (option == nullptr) refuse_argument(fmt::format("{} has no option '{}'", measure_name, name));
    const std::string wanted = normalise(*option, value);
    if (!wanted.empty()) refuse_argument(fmt::format("{}'s option '{}' takes {}", measure_name, name, wanted));
  }
  if (compiled_->check != nullptr) compiled_->check(*this);
}

const Measure& Call::measure() const { return compiled_->measure; }

std::optional<std::vector<Setting>> Call::settings() const {
  if (compiled_->settings == nullptr) return std::nullopt;
  return compiled_->settings(*this);
}

Setting Call::setting_of(const std::string& name) const {
  if (find<std::any>(name) != nullptr) refuse_argument(fmt::format("to take checkpoints, give '{}' as a file", name));
  const auto* const labels = find<LabelList>(name);
  const std::string text = labels != nullptr ? joined(*labels, ",") : get<std::string>(name).value_or("");
  return measure().option(name)->type == OptionType::weights ? Setting::file("--" + name, text)
                                                             : Setting("--" + name, text);
}

void Call::bind(const Graph<>& graph, const NoticeListener& notice) {
  for (const MeasureOption& option : measure().options) {
    const std::string& name = option.name;
    const std::string text = get<std::string>(name).value_or("");
    if (option.type == OptionType::vertex) vertices_[name] = {find_source(graph, text, notice, "--" + name)};
    if (option.type == OptionType::vertices) {
      vertices_[name] = !text.empty() ? find_listed_sources(graph, text, "--" + name)
                        : has(name)   ? find_sources(graph, *find<LabelList>(name), "--" + name)
                                      : std::vector<VertexId>();
    }
    if (option.type == OptionType::weights && !text.empty()) {
      weights_[name] = std::make_shared<const VertexValues<double>>(weights_from_file(graph, text));
    }
  }
  if (measure().option("weights") != nullptr && !has("weights") && graph.provenance().weights_are_strengths) {
    notice(
        Notice::warning,
        fmt::format("the weights of {} are strengths, but {} takes them as lengths, so the closest ties count as the "
                    "farthest. Give --weights strength, or --weights length to keep this",
                    shard_of(graph).info.name, measure().name));
  }
  if (compiled_->advice == nullptr) return;
  if (const std::string advice = compiled_->advice(*this, graph); !advice.empty()) notice(Notice::advice, advice);
}

const VertexValues<double>* Call::weights(const std::string& name) const {
  const auto found = weights_.find(name);
  return found != weights_.end() ? found->second.get() : values<double>(name);
}

}  // namespace alhena::detail
