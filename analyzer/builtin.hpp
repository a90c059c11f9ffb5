// For the sources in measures/, each of which is compiled once for each back end. A measure is a struct:
//
//   static Measure describe();
//   static Outcome run(auto& engine, const Call&);
//   static void check(const Call&);                         optional: refuses options that conflict
//   static std::vector<Setting> settings(const Call&);      optional: allows checkpoints; what shapes the answer
//   static std::string advice(const Call&, const Graph<>&); optional: what to tell the user first
//
// The source NAME.cpp ends in ALHENA_MEASURES(NAME, TheStruct, ...).
#pragma once

#include <string>
#include <utility>

#include "alhena/analyzer/backend.hpp"
#include "alhena/analyzer/catalogue.hpp"
#include "alhena/analyzer/runner.hpp"
#include "alhena/core/engine/engine.hpp"

namespace alhena::detail::builtin {

template <class T>
Outcome one_column(VertexValues<T> result, std::vector<Figure> figures = {}) {
  return {{Column({}, std::move(result.values))}, std::move(figures)};
}

inline MeasureOption source_option() {
  return {"source", OptionType::vertex, "LABEL", "where paths start (the smallest label)"};
}

template <class Device, class Builtin>
Outcome run_builtin(Runner& runner, const Call& call) {
  return Builtin::run(static_cast<EngineRunner<Device>&>(runner).engine(), call);
}

#ifdef ALHENA_DEVICE_PASS

template <class Builtin>
void add_for_gpu(Catalogue& catalogue) {
  const std::string name = Builtin::describe().name;
  for (CompiledMeasure& compiled : catalogue.measures) {
    if (compiled.measure.name == name) compiled.on_gpu = run_builtin<Gpu, Builtin>;
  }
}

template <class... Builtins>
void add_all_for_gpu(Catalogue& catalogue) {
  (add_for_gpu<Builtins>(catalogue), ...);
}

#define ALHENA_MEASURES(source, ...) \
  void add_##source##_for_gpu(Catalogue& catalogue) { add_all_for_gpu<__VA_ARGS__>(catalogue); }

#else

template <class Builtin>
void add_for_cpu(Catalogue& catalogue) {
  CompiledMeasure compiled{.measure = Builtin::describe(), .on_cpu = run_builtin<Cpu, Builtin>};
  if constexpr (requires { &Builtin::check; }) compiled.check = Builtin::check;
  if constexpr (requires { &Builtin::settings; }) compiled.settings = Builtin::settings;
  if constexpr (requires { &Builtin::advice; }) compiled.advice = Builtin::advice;
  catalogue.measures.push_back(std::move(compiled));
}

template <class... Builtins>
void add_all_for_cpu(Catalogue& catalogue) {
  (add_for_cpu<Builtins>(catalogue), ...);
}

#define ALHENA_MEASURES(source, ...) \
  void add_##source##_for_cpu(Catalogue& catalogue) { add_all_for_cpu<__VA_ARGS__>(catalogue); }

#endif

}  // namespace alhena::detail::builtin
