#include "alhena/core/base/error.hpp"
#include "alhena/core/io/output/batch_encoder.hpp"

namespace alhena::detail {

void require_batch_encoder(OutputFormat) {
  throw Error("this build of Alhena cannot write Parquet or Arrow. Write CSV instead", ErrorKind::output);
}

std::unique_ptr<BatchEncoder> open_batch_encoder(OutputFormat format, std::span<const OutputColumn>, const Properties&,
                                                 ByteSink) {
  require_batch_encoder(format);
  return nullptr;
}

}  // namespace alhena::detail
