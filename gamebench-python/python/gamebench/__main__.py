"""The `gamebench` program."""

import signal
import sys

from . import _native


def main() -> int | None:
    # The program handles Ctrl-C itself, and Python's handler would only swallow it.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["gamebench", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
