// A program's command line: each option is declared once, with the variable that it sets and its line of help.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "alhena/core/base/error.hpp"

namespace alhena::app {

// A wrong command line: exit status 2. Every rank has the same one, so every rank throws this.
class UsageError : public JobError {
 public:
  using JobError::JobError;
};

// The whole text must be the number, so "8x" and "-1" are refused. All throw UsageError.
std::uint64_t parse_count(std::string_view text, std::uint64_t least = 0,
                          std::uint64_t most = std::numeric_limits<std::uint64_t>::max());
double parse_real(std::string_view text);
std::size_t parse_choice(std::string_view text, const std::vector<std::string>& names);

namespace detail {

struct FileUses;

struct DeclaredOption {
  std::string name;         // empty for a heading
  std::string placeholder;  // empty for a flag
  std::function<void(const std::string&)> set;
  std::string help;
};

// Further arguments that stand for options. They are given all or none, after the required ones.
struct Shorthand {
  std::vector<std::pair<std::string, std::string>> arguments;  // each one's placeholder, and its option
  std::vector<std::pair<std::string, std::string>> defaults;   // options, and the values that they then have
};

}  // namespace detail

// Names have no leading dashes. Variables keep their values unless the option is given, and outlive `parse`.
class Options {
 public:
  using Setter = std::function<void(const std::string&)>;

  // Starts a new heading in the help.
  void heading(std::string title);

  void flag(std::string name, bool& target, std::string help);

  // An option with one value. A UsageError from `set` gets the option's name put before it. If the placeholder starts
  // with FILE, the value names an input.
  void value(std::string name, std::string placeholder, Setter set, std::string help);
  void text(std::string name, std::string placeholder, std::string& target, std::string help);

  template <class Target>
  void real(const std::string& name, const std::string& placeholder, Target& target, const std::string& help) {
    const auto set = [&target](const std::string& given) { target = parse_real(given); };
    value(name, placeholder, set, help);
  }

  // A whole number of at least `least`, for a std::uint64_t or an optional one.
  template <class Target>
  void count(const std::string& name, const std::string& placeholder, Target& target, std::uint64_t least,
             const std::string& help) {
    const auto set = [&target, least](const std::string& given) { target = parse_count(given, least); };
    value(name, placeholder, set, help);
  }

  template <class Target>
  void choice(const std::string& name, Target& target, const std::vector<std::pair<std::string, Target>>& choices,
              const std::string& help) {
    std::vector<std::string> names;
    std::string placeholder;
    for (const auto& choice : choices) {
      names.push_back(choice.first);
      placeholder += (placeholder.empty() ? "" : "|") + choice.first;
    }
    const auto set = [&target, choices, names](const std::string& given) {
      target = choices[parse_choice(given, names)].second;
    };
    value(name, placeholder, set, help);
  }

  // Required arguments, in order. `arguments` comes last, and takes one or more.
  void argument(std::string placeholder, std::string& target);
  void arguments(std::string placeholder, std::vector<std::string>& target);

  // run_program refuses an output that is an input, or another output. These declare arguments that name files or
  // folders, and an option that names an output.
  void input(std::string placeholder, std::string& target);
  void inputs(std::string placeholder, std::vector<std::string>& target);
  void output(const std::string& placeholder, std::string& target);
  void output(std::string name, std::string placeholder, std::string& target, std::string help);

  // For files that follow from the options: `amend` is called once they are set, after what was declared before it.
  void files(std::function<void(detail::FileUses&)> amend);
  detail::FileUses file_uses() const;

  // Lets several files that `is_part` accepts stand for the first argument. `others` gets all but the first.
  void parts(std::vector<std::string>& others, std::function<bool(const std::string&)> is_part);

  // Sets `used` if the command line has the shorthand. Not for a program that takes `arguments`.
  void shorthand(detail::Shorthand shorthand, bool& used);

  // Gets the first word that is beyond the required arguments, and may throw a UsageError that says more than the
  // usual.
  void surplus(Setter look);

  // Leaves options out of the help, whenever they are declared. For common ones that the program has no use for.
  void hide(const std::vector<std::string>& names);

  // Runs after everything is set, to refuse what makes no sense together by throwing UsageError.
  void check(std::function<void()> check);

  // Sets the options, then the arguments, then runs the checks. Once `stop` is true, as for --help, only options count.
  void parse(
      const std::vector<std::string>& words, const std::function<bool()>& stop = [] { return false; }) const;

  std::string help() const;

  bool declares(std::string_view name) const;

  // Every option and heading, in the order of the help.
  const std::vector<detail::DeclaredOption>& declared() const { return options_; }

 private:
  struct Argument {
    std::string placeholder;
    Setter set;
    bool repeats;
  };

  void set_option(const std::string& name, const std::string& value, const std::string& spelling) const;
  void set_arguments(const std::vector<std::string>& words) const;
  void take_parts(std::vector<std::string>& words) const;
  void take_shorthand(std::vector<std::string>& words, const std::vector<std::string>& options_given) const;

  std::vector<detail::DeclaredOption> options_;
  std::vector<Argument> arguments_;
  std::vector<std::string>* parts_ = nullptr;
  std::function<bool(const std::string&)> is_part_;
  detail::Shorthand shorthand_;
  bool* shorthand_used_ = nullptr;
  Setter surplus_;
  std::vector<std::string> hidden_;
  std::vector<std::function<void()>> checks_;
  std::vector<std::function<void(detail::FileUses&)>> files_;
};

}  // namespace alhena::app
