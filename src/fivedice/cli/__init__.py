"""The `fivedice` command. Each command imports its heavy parts only when it runs."""

import io
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from fivedice import FivediceError, __version__
from fivedice.cli.advise import advise
from fivedice.cli.export import backup, export
from fivedice.cli.games import games
from fivedice.cli.importing import add, import_games, imports
from fivedice.cli.odds import odds
from fivedice.cli.owners_link import key
from fivedice.cli.play import play
from fivedice.cli.rename import rename
from fivedice.cli.review import review
from fivedice.cli.score import score
from fivedice.cli.serve import serve
from fivedice.cli.simulate import simulate
from fivedice.cli.solve import solve
from fivedice.cli.stats import stats
from fivedice.cli.verify import verify

BAD_INPUT = 2

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    serve,
    key,
    play,
    score,
    advise,
    odds,
    solve,
    simulate,
    review,
    verify,
    games,
    stats,
    rename,
):
    app.command()(command)
app.command("import")(import_games)
app.command()(imports)
app.command()(add)
app.command()(export)
app.command()(backup)


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Play and score Yahtzee. Without a command, opens the app in your browser."""
    if version:
        print(f"fivedice {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        serve()


def main() -> None:
    # Python gives None for a stream that was closed before the start, as by `<&-` in a shell.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
    # A name in another script must not crash a terminal that cannot show or send it.
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        status = app(prog_name="fivedice", standalone_mode=False)
        sys.stdout.flush()
    except OSError as error:
        status = _stop_after(error)
    except FivediceError as error:
        status = _refuse(error.message)
    except UnicodeEncodeError:
        status = _refuse("An argument is not valid text. Retype it.")
    except typer.TyperException as error:
        context = getattr(error, "ctx", None)
        usage = context.command_path if context else "fivedice"
        cause = error.format_message()
        status = _refuse(f"{cause if cause[-1] in '.?)' else cause + '.'} See '{usage} --help'.")
    sys.exit(status)


def _stop_after(error: OSError) -> int:
    """Such as output to a full disk. A reader that has stopped, like `head`, is no fault."""
    with suppress(OSError):
        sys.stdout.close()  # Or Python would try again at exit, and print a traceback.
    if isinstance(error, BrokenPipeError):
        return 1
    what = error.filename or "the input or output"
    return _refuse(f"Cannot use {what}: {error.strerror or error}.")


def _refuse(message: str) -> int:
    with suppress(OSError):
        print("fivedice:", " ".join(message.splitlines()), file=sys.stderr)
    return BAD_INPUT
