#!/bin/bash
# The built-in algorithms use only what the reference makes public, and the check refuses each planted exception.
source tests/support/expect.sh

check=(python3 "$PWD/tests/floors/public_api.py")
for page in docs/api*.md docs/analyzer.md; do check+=(--reference "$PWD/$page"); done
mapfile -t algorithms < <(find "$PWD/algorithms" -type f)
[[ ${algorithms[*]} == */bfs.hpp* ]] || fail "the algorithms were not found"
expect 0 '' "${check[@]}" "${algorithms[@]}"

# Each line is checked along with the real algorithms, so that none of their own names can excuse it.
cd "$scratch"
while IFS='|' read -r line reason; do
  echo "$line" >planted.hpp
  if [[ -n $reason ]]; then
    expect 1 "*planted.hpp:1: *$reason*" "${check[@]}" "${algorithms[@]}" planted.hpp
  else
    expect 0 '' "${check[@]}" "${algorithms[@]}" planted.hpp
  fi
done <<'EOF'
#include "alhena/core/engine/addressed.hpp"|
#include "alhena/core/engine/context.hpp"|core/engine/context.hpp is not a public header
#include <alhena/core/graph/shard.hpp>|core/graph/shard.hpp is not a public header
struct Mine { View<int> left, right; }; int sum = detail::Mine{}.right[vertex];|
detail::Members members;|detail::Members is internal
return alhena::detail::divide_up(n, 2);|detail::divide_up is internal
return 2 * divide_up(n, 2);|divide_up is not documented
auto& context = context_of(engine);|context_of is not documented
const auto nothing = silence<Mine>();|silence is not documented
Choice choice;|Choice is not documented
if (n > kItemsPerTask) return;|kItemsPerTask is not documented
if constexpr (Engine::Device::kIsHost) return;|the member kIsHost is not documented
double tuning = options.tuning;|the member tuning is not documented
queue->each_satisfying();|the member each_satisfying is not documented
engine.template constant_array<int>();|the member constant_array is not documented
return a.index < b.index;|treats a Vertex as a number
return label[{root[vertex]}];|treats a Vertex as a number
const Vertex first{0};|treats a Vertex as a number
return label.data()[0];|raw memory
std::atomic_ref(label[vertex]).store(1);|is atomic
AtomicView<Device, int> parent;|is atomic
throw Error("no atomic index");  // not detail::Members, nor vertex.index|
EOF
