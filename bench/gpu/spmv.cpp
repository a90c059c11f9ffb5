#include "bench/gpu/spmv.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <cmath>
#include <cstdlib>
#include <memory>

#include "alhena/core/base/error.hpp"
#include "alhena/core/base/parallel.hpp"
#include "alhena/core/base/stopwatch.hpp"
#include "alhena/gpu/array.hpp"

namespace alhena::bench {
namespace {

using Library = CusparseLibrary;
using Owner = std::unique_ptr<void, Library::Status (*)(Library::Handle)>;

void require(Library::Status status) {
  if (status != 0) throw Error(fmt::format("cuSPARSE failed with status {}", status));
}

template <class Create, class... Arguments>
Owner make(Owner::deleter_type destroy, Create create, Arguments... arguments) {
  Library::Handle handle = nullptr;
  require(create(&handle, arguments...));
  return {handle, destroy};
}

HostArray<std::uint32_t> rows_of_entries(const Matrix& matrix) {
  HostArray<std::uint32_t> rows(matrix.columns.size());
  detail::parallel_for(matrix.offsets.size() - 1, [&](std::size_t row) {
    std::fill(rows.data() + matrix.offsets[row], rows.data() + matrix.offsets[row + 1], row);
  });
  return rows;
}

}  // namespace

CusparseLibrary::CusparseLibrary() {
  const char* const variable = std::getenv("ALHENA_CUSPARSE");
  void* const library = dlopen(variable != nullptr && *variable != '\0' ? variable : "libcusparse.so.12", RTLD_NOW);
  if (library == nullptr) throw Error(fmt::format("{}; set ALHENA_CUSPARSE to its path", dlerror()));
  const auto find = [&]<class Function>(Function& function, const char* name, bool is_needed = true) {
    function = reinterpret_cast<Function>(dlsym(library, name));
    if (function == nullptr && is_needed) throw Error(fmt::format("cuSPARSE has no {}", name));
  };
  find(create, "cusparseCreate");
  find(destroy, "cusparseDestroy");
  find(set_stream, "cusparseSetStream");
  find(create_csr, "cusparseCreateCsr");
  find(create_coo, "cusparseCreateCoo");
  find(destroy_matrix, "cusparseDestroySpMat");
  find(create_vector, "cusparseCreateDnVec");
  find(destroy_vector, "cusparseDestroyDnVec");
  find(buffer_size, "cusparseSpMV_bufferSize");
  find(preprocess, "cusparseSpMV_preprocess", false);
  find(multiply, "cusparseSpMV");
}

double seconds_of(const detail::Device& device, const std::function<void()>& work) {
  constexpr int kRepeats = 10;
  work();
  device.synchronize();
  const detail::Stopwatch watch;
  for (int i = 0; i < kRepeats; ++i) work();
  device.synchronize();
  return watch.seconds() / kRepeats;
}

BestProduct best_product(const Library& library, const GpuOptions& gpu, const Matrix& matrix, std::span<const float> x,
                         const std::function<void(std::span<const float>)>& check) {
  const auto device = std::make_shared<detail::Device>(gpu);
  const auto size = std::ssize(x);
  const auto entries = std::ssize(matrix.columns);
  detail::DeviceArray<std::uint32_t> offsets(device, std::span(matrix.offsets));
  detail::DeviceArray<std::uint32_t> rows(device, std::span<const std::uint32_t>(rows_of_entries(matrix)));
  detail::DeviceArray<std::uint32_t> columns(device, std::span(matrix.columns));
  detail::DeviceArray<float> ones(device, std::span<const float>(HostArray<float>(entries, 1)));
  detail::DeviceArray<float> input(device, x);
  detail::DeviceArray<float> output(device, x.size());

  const Owner handle = make(library.destroy, library.create);
  require(library.set_stream(handle.get(), device->stream()));
  const Owner in = make(library.destroy_vector, library.create_vector, size, input.data(), Library::kFloat);
  const Owner out = make(library.destroy_vector, library.create_vector, size, output.data(), Library::kFloat);

  BestProduct best{"", INFINITY};
  for (const auto& choice : {std::pair(Library::kCsr1, "CSR_ALG1"), std::pair(Library::kCsr2, "CSR_ALG2"),
                             std::pair(Library::kCoo1, "COO_ALG1"), std::pair(Library::kCoo2, "COO_ALG2")}) {
    const int algorithm = choice.first;
    const bool is_csr = algorithm == Library::kCsr1 || algorithm == Library::kCsr2;
    const Owner sparse =
        is_csr ? make(library.destroy_matrix, library.create_csr, size, size, entries, offsets.data(), columns.data(),
                      ones.data(), Library::kIndex32, Library::kIndex32, Library::kFromZero, Library::kFloat)
               : make(library.destroy_matrix, library.create_coo, size, size, entries, rows.data(), columns.data(),
                      ones.data(), Library::kIndex32, Library::kFromZero, Library::kFloat);
    const auto call = [&](auto function, auto last) {
      const float alpha = 1;
      const float beta = 0;
      require(function(handle.get(), Library::kPlain, &alpha, sparse.get(), in.get(), &beta, out.get(), Library::kFloat,
                       algorithm, last));
    };
    std::size_t bytes = 0;
    call(library.buffer_size, &bytes);
    detail::DeviceArray<std::byte> buffer(device, bytes + 1);
    if (is_csr && library.preprocess != nullptr) call(library.preprocess, buffer.data());
    device->zero(output.data(), x.size_bytes());
    const double seconds = seconds_of(*device, [&] { call(library.multiply, buffer.data()); });
    HostArray<float> product(x.size());
    device->copy(product.data(), output.data(), x.size_bytes());
    check(product);
    if (seconds < best.seconds) best = {choice.second, seconds};
  }
  return best;
}

}  // namespace alhena::bench
