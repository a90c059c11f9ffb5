#include "alhena/gpu/nccl_link.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <exception>
#include <optional>
#include <thread>

#include "alhena/core/base/error.hpp"
#include "alhena/core/base/stopwatch.hpp"
#include "alhena/gpu/nccl_library.hpp"

namespace alhena::detail {
namespace {

// A sweep fills the card until it ends, and becomes ready together with NCCL's kernel, which must get in first to
// overlap with it. CUDA clamps this to the highest priority that the card has.
constexpr int kUrgent = -100;

std::string library_path(const GpuOptions& options) {
  const char* const variable = std::getenv("ALHENA_NCCL");
  if (!options.nccl_library.empty()) return options.nccl_library;
  return variable != nullptr && *variable != '\0' ? variable : "libnccl.so.2";
}

// The communicator is non-blocking, and nothing here waits without a deadline: after a failure elsewhere an NCCL
// operation may never end, and only a non-blocking communicator can be aborted safely.
class NcclLink final : public Link {
 public:
  NcclLink(Communicator communicator, std::shared_ptr<Device> device, double timeout_seconds)
      : communicator_(std::move(communicator)), device_(std::move(device)), timeout_seconds_(timeout_seconds) {}
  NcclLink(const NcclLink&) = delete;
  NcclLink& operator=(const NcclLink&) = delete;

  // A rank that is unwinding may be alone in that, and the others may be waiting for it, so it waits for nobody.
  ~NcclLink() override {
    if (comm_ != nullptr && std::uncaught_exceptions() <= exceptions_at_start_) finish();
    abandon();
    if (ready_ != nullptr) cudaEventDestroy(ready_);
    if (stream_ != nullptr) cudaStreamDestroy(stream_);
  }

  void open(const std::string& path) {
    NcclLibrary::UniqueId id{};
    communicator_.agree([&] {
      if (path == "none") throw Error("NCCL is turned off", ErrorKind::device);
      nccl_.emplace(path);
      device_->synchronize();
      check(cudaStreamCreateWithPriority(&stream_, cudaStreamNonBlocking, kUrgent));
      check(cudaEventCreateWithFlags(&ready_, cudaEventDisableTiming));
      if (communicator_.is_root()) require(nccl_->get_unique_id(&id));
    });
    id = communicator_.all_gather(id)[0];
    communicator_.agree([&] {
      NcclLibrary::Config config;
      require(nccl_->init_rank(&comm_, communicator_.size(), id, communicator_.rank(), &config));
      await([] { return true; });
    });
  }

  // Both ends know every size, so both leave out the same empty messages.
  std::unique_ptr<Transfer> start(const Sends& sends, const Receives& receives) override {
    if (comm_ == nullptr) throw Error("NCCL has failed, and cannot be used again", ErrorKind::device);
    check(cudaEventRecord(ready_, device_->stream()));
    check(cudaStreamWaitEvent(stream_, ready_));
    require(nccl_->group_start());
    NcclLibrary::Result failure = NcclLibrary::kSuccess;  // the group is ended even after one
    const auto post = [&](auto operation, auto bytes, int peer) {
      if (bytes.empty() || is_failure(failure)) return;
      failure = operation(bytes.data(), bytes.size(), NcclLibrary::kByteType, peer, comm_, stream_);
    };
    for (int peer = 0; peer < communicator_.size(); ++peer) {
      post(nccl_->send, sends[peer], peer);
      post(nccl_->receive, receives[peer], peer);
      communicator_.count_sent(sends[peer].size());
    }
    const NcclLibrary::Result ended = nccl_->group_end();
    require(failure);
    require(ended);
    await([] { return true; });  // until then the work is not on the stream
    return std::make_unique<InFlight>(*this);
  }

  std::string description() const override {
    return fmt::format("card to card through NCCL {}.{}.{}", nccl_->version / 10000, nccl_->version / 100 % 100,
                       nccl_->version % 100);
  }

 private:
  class InFlight final : public Transfer {
   public:
    explicit InFlight(NcclLink& link) : link_(link) {}
    bool poll() override { return false; }
    void wait() override {
      const Stopwatch waiting;
      link_.await([&] { return link_.is_idle(); });
      link_.communicator_.count_waited(waiting.seconds());
    }

   private:
    NcclLink& link_;
  };

  static bool is_failure(NcclLibrary::Result result) {
    return result != NcclLibrary::kSuccess && result != NcclLibrary::kInProgress;
  }

  bool is_idle() const {
    const cudaError_t status = cudaStreamQuery(stream_);
    if (status != cudaErrorNotReady) check(status);
    return status == cudaSuccess;
  }

  // What this rank sent may still be on its way when its own stream is idle, and an abort would drop that.
  void finish() noexcept {
    try {
      await([&] { return is_idle(); });
      require(nccl_->finalize(comm_));
      await([] { return true; });
      nccl_->destroy(std::exchange(comm_, nullptr));
    } catch (const Error&) {
      // This rank has all its values. One that lacks some finds that out in its own wait.
    }
  }

  // Frees everything, and unlike destroying never waits for another rank.
  void abandon() {
    if (comm_ != nullptr) nccl_->abort(std::exchange(comm_, nullptr));
  }

  void require(NcclLibrary::Result result) {
    if (!is_failure(result)) return;
    abandon();
    throw Error(fmt::format("NCCL failed: {}. NCCL_DEBUG=WARN tells more, and ALHENA_NCCL=none avoids it",
                            nccl_->error_string(result)),
                ErrorKind::device);
  }

  template <class Condition>
  void await(const Condition& is_done) {
    for (const Stopwatch waited; waited.seconds() < timeout_seconds_; std::this_thread::yield()) {
      NcclLibrary::Result state = NcclLibrary::kSuccess;
      require(nccl_->get_async_error(comm_, &state));
      require(state);
      if (state == NcclLibrary::kSuccess && is_done()) return;
    }
    abandon();
    throw Error(
        fmt::format("NCCL did not finish in {} seconds: another rank or the network may have failed", timeout_seconds_),
        ErrorKind::device);
  }

  Communicator communicator_;
  std::shared_ptr<Device> device_;
  double timeout_seconds_;
  int exceptions_at_start_ = std::uncaught_exceptions();
  std::optional<NcclLibrary> nccl_;
  NcclLibrary::Comm comm_ = nullptr;
  cudaStream_t stream_ = nullptr;  // its own, so that kernels on local edges run meanwhile
  cudaEvent_t ready_ = nullptr;
};

}  // namespace

std::unique_ptr<Link> open_nccl_link(const Communicator& communicator, const std::shared_ptr<Device>& device,
                                     const GpuOptions& options) {
  auto link = std::make_unique<NcclLink>(communicator, device, options.nccl_timeout_seconds);
  link->open(library_path(options));
  return link;
}

}  // namespace alhena::detail
