"""Reading and writing, in a terminal or through a pipe."""

import os
import select
import sys
import time

from rich.console import Console, RenderableType
from rich.text import Text

_PAUSE_SECONDS = 0.7


class Screen:
    def __init__(self) -> None:
        # With NO_COLOR Rich would still send bold and dim. Plain text is what is wanted.
        plain = bool(os.environ.get("NO_COLOR"))
        self._console = Console(
            highlight=False, markup=False, emoji=False, color_system=None if plain else "auto"
        )
        self._live = sys.stdin.isatty() and sys.stdout.isatty()
        self.ascii_only = self._console.options.ascii_only

    def show(self, *things: RenderableType) -> None:
        for thing in things:
            self._console.print(thing)

    def complain(self, message: str) -> None:
        self.show(Text(message, "red"))

    def ask(self, prompt: str) -> str:
        """Raises EOFError when the input ends."""
        line = input(prompt)
        if not sys.stdin.isatty():
            print(line)  # So that a piped game reads like a typed one.
        return line

    def confirm(self, question: str) -> bool:
        while True:
            answer = self.ask(f"{question} [y/N] ").strip().casefold()
            if answer in ("y", "yes", "n", "no", ""):
                return answer.startswith("y")
            self.complain("Answer y or n first.")

    def pause(self) -> bool:
        """Wait long enough to follow a bot. True if Enter asks to hurry."""
        if not self._live:
            return True
        if os.name != "posix":
            time.sleep(_PAUSE_SECONDS)
            return False
        typed, _, _ = select.select([sys.stdin], [], [], _PAUSE_SECONDS)
        return bool(typed and sys.stdin.readline())
