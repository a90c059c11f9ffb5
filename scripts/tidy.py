#!/usr/bin/env python3
"""tidy.py CLANG_TIDY BUILD JOBS SOURCE...: runs clang-tidy on the sources, as BUILD compiles them.

Most of its time goes to the system's headers, so sources of one folder that have the same flags are checked as one.
Where that finds anything, which may be only a clash of their private names, each is checked alone, and that counts.
"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

MOST_JOINED = 8
OPTIONS = ("--config-file=.clang-tidy", "--quiet")
COMPILER_OPTIONS = ("-Werror", "-Wno-unknown-warning-option", "-fno-caret-diagnostics")


@dataclass
class Unit:
    file: Path
    source: Path  # another file if `file` is a generated wrapper, which compiles it for a device
    directory: str
    flags: str


def read_units(build: Path) -> list[Unit]:
    """Each source once as host code, and once as device code, which is as the emulator builds it."""
    entries = [e for e in json.loads((build / "compile_commands.json").read_text()) if "nvcc" not in e["command"]]
    units: dict[tuple[Path, bool], Unit] = {}
    for entry in sorted(entries, key=lambda entry: "tests/emulator/include" not in entry["command"]):
        file = Path(entry["file"])
        included = re.search(r'^#include "(/.*)"', file.read_text(), re.M)
        source = Path(included[1]).resolve() if included else file
        # Without GCC's precompiled headers, which would also hide a missing include.
        flags = re.sub(r" -include \S*cmake_pch\.hxx", "", entry["command"].rpartition(" -o ")[0])
        if file.parent.name == "united":  # by alhena_unite
            for member in map(Path, re.findall(r'^#include "(.*)"', file.read_text(), re.M)):
                units.setdefault((member.resolve(), False), Unit(member, member, entry["directory"], flags))
        else:
            units.setdefault((source, bool(included)), Unit(file, source, entry["directory"], flags))
    return list(units.values())


def group(units: list[Unit]) -> list[list[Unit]]:
    """The largest go first, so that the jobs end together."""
    alike: dict[tuple[Path, str], list[Unit]] = defaultdict(list)
    for unit in units:
        alike[unit.file.parent, re.sub(r" -O\d", "", unit.flags)].append(unit)
    groups = [same[i : i + MOST_JOINED] for same in alike.values() for i in range(0, len(same), MOST_JOINED)]
    return sorted(groups, key=lambda units: -sum(unit.source.stat().st_size for unit in units))


def findings(program: str, folder: Path, file: Path, like: Unit) -> str:
    command = f'{like.flags} -iquote "{like.file.parent}" -c "{file}"'
    entry = {"directory": like.directory, "file": str(file), "command": command}
    (folder / "compile_commands.json").write_text(json.dumps([entry]))
    words = [program, "-p", str(folder), *OPTIONS, *(f"--extra-arg={word}" for word in COMPILER_OPTIONS), str(file)]
    done = subprocess.run(words, capture_output=True, text=True, check=False)
    return "" if done.returncode == 0 else f"{done.stdout}{done.stderr}clang-tidy refuses {file}\n"


def with_own_main(file: Path, number: int) -> str:
    return re.sub(r"^int main\b", f"int main_{number}", file.read_text(), flags=re.M)


def check(program: str, folder: Path, units: list[Unit]) -> bool:
    folder.mkdir(parents=True, exist_ok=True)
    if len(units) > 1:
        joined = folder / "joined.cpp"
        joined.write_text("".join(with_own_main(unit.file, number) for number, unit in enumerate(units)))
        said = findings(program, folder, joined, units[0])
        (folder / "joined.log").write_text(said)
        if not said:
            return True
    said = "".join(findings(program, folder, unit.file, unit) for unit in units)
    print(said, end="", flush=True)
    return not said


def main() -> int:
    program, build, jobs, *sources = sys.argv[1:]
    wanted = {Path(source).resolve() for source in sources}
    units = [unit for unit in read_units(Path(build)) if unit.source.resolve() in wanted]
    unbuilt = wanted - {unit.source.resolve() for unit in units}
    for source in sorted(unbuilt):
        print(f"The host compiler does not build {source}, so clang-tidy cannot check it.", file=sys.stderr)
    folder = Path(build).resolve() / "lint"
    with ThreadPoolExecutor(int(jobs)) as pool:
        passed = list(pool.map(lambda job: check(program, folder / str(job[0]), job[1]), enumerate(group(units))))
    return 0 if all(passed) and not unbuilt else 1


if __name__ == "__main__":
    sys.exit(main())
