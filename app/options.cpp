#include "alhena/app/options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <charconv>
#include <cmath>
#include <filesystem>
#include <memory>
#include <sstream>

#include "alhena/app/file_uses.hpp"
#include "alhena/core/base/wording.hpp"

namespace alhena::app {
namespace {

namespace po = boost::program_options;

constexpr unsigned kHelpColumns = 110;

template <class Number>
bool parse_whole(std::string_view text, Number& number) {
  const auto [end, status] = std::from_chars(text.data(), text.data() + text.size(), number);
  return status == std::errc{} && end == text.data() + text.size();
}

// The letter that stands for an option, if any.
std::string letter_of(const std::string& name) { return name == "help" ? "h" : name == "output" ? "o" : ""; }

void describe(po::options_description& description, const std::string& name, const std::string& placeholder,
              const std::string& help) {
  if (placeholder.empty()) {
    description.add_options()(name.c_str(), help.c_str());
  } else {
    description.add_options()(name.c_str(), po::value<std::string>()->value_name(placeholder), help.c_str());
  }
}

// After an option that takes a value, -o and -h are that value: they may be a vertex's label.
std::vector<std::string> with_letters_joined(const std::vector<std::string>& words,
                                             const po::options_description& description) {
  std::vector<std::string> joined;
  for (const std::string& word : words) {
    const bool follows_option = (word == "-o" || word == "-h") && !joined.empty() && joined.back().starts_with("--");
    const auto* option = follows_option ? description.find_nothrow(joined.back().substr(2), false) : nullptr;
    if (option != nullptr && option->semantic()->min_tokens() > 0) {
      joined.back() += '=' + word;
    } else {
      joined.push_back(word);
    }
  }
  return joined;
}

// Abbreviations are off: a script that used one would break when an option is added.
std::vector<po::option> split(const std::vector<std::string>& words, const po::options_description& description) {
  try {
    constexpr int kStyle = po::command_line_style::unix_style & ~po::command_line_style::allow_guessing;
    return po::command_line_parser(with_letters_joined(words, description))
        .options(description)
        .style(kStyle)
        .run()
        .options;
  } catch (const po::error& error) {
    throw UsageError(error.what());
  }
}

Options::Setter text_setter(std::string& target) {
  return [&target](const std::string& given) {
    if (given.empty()) throw UsageError("the value is empty");
    target = given;
  };
}

}  // namespace

std::uint64_t parse_count(std::string_view text, std::uint64_t least, std::uint64_t most) {
  std::uint64_t count = 0;
  if (parse_whole(text, count) && least <= count && count <= most) return count;
  const bool bounded = most < std::numeric_limits<std::uint64_t>::max();
  throw UsageError(bounded ? fmt::format("'{}' is not a whole number from {} to {}", text, least, most)
                           : fmt::format("'{}' is not a whole number of {} or more", text, least));
}

double parse_real(std::string_view text) {
  double number = 0;
  if (!parse_whole(text, number) || !std::isfinite(number)) throw UsageError(fmt::format("'{}' is not a number", text));
  return number;
}

std::size_t parse_choice(std::string_view text, const std::vector<std::string>& names) {
  const auto found = std::find(names.begin(), names.end(), text);
  if (found == names.end()) throw UsageError(fmt::format("'{}' is not one of {}", text, alhena::detail::joined(names)));
  return found - names.begin();
}

void Options::heading(std::string title) { options_.push_back({.help = std::move(title)}); }

void Options::flag(std::string name, bool& target, std::string help) {
  const auto set = [&target](const std::string&) { target = true; };
  value(std::move(name), "", set, std::move(help));
}

void Options::value(std::string name, std::string placeholder, Setter set, std::string help) {
  if (placeholder.starts_with("FILE")) {
    const auto path = std::make_shared<std::string>();
    files([path](detail::FileUses& uses) { uses.inputs.push_back(*path); });
    set = [path, set_target = set](const std::string& given) { set_target(*path = given); };
  }
  options_.push_back({std::move(name), std::move(placeholder), std::move(set), std::move(help)});
}

void Options::text(std::string name, std::string placeholder, std::string& target, std::string help) {
  value(std::move(name), std::move(placeholder), text_setter(target), std::move(help));
}

void Options::argument(std::string placeholder, std::string& target) {
  arguments_.push_back({std::move(placeholder), [&target](const std::string& word) { target = word; }, false});
}

void Options::arguments(std::string placeholder, std::vector<std::string>& target) {
  arguments_.push_back({std::move(placeholder), [&target](const std::string& word) { target.push_back(word); }, true});
}

void Options::input(std::string placeholder, std::string& target) {
  argument(std::move(placeholder), target);
  files([&target](detail::FileUses& uses) { uses.inputs.push_back(target); });
}

void Options::inputs(std::string placeholder, std::vector<std::string>& target) {
  arguments(std::move(placeholder), target);
  files([&target](detail::FileUses& uses) { uses.add_inputs(target); });
}

void Options::output(const std::string& placeholder, std::string& target) {
  argument(placeholder, target);
  files([placeholder, &target](detail::FileUses& uses) { uses.outputs.push_back({placeholder, target}); });
}

void Options::output(std::string name, std::string placeholder, std::string& target, std::string help) {
  files([name, &target](detail::FileUses& uses) { uses.outputs.push_back({"--" + name, target}); });
  options_.push_back({std::move(name), std::move(placeholder), text_setter(target), std::move(help)});
}

void Options::files(std::function<void(detail::FileUses&)> amend) { files_.push_back(std::move(amend)); }

detail::FileUses Options::file_uses() const {
  detail::FileUses uses;
  for (const auto& amend : files_) amend(uses);
  return uses;
}

bool Options::declares(std::string_view name) const {
  return std::ranges::count(options_, name, &detail::DeclaredOption::name) > 0;
}

void Options::parts(std::vector<std::string>& others, std::function<bool(const std::string&)> is_part) {
  parts_ = &others;
  is_part_ = std::move(is_part);
  files([&others](detail::FileUses& uses) { uses.add_inputs(others); });
}

void Options::shorthand(detail::Shorthand shorthand, bool& used) {
  shorthand_ = std::move(shorthand);
  shorthand_used_ = &used;
}

void Options::surplus(Setter look) { surplus_ = std::move(look); }

void Options::hide(const std::vector<std::string>& names) { hidden_.insert(hidden_.end(), names.begin(), names.end()); }

void Options::check(std::function<void()> check) { checks_.push_back(std::move(check)); }

void Options::parse(const std::vector<std::string>& words, const std::function<bool()>& stop) const {
  po::options_description description;
  for (const auto& option : options_) {
    if (option.name.empty()) continue;
    const std::string letter = letter_of(option.name);
    describe(description, letter.empty() ? option.name : option.name + ',' + letter, option.placeholder, option.help);
  }
  std::vector<std::string> plain_words;
  std::vector<std::string> seen;
  for (const po::option& given : split(words, description)) {
    const std::string& name = given.string_key;
    if (name.empty()) {
      plain_words.push_back(given.value.front());
      continue;
    }
    if (std::ranges::count(seen, name) > 0) throw UsageError(fmt::format("--{} is given twice", name));
    seen.push_back(name);
    if (given.original_tokens.size() > 1 && given.value.front().starts_with("--")) {
      throw UsageError(fmt::format("--{} needs a value before '{}'", name, given.value.front()));
    }
    set_option(name, given.value.empty() ? "" : given.value.front(), "--" + name);
  }
  if (stop()) return;
  take_parts(plain_words);
  if (surplus_ && plain_words.size() > arguments_.size()) surplus_(plain_words[arguments_.size()]);
  take_shorthand(plain_words, seen);
  set_arguments(plain_words);
  for (const auto& check : checks_) check();
}

void Options::set_option(const std::string& name, const std::string& value, const std::string& spelling) const {
  const auto option = std::find_if(options_.begin(), options_.end(), [&](const auto& o) { return o.name == name; });
  if (option == options_.end()) throw Error(fmt::format("the program has no option --{}", name));
  try {
    option->set(value);
  } catch (const UsageError& error) {
    throw UsageError(fmt::format("{}: {}", spelling, error.what()));
  }
}

// Removes the parts after the first. A pattern with no output after it must not have its last file overwritten.
void Options::take_parts(std::vector<std::string>& words) const {
  if (parts_ == nullptr || arguments_.empty() || arguments_.back().repeats || words.size() <= arguments_.size()) return;
  const auto end = std::find_if_not(words.begin(), words.end() - (std::ssize(arguments_) - 1), is_part_);
  if (end - words.begin() < 2) return;
  namespace fs = std::filesystem;
  std::error_code absent;
  if (end != words.end() && is_part_(*end) && fs::path(*end).parent_path() == fs::path(end[-1]).parent_path() &&
      fs::exists(*end, absent)) {
    throw UsageError(fmt::format("{} is missing, or else is '{}', which lies among the parts and would be overwritten",
                                 arguments_[1].placeholder, *end));
  }
  parts_->assign(words.begin() + 1, end);
  words.erase(words.begin() + 1, end);
}

// Removes the shorthand's words, and leaves any beyond them to be refused.
void Options::take_shorthand(std::vector<std::string>& words, const std::vector<std::string>& options_given) const {
  if (shorthand_used_ == nullptr || words.size() <= arguments_.size()) return;
  *shorthand_used_ = true;
  for (const auto& [placeholder, name] : shorthand_.arguments) {
    if (words.size() == arguments_.size()) throw UsageError(fmt::format("{} is missing", placeholder));
    const auto word = words.begin() + std::ssize(arguments_);
    set_option(name, *word, placeholder);
    if (std::ranges::count(options_given, name) > 0) {
      throw UsageError(fmt::format("give {} or --{}, not both", placeholder, name));
    }
    words.erase(word);
  }
  for (const auto& [name, value] : shorthand_.defaults) {
    if (std::ranges::count(options_given, name) == 0) set_option(name, value, "--" + name);
  }
}

void Options::set_arguments(const std::vector<std::string>& words) const {
  if (words.size() < arguments_.size()) {
    throw UsageError(fmt::format("{} is missing", arguments_[words.size()].placeholder));
  }
  if (words.size() > arguments_.size() && (arguments_.empty() || !arguments_.back().repeats)) {
    throw UsageError(fmt::format("unexpected argument '{}'", words[arguments_.size()]));
  }
  for (std::size_t i = 0; i < words.size(); ++i) arguments_[std::min(i, arguments_.size() - 1)].set(words[i]);
}

std::string Options::help() const {
  std::vector<po::options_description> groups;
  for (const auto& option : options_) {
    const bool is_heading = option.name.empty();
    if (is_heading || groups.empty()) groups.emplace_back(is_heading ? option.help : "Options", kHelpColumns, 70);
    if (is_heading || std::ranges::count(hidden_, option.name) > 0) continue;
    const std::string letter = letter_of(option.name);
    describe(groups.back(), option.name, option.placeholder,
             (letter.empty() ? "" : "or -" + letter + ": ") + option.help);
  }
  po::options_description all(kHelpColumns, 70);
  for (const auto& group : groups) {
    if (!group.options().empty()) all.add(group);
  }
  std::ostringstream text;
  text << all;
  return text.str();
}

}  // namespace alhena::app
