#include "alhena/app/serve/serve.hpp"

#include <fmt/format.h>
#include <sys/prctl.h>

#include <csignal>
#include <cstdlib>

#include "alhena/app/devices.hpp"
#include "alhena/app/serve/message.hpp"
#include "alhena/gpu/inventory.hpp"

namespace alhena::app::detail {
namespace {

Message list_options(const Options& options) {
  Message reply;
  for (const auto& option : options.declared())
    reply.insert(reply.end(), {option.name, option.placeholder, option.help});
  return reply;
}

Message check(const Options& options, const Message& words) try {
  options.parse(words);
  return {};
} catch (const UsageError& error) {
  return {error.what()};
}

Message list_cards() try {
  choose_device({}, DeviceWish::cpu);  // which narrows CUDA_VISIBLE_DEVICES to what the batch system granted
  const char* const shown = std::getenv("CUDA_VISIBLE_DEVICES");
  Message reply;
  for (const std::string& card : alhena::detail::visible_cards()) {
    const std::size_t index = reply.size() / 2;
    reply.insert(reply.end(), {card, shown == nullptr ? std::to_string(index) : split_commas(shown).at(index)});
  }
  return reply;
} catch (const Error&) {
  return {};
}

Message describe_device(Layouts layouts) {
  const CardChoice choice = choose_device({}, DeviceWish::automatic);
  return {fmt::format("{:d}{:d}{:d}{:d}", layouts.sweep, layouts.pull, layouts.push, layouts.backward),
          choice.card ? choice.card->name : choice.reason, std::to_string(choice.card ? choice.card->free_bytes : 0)};
}

}  // namespace

int serve_batch(const std::function<void(Options&)>& declare, Layouts layouts, std::string_view results,
                const std::function<int(int, char**)>& run) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  Options options;
  declare(options);
  while (std::optional<Message> request = receive_message(kWorkerSocket)) {
    const std::string& verb = request->front();
    Message reply;
    if (verb == "options") reply = list_options(options);
    if (verb == "check") reply = check(options, {request->begin() + 1, request->end()});
    if (verb == "cards") reply = list_cards();
    if (verb == "device") reply = describe_device(layouts);
    if (verb == "results") reply = {std::string(results)};
    if (verb == "run") reply = {std::to_string(run(static_cast<int>(request->size()), pointers_to(*request).data()))};
    send_message(kWorkerSocket, reply);
  }
  return 0;
}

}  // namespace alhena::app::detail
