"""The `rimecluster` command, and its exit status. The work is in `commands`, which loads only once it is needed."""

import gc
import io
import os
import signal
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence

from core.base.errors import OUT_OF_MEMORY, UserError
from core.base.no_pandas import keep_pandas_out
from core.base.text import LANGUAGE_VARIABLE, system_locale, use_language
from rimegui.cli.options import build_parser

#: The status for a problem that the user can put right, as argparse has it, and the shell's for Ctrl+C.
REFUSED = 2
INTERRUPTED = 130
TERMINATED = 143

#: Importing numba makes a million objects that never die, and the collector would keep walking through them.
OBJECTS_BETWEEN_COLLECTIONS = 2_000_000
#: Worker threads need the interpreter between kernel calls, and would wait 5 ms for it by default.
SECONDS_BETWEEN_THREAD_SWITCHES = 0.0005


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe on Windows would otherwise get the local code page, which lacks most characters.
            stream.reconfigure(encoding="utf-8", errors="replace")
    use_language(os.environ.get(LANGUAGE_VARIABLE) or system_locale())
    options = build_parser().parse_args(arguments)
    try:
        _command(options.command)(options)
    except UserError as error:
        from rimegui.cli.mistakes import error_text

        print(error_text(error), file=sys.stderr)
        return REFUSED
    except MemoryError:
        print(OUT_OF_MEMORY, file=sys.stderr)
        return REFUSED
    except (KeyboardInterrupt, BrokenPipeError):
        return INTERRUPTED
    return 0


def _command(name: str) -> Callable[[Namespace], None]:
    if name == "inspect":
        from rimegui.cli.inspecting import inspect

        return inspect
    from rimegui.cli.commands import COMMANDS

    return COMMANDS[name]


def process() -> int:
    """`main`, tuned for a process that does nothing else."""
    keep_pandas_out()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    sys.setswitchinterval(SECONDS_BETWEEN_THREAD_SWITCHES)
    # Unwinding removes the file that is half written.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(TERMINATED))
    try:
        return main()
    finally:
        gc.freeze()


if __name__ == "__main__":
    sys.exit(process())
