"""The command line: a thin second face on the same core. Its commands and keys are public."""

import gc
import os
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from designer import __version__
from designer.cli.output import (
    BAD_INPUT,
    BROKEN_RULE,
    INTERRUPTED,
    complain,
    expand_wildcards,
    noticing_closed_pipe,
    prepare_streams,
)
from designer.cli.qt_check import require_qt
from designer.rules import InputError, RuleError
from designer.storage import FileError

__all__ = ["main"]

# Each command's module has `add_arguments` and `run`, and its docstring is the command's help.
# It is imported only when it is needed, so that the window appears before any rule loads.
_COMMAND_MODULES = {
    "check": "designer.cli.check",
    "roll": "designer.cli.roll",
    "cards": "designer.cli.cards",
    "plan": "designer.cli.plan",
    "round": "designer.cli.round",
    "duel": "designer.cli.duel",
    "import": "designer.cli.import_styles",
    "export": "designer.cli.export",
}


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command or open the window, and return the exit status."""
    if getattr(sys, "frozen", False):
        # Only a bundle needs this, and it is slow to import.
        import_module("multiprocessing").freeze_support()
    words = expand_wildcards(sys.argv[1:]) if arguments is None else list(arguments)
    prepare_streams()
    try:
        if words and words[0] in _COMMAND_MODULES:
            return _run_command(words[0], words[1:])
        return _open_window(words)
    except (InputError, FileError) as error:
        complain(error)
        return BAD_INPUT
    except RuleError as error:
        complain(error)
        return BROKEN_RULE
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _run_command(name: str, words: list[str]) -> int:
    # This loads the rules, which the window's frame does without.
    from designer.cli.arguments import add_shared_flags, read_rulebook

    command = import_module(_COMMAND_MODULES[name])
    parser = ArgumentParser(f"style-designer {name}", description=command.__doc__)
    command.add_arguments(parser)
    add_shared_flags(parser)
    arguments = parser.parse_intermixed_args(words)
    status: int = command.run(read_rulebook(arguments.house_rules), arguments)
    with noticing_closed_pipe():
        sys.stdout.flush()
    return status


def _open_window(words: list[str]) -> int:
    files = words
    # The parser imports every command for its help, so it is made only if there is a flag.
    if any(word.startswith("-") for word in words):
        files = _make_window_parser().parse_args(words).files
    for file in files:
        if not os.path.lexists(file):
            raise FileError(file, "There is no such file or command. Try --help.")
    # Starting makes many objects and little garbage. The app turns this on again.
    gc.disable()
    require_qt(window=True)
    # This loads Qt, which must be checked first and which the commands do without.
    from designer.ui.app import run_window

    return run_window([Path(file) for file in files])


def _make_window_parser() -> ArgumentParser:
    summaries = []
    for name, module in _COMMAND_MODULES.items():
        summaries.append(f"  {name:8}{import_module(module).__doc__}")
    commands = "\n".join(summaries)
    parser = ArgumentParser(
        "style-designer",
        usage="%(prog)s [FILE ...]\n       %(prog)s COMMAND ...",
        description="Martial arts for Oriental Adventures. With no command, opens the window.",
        epilog=f"commands (each has its own --help):\n{commands}",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("files", nargs="*", metavar="FILE", help="files to add to the library")
    parser.add_argument("--version", action="version", version=f"Style Designer {__version__}")
    return parser
