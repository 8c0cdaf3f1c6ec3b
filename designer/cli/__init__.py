"""The command line: a thin second face on the same core. Its commands and keys are public."""

import io
import os
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType

from designer import __version__
from designer.cli import window
from designer.cli.output import BAD_INPUT, BROKEN_RULE, complain
from designer.rules import InputError, RuleError
from designer.storage import FileError

__all__ = ["main"]

_COMMANDS = ("check", "roll", "cards", "plan", "round", "duel", "import", "export")
_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, or open the window. Returns the exit status."""
    if getattr(sys, "frozen", False):
        import_module("multiprocessing").freeze_support()
    words = list(sys.argv[1:] if arguments is None else arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        if words and words[0] in _COMMANDS:
            command = _command(words[0])
            parser = ArgumentParser(f"style-designer {words[0]}", description=command.__doc__)
            command.add_arguments(parser)
            status: int = command.run(parser.parse_intermixed_args(words[1:]))
            sys.stdout.flush()
            return status
        if any(word.startswith("-") for word in words):
            words = _window_parser().parse_args(words).files
        return window.run(words)
    except (InputError, FileError) as error:
        complain(error)
        return BAD_INPUT
    except RuleError as error:
        complain(error)
        return BROKEN_RULE
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _command(name: str) -> ModuleType:
    return import_module(f"designer.cli.{'import_styles' if name == 'import' else name}")


def _window_parser() -> ArgumentParser:
    commands = "\n".join(f"  {name:8}{_command(name).__doc__}" for name in _COMMANDS)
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
