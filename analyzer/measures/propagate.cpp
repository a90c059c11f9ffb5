#include "alhena/analyzer/builtin.hpp"
#include "alhena/core/engine/vector_steps.hpp"

namespace alhena::detail::builtin {

enum class WeightUse { multiply, add, ignore };

// The greatest value is the least of the negated ones, so `sign` spares a third step from being compiled.
template <class Combiner>
struct Propagate {
  using Message = double;
  using Combine = Combiner;

  VectorView<double> values;
  WeightUse use;
  double sign;

  ALHENA_HD double signal(Vertex source, std::size_t column) const { return sign * values[source][column]; }
  ALHENA_HD double along(double value, Weight weight) const {
    return value * (use == WeightUse::multiply ? weight : 1) + (use == WeightUse::add ? sign * weight : 0);
  }
  ALHENA_HD void slot(Vertex target, std::size_t column, double total) const { values[target][column] = sign * total; }
};

// `values` is a VertexValues<double> with `width` for each vertex, end to end. The product is a
// std::shared_ptr<HostArray<double>> of the same shape.
struct OneStep {
  static Measure describe() {
    return {.name = "propagate",
            .summary = "Sends each vertex's values along its edges, and combines those that reach each vertex.",
            .options = {{"values", OptionType::values},
                        {"width", OptionType::count, "", "", 1},
                        {"combine", OptionType::choice, "", "", 0, {"sum", "min", "max"}},
                        {"along", OptionType::choice, "", "", 0, {"multiply", "add", "ignore"}},
                        {"direction", OptionType::choice, "", "", 0, {"forward", "backward", "both"}}},
            .needs = {.layouts = {.pull = true}, .weights = true}};
  }

  static void check(const Call& call) {
    if (!call.has("values")) refuse_argument("propagate needs the option 'values'");
  }

  // The choices are in the order of the enumerators.
  template <class Choice>
  static Choice chosen(const Call& call, const char* name) {
    const std::vector<std::string>& choices = call.measure().option(name)->choices;
    const std::string given = call.get<std::string>(name).value_or(choices.front());
    return static_cast<Choice>(std::ranges::find(choices, given) - choices.begin());
  }

  template <class Engine>
  static Outcome run(Engine& engine, const Call& call) {
    const std::size_t width = call.get<std::uint64_t>("width").value_or(1);
    const std::string combine = call.get<std::string>("combine").value_or("sum");
    const auto use = chosen<WeightUse>(call, "along");
    const auto direction = chosen<Direction>(call, "direction");
    VertexVectors<Engine, double> values(engine, width, call.values<double>("values")->values);
    const auto all = engine.all_vertices();
    VectorSteps<Engine> steps(engine);
    if (combine == "sum") {
      steps.process_edges(Propagate<Sum>{values.view(), use, 1}, width, all, all, direction);
    } else {
      steps.process_edges(Propagate<Min>{values.view(), use, combine == "min" ? 1.0 : -1.0}, width, all, all,
                          direction);
    }
    Outcome outcome;
    outcome.product = std::make_shared<HostArray<double>>(values.to_host());
    return outcome;
  }
};

ALHENA_MEASURES(propagate, OneStep)

}  // namespace alhena::detail::builtin
