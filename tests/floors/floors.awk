# Prints each line that breaks the architecture's rules, and fails if there is one. Paths are from the source folder.

BEGIN {
  top = split("core/base core/comm core/io core/graph core/cpu core/engine gpu algorithms analyzer compat app", floors)
  for (i in floors) height[floors[i]] = i + 0
  height["alhena.hpp"] = top + 0.5  # it gathers the floors for programs
  split("toolkits preprocess datasets python spark examples", programs)
  for (i in programs) height[programs[i]] = top + 1
  height["bench"] = top + 2  # it generates its graphs as datasets does
  height["tests"] = top + 3

  word = "(^|[^[:alnum:]_.>:]|std::|[^[:alnum:]_>]::)"
  ending = "MPI_Abort|sigaction|std::signal|signal *\\(SIG|" word "(exit|_exit|_Exit|quick_exit|abort|terminate) *\\("
  platform = "MPI_|mpi\\.h|omp\\.h|pragma +omp|omp_[a-z]|alhena/gpu/|[<\"](cub|thrust)/|[<\"]cuda|cuda[A-Z:]|" \
             "__(global|device|host|shared)__|__CUDA|(thread|block)Idx|base/parallel\\.hpp"
  printing = "<(iostream|cstdio|stdio\\.h)>|std::(cout|cerr|clog)|fmt::print|" word "(f?printf|f?puts) *\\("
}

function folder_of(path,    parts) {
  split(path, parts, "/")
  return parts[1] == "core" ? "core/" parts[2] : parts[1]
}

function refuse(reason) {
  print FILENAME ":" FNR ": " reason
  failed = 1
}

function check_include(path,    in_library, other) {
  in_library = sub(/^alhena\//, "", path)
  other = path ~ /^emulator[.\/]/ ? "tests" : folder_of(path)
  if (path ~ /\.\.\//) {
    refuse("an include climbs out of its folder")
  } else if (other in height ? other != folder && height[other] >= height[folder] : in_library) {
    refuse(folder " includes " other ", which is not below it")
  }
}

FNR == 1 {
  folder = folder_of(FILENAME)
  if (!(folder in height)) {
    refuse(folder " is not a floor")
    nextfile
  }
}

{
  code = $0
  if (code ~ /^ *# *include *["<]/) {
    split(code, pieces, /["<>]/)
    check_include(pieces[2])
  } else {
    gsub(/"([^"\\]|\\.)*"/, "", code)
  }
  sub(/\/\/.*/, "", code)

  if (folder == "python") gsub(/MPI_Abort/, "", code)  # an exception on one rank ends the job
  if (folder != "app" && folder != "compat" && code ~ ending) refuse("only app and compat end the process or catch signals")
  if (folder == "algorithms" && code ~ platform) refuse("an algorithm uses MPI, CUDA or OpenMP")
  if (folder == "algorithms" && code ~ printing) refuse("an algorithm prints")
}

END { exit failed }
