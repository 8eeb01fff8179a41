"""The loop of a terminal game: show the table, read a line, make the move."""

from collections.abc import Sequence
from contextlib import suppress

from fivedice.app.application import App
from fivedice.app.play.sentences import roll_sentence
from fivedice.cli.terminal import drawing
from fivedice.cli.terminal.commands import Enter, Show, help_for, read_command
from fivedice.cli.terminal.screen import Screen
from fivedice.host.actions import Action, StaleMoveError, Throw
from fivedice.rules import FivediceError, Game, Keep, RuleError, Score
from fivedice.rules.moves import Move
from fivedice.rules.pad.dice import places_of
from fivedice.rules.play.facts import Added, Entered, Erased, Hinted, Restored, Scored, Shown
from fivedice.rules.text.words import in_letters
from fivedice.store.games import SavedGame


class Session:
    def __init__(self, app: App, saved: SavedGame) -> None:
        self._app = app
        self._saved = saved
        self._screen = Screen()
        self._drawn: object = None
        self._hurry = False

    @property
    def _game(self) -> Game:
        return self._saved.game

    def run(self, own_bots: Sequence[str] = ()) -> None:
        """`own_bots` are as they were named on the command line, for saying how to go on."""
        self._screen.show(f"Game {self._saved.id}. Type help at any time.")
        if self._game.virtual:
            self._screen.show(f"Seed hash {self._saved.seed_hash}")
        with suppress(EOFError, KeyboardInterrupt):
            while (number := self._game.turn) is not None:
                if self._game.bot_to_move:
                    self._watch_bot(number)
                else:
                    self._hurry = False
                    self._draw(number)
                    self._take_line(number)
        if self._game.finished:
            self._screen.show("", drawing.all_cards(self._game), drawing.result(self._game))
            self._screen.show(f"To see luck and mistakes: fivedice review {self._saved.id}")
            if self._saved.revealed_seed is not None:
                self._screen.show(f"To check the dice: fivedice verify {self._saved.id}")
        else:
            flags = "".join(f" --bot {bot}" for bot in own_bots)
            command = f"fivedice play --resume {self._saved.id}{flags}"
            self._screen.show("", f"Saved. To go on: {command}")

    def _draw(self, number: int) -> None:
        """Only when the position is new, so that a typo or a hint does not scroll it away."""
        seat = self._game.seats[number]
        position = (number, seat.card, seat.dice, seat.rolls_left if self._game.virtual else None)
        if position == self._drawn:
            return
        self._drawn = position
        self._screen.show(drawing.heading(self._game, seat))
        if seat.rolls or not self._game.virtual:
            self._screen.show(drawing.one_card(seat))
        if seat.rolls:
            self._screen.show(drawing.dice_picture(seat.rolls[-1], self._screen.ascii_only))
            if ruling := seat.card.joker(seat.dice):
                self._screen.show(ruling.reason)

    def _prompt(self) -> str:
        game = self._game
        if not game.dice:
            real = f"A box and its points, or {in_letters(game.rules.dice)} dice"
            return "Press Enter to roll" if game.virtual else real
        has_hints = self._app.can(game.rules).coach
        if game.virtual and game.rolls_left:
            left = f"{game.rolls_left} roll{'s' * (game.rolls_left > 1)} left"
            return (
                f"{left}. Faces to keep, {'roll, a box or hint' if has_hints else 'roll or a box'}"
            )
        return "A box, or hint" if has_hints else "A box"

    def _take_line(self, number: int) -> None:
        line = self._screen.ask(f"{self._prompt()}> ")
        try:
            match read_command(line, self._game):
                case Keep() as keep:
                    self._roll(number, keep)
                case Score() as score:
                    self._score(number, score)
                case Show(dice, box):
                    self._move(Shown(number, dice))
                    if box:
                        self._score(number, Score(box))
                case Enter(box, points):
                    self._fill(number, Entered(number, box, points))
                case Added() as added:
                    self._move(added)
                    self._screen.show(f"{added.name} has joined, and plays last.")
                case "hint":
                    self._hint(number)
                case "undo":
                    self._undo()
                case "redo":
                    self._redo()
                case "cards":
                    self._screen.show(drawing.all_cards(self._game))
                case "help":
                    self._screen.show(drawing.help_table(help_for(self._game)))
                case "quit":
                    raise EOFError
        except StaleMoveError:
            self._screen.complain("The game has moved on elsewhere. This is how it stands now.")
        except FivediceError as error:
            self._screen.complain(error.message)
        self._saved = self._app.play.load(self._saved.id)  # It may be open in a browser too.

    def _move(self, action: Action) -> None:
        self._saved = self._app.play.move(self._saved.id, action, self._game.version)

    def _fill(self, number: int, action: Action) -> None:
        before = self._game.seats[number]
        self._move(action)
        self._screen.show(drawing.latest_entry(before, self._game.seats[number]))

    def _roll(self, number: int, keep: Keep) -> None:
        rolls = self._game.seats[number].rolls
        hold = places_of(keep.faces, self._game.dice, rolls[-1].held if rolls else ())
        if not rolls or self._tutor_lets(number, keep) is not False:
            self._move(Throw(hold))

    def _score(self, number: int, score: Score) -> None:
        choices = self._game.choices
        agreed = self._tutor_lets(number, score) if choices else None
        if agreed is None and choices.get(score.box) == 0 and any(choices.values()):
            agreed = self._screen.confirm(f"Take 0 in {self._game.rules.box(score.box).name}?")
        if agreed is not False:
            self._fill(number, Scored(score.box, number))

    def _tutor_lets(self, number: int, move: Move) -> bool | None:
        """The player's answer if the tutor spoke up, and None if it did not."""
        self._saved, hint = self._app.coaching.ask(self._saved.id, number, self._game.version, move)
        if hint is None:
            return None
        words = next(option.words for option in hint.options if option.move == move)
        self._screen.show(
            f'Coach: "{words}" gives away {hint.cost_of(move):.1f} points on average.'
        )
        agreed = self._screen.confirm("Play it anyway?")
        if not agreed:
            self._screen.show("Think again, or type hint.")
        return agreed

    def _hint(self, number: int) -> None:
        self._app.can(self._game.rules).check_coach()
        if not self._game.virtual:
            self._game.apply(Hinted(number))  # Any refusal comes before the question.
            if (left := self._ask_rolls_left()) is None:
                return
            if left != self._game.rolls_left:
                self._move(Shown(number, self._game.dice, left))
        self._saved, hint = self._app.coaching.ask(self._saved.id, number, self._game.version)
        if hint:
            self._screen.show(drawing.hint_text(hint))

    def _ask_rolls_left(self) -> int | None:
        while answer := self._screen.ask("Rolls left (2, 1 or 0)> ").strip().casefold():
            if answer in ("0", "1", "2"):
                return int(answer)
            if answer == "quit":
                raise EOFError
            self._screen.complain(
                "Type 2 after your first roll, 1 after the second, or 0. Enter alone goes back."
            )
        return None

    def _undo(self) -> None:
        game = self._game
        if not game.undoable:
            filled = any(seat.entries and not seat.player.bot for seat in game.seats)
            why = " A box stands once a person has rolled." if filled else ""
            raise RuleError("nothing_to_undo", f"There is nothing to undo.{why}")
        entries = [(n, entry) for n in game.undoable for entry in game.seats[n].entries]
        number, entry = max(entries, key=lambda pair: pair[1].version)
        self._move(Erased(number, entry.box))
        name, box = game.seats[number].name, game.rules.box(entry.box).name
        self._screen.show(f"{name}'s {box} is open again. To put it back, type redo.")

    def _redo(self) -> None:
        game = self._game
        waiting = [(n, seat.taken_back[-1]) for n, seat in enumerate(game.seats) if seat.taken_back]
        if not waiting:
            raise RuleError("nothing_to_redo", "There is nothing to put back.")
        number, taken = max(waiting, key=lambda pair: pair[1].version)
        self._move(Restored(number))
        name, box = game.seats[number].name, game.rules.box(taken.entry.box).name
        self._screen.show(f"{name}'s {taken.entry.points} is back in {box}.")

    def _watch_bot(self, number: int) -> None:
        before = self._game.seats[number]
        if not before.rolls:
            self._screen.show(drawing.heading(self._game, before))
        self._hurry = self._hurry or self._screen.pause()
        self._saved = self._app.bots.step(self._saved)
        self._drawn = None
        after = self._game.seats[number]
        if len(after.entries) > len(before.entries):
            self._screen.show(drawing.latest_entry(before, after))
        elif after.rolls:
            self._screen.show(f"  {roll_sentence(after, ' ')}")
