#include "alhena/gpu/inventory.hpp"

namespace alhena::detail {
namespace {

[[noreturn]] void refuse() {
  const std::string lack = "this build has no CUDA back end";
  const std::string remedy = ". Build again with nvcc on the PATH";
  const std::string models = installed_models();
  if (models.empty()) throw Error(lack + remedy);
  throw UnusableCard(lack + " for the " + models + remedy);
}

}  // namespace

std::vector<std::string> visible_cards() { refuse(); }

Card open_card(int) { refuse(); }

}  // namespace alhena::detail
