"""Alhena for Spack. From a checkout: spack repo add spack && spack dev-build alhena@main"""

from pathlib import Path

from spack.package import CMakePackage, CudaPackage, conflicts, depends_on, variant, version


class Alhena(CMakePackage, CudaPackage):  # type: ignore[misc]
    """Distributed CPU and GPU graph analytics."""

    git = Path(__file__).resolve().parents[3].as_uri()
    version("main", branch="main")

    variant("github", default=True, description="Build the preprocessor of GitHub's event logs")
    variant("parquet", default=False, description="Read and write Parquet and Arrow")

    depends_on("c", type="build")
    depends_on("cxx", type="build")
    depends_on("cmake@3.22:", type="build")
    depends_on("pkgconfig", type="build")
    depends_on("rapidjson", type="build")
    depends_on("abseil-cpp cxxstd=20")
    depends_on("boost@1.71: +program_options")
    depends_on("bzip2")
    depends_on("expat")
    depends_on("fmt@8:")
    depends_on("libisal")
    depends_on("mpi@3:")
    depends_on("numactl")
    depends_on("xxhash@0.8:")
    depends_on("xz")
    depends_on("zstd")
    depends_on("curl", type="run")
    depends_on("simdjson@1:", when="+github")
    depends_on("arrow@23: +parquet +snappy +zstd", when="+parquet")
    depends_on("cuda@12.2:", when="+cuda")
    conflicts("%gcc@:10", msg="Alhena is C++20")

    def cmake_args(self) -> list[str]:
        arguments = [
            self.define_from_variant("ALHENA_CUDA", "cuda"),
            self.define("CMAKE_DISABLE_FIND_PACKAGE_simdjson", self.spec.satisfies("~github")),
            self.define("CMAKE_DISABLE_FIND_PACKAGE_Parquet", self.spec.satisfies("~parquet")),
        ]
        if self.spec.satisfies("+cuda") and not self.spec.satisfies("cuda_arch=none"):
            arguments.append(self.define("CMAKE_CUDA_ARCHITECTURES", list(self.spec.variants["cuda_arch"].value)))
        return arguments
