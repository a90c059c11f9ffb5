"""The `alhena` command."""

import os
import signal
import sys
from typing import NoReturn

from ._files import PROGRAMS


def main() -> NoReturn:
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    os.execv(PROGRAMS / "toolkits/alhena", ["alhena", *sys.argv[1:]])


if __name__ == "__main__":
    main()
