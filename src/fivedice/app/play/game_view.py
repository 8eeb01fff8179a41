"""A game as every client sees it, with all that a page needs to show it without scoring."""

from pydantic import BaseModel, Field

from fivedice.app.abilities import AbilitiesView, Machine, abilities_view
from fivedice.app.play.scorecard_view import ScorecardView, scorecard_of
from fivedice.app.play.sentences import cheer_for, entry_sentence, result_sentence, roll_sentence
from fivedice.app.play.series import SeriesView, series_of
from fivedice.app.wording import Text
from fivedice.host.ids import device_id
from fivedice.records.game_links.reading import read_code
from fivedice.rules import Entry, RuleSet, Seat
from fivedice.rules.pad.sums import NOTHING, Sum
from fivedice.rules.play.audit import LoggedRoll
from fivedice.rules.play.seat import FormerEntry
from fivedice.store.games import SavedGame

_NO_BREAK_SPACE = "\u00a0"


class EntryView(BaseModel):
    box: str
    points: int
    yahtzee_bonus: int
    dice: list[int] | None
    version: int = Field(description="The version at which it was entered.")
    was: list[FormerEntry] = Field(description="What it said before each correction.")
    words: Text


class TakenBackView(BaseModel):
    entry: EntryView
    in_round: int = Field(description="The round whose entry it was.")
    version: int = Field(description="The version at which it was taken back.")


class FigureView(BaseModel):
    points: int
    text: Text = Field(description="The points, or a word that says more during play.")
    tone: str | None


class TurnView(BaseModel):
    seat: int | None = Field(default=None, description="Null when there is no turn to play.")
    dice: list[int] = []
    held: list[int] = Field(
        default=[], description="The places that were kept for the latest roll."
    )
    rolls_left: int = 0
    choices: dict[str, int] = {}
    yahtzee_bonus: int = 0
    joker: Text | None = Field(default=None, description="The ruling, when the dice are a Joker.")
    words: Text | None = Field(default=None, description="The latest roll, for onlookers.")
    cheer: Text | None = Field(default=None, description="What that roll has newly made.")


class PlayerView(BaseModel):
    name: str
    bot: str | None
    boxes: dict[str, int]
    total: int
    upper_subtotal: int
    upper_bonus: int
    upper_pace: int = Field(description="Points ahead of three of each face; behind is negative.")
    upper_bonus_possible: bool = Field(description="False if out of reach, or not in the rules.")
    lower_subtotal: int
    yahtzee_bonus: int
    joker_ready: bool = Field(description="Whether five alike would now be a Joker.")
    joker_from: int | None = Field(description="The first round that could have had a Joker.")
    next_yahtzee_bonus: int
    sums: dict[str, list[FigureView]] = Field(description="By each row of sums on the scorecard.")
    entries: list[EntryView] = Field(description="One for each round played.")
    rank: int | None
    left: bool
    phone: bool = Field(description="Whether a device holds this seat.")
    device: str | None = Field(description="That device's id in this game. It is no secret.")
    hints: int = Field(description="The rolls on which the coach spoke.")
    due: bool = Field(description="Whether this player may score now.")
    can_undo: bool
    taken_back: TakenBackView | None = Field(description="The entry that `redo` would put back.")
    undone: list[TakenBackView] = Field(description="All that can be put back. That one is last.")
    turn: TurnView = Field(
        description="Their own dice. With real dice several players may have some."
    )


class RivalView(BaseModel):
    name: str
    total: int = Field(description="After the turns in `entries`.")
    final: int
    hints: int
    entries: list[EntryView] = Field(description="Only the rounds that the player has played.")


class GameView(BaseModel):
    id: str
    version: int
    revision: int = Field(description="Rises with each change that is not a move.")
    rules: str
    dice: str
    coach: str
    started: str
    round: int
    finished: bool
    abandoned: bool
    winners: list[int]
    result: Text | None = Field(description="How the game ended, in words.")
    rematch: str | None
    daily: str | None = Field(description="The day whose dice it has, if it is a daily game.")
    origin: str = Field(description="played, or link for a game that was sent here.")
    rival: RivalView | None = Field(description="Whose challenge it answers, while in play.")
    series: SeriesView
    can_add: bool = Field(description="Whether a forgotten player can still be added.")
    seed_hash: str | None = Field(description="With virtual dice, the SHA-256 of the seed.")
    seed: str | None = Field(description="Null until a virtual game is over.")
    players: list[PlayerView]
    turn: TurnView
    scorecard: ScorecardView
    can: AbilitiesView
    waiting: Text | None = Field(default=None, description="What a bot waits for, if it must.")


class RollsView(BaseModel):
    seed: str | None
    seed_hash: str
    rolls: list[LoggedRoll]


def view_of(saved: SavedGame, machine: Machine) -> GameView:
    game = saved.game
    players = [_player(saved, number, rank) for number, rank in enumerate(game.ranks)]
    return GameView(
        id=saved.id,
        version=game.version,
        revision=saved.revision,
        rules=game.rules.id,
        dice=game.dice_kind,
        coach=game.coach,
        started=saved.started,
        round=game.round,
        finished=game.finished,
        abandoned=game.abandoned,
        winners=list(game.winners),
        result=result_sentence(game) if game.finished else None,
        rematch=saved.rematch,
        daily=saved.daily.isoformat() if saved.daily else None,
        origin=saved.origin,
        rival=_rival(saved),
        series=series_of(saved.series),
        can_add=game.can_add and not saved.stays_alone,
        seed_hash=saved.seed_hash if game.virtual else None,
        seed=saved.revealed_seed,
        players=players,
        turn=TurnView() if game.turn is None else players[game.turn].turn,
        scorecard=scorecard_of(game.rules),
        can=abilities_view(machine.can(game.rules)),
    )


def _rival(saved: SavedGame) -> RivalView | None:
    sent = saved.challenges and read_code(saved.challenges[0]).games[0].game
    if not sent or saved.game.finished:
        return None
    (whole,), (own,) = sent.seats, saved.game.seats
    so_far = whole.rewrite(whole.entries[: len(own.entries)])
    return RivalView(
        name=whole.name,
        total=so_far.card.total,
        final=whole.card.total,
        hints=whole.hints,
        entries=[_entry(whole.name, each, sent.rules) for each in so_far.entries],
    )


def _player(saved: SavedGame, number: int, rank: int | None) -> PlayerView:
    game = saved.game
    seat = game.seats[number]
    card, holder, undone = seat.card, saved.holders[number], _undone(seat)
    return PlayerView(
        name=seat.name,
        bot=seat.player.bot,
        boxes=card.boxes,
        total=card.total,
        upper_subtotal=card.upper_subtotal,
        upper_bonus=card.upper_bonus,
        upper_pace=card.upper_pace,
        upper_bonus_possible=card.upper_bonus_possible,
        lower_subtotal=card.lower_subtotal,
        yahtzee_bonus=card.yahtzee_bonus,
        joker_ready=card.joker_ready,
        joker_from=_first_joker_round(seat),
        next_yahtzee_bonus=card.next_yahtzee_bonus,
        entries=[_entry(seat.name, each, game.rules) for each in seat.entries],
        sums={row.id: _figures(seat, row) for row in game.rules.all_sums},
        rank=rank,
        left=seat.left,
        phone=holder is not None,
        device=holder and device_id(saved.id, holder),
        hints=seat.hints,
        due=number in game.due,
        can_undo=number in game.undoable and not saved.challenges,
        taken_back=undone[-1] if undone else None,
        undone=undone,
        turn=_turn(number, seat) if number in game.due else TurnView(),
    )


def _figures(seat: Seat, row: Sum) -> list[FigureView]:
    figures = seat.card.figures(row)
    if seat.left and row.kind == "race":
        figures = [NOTHING] * len(figures)
    return [FigureView(points=each.points, text=each.text, tone=each.tone) for each in figures]


def _entry(name: str, entry: Entry, rules: RuleSet) -> EntryView:
    return EntryView(
        box=entry.box,
        points=entry.points,
        yahtzee_bonus=entry.yahtzee_bonus,
        dice=None if entry.dice is None else list(entry.dice),
        version=entry.version,
        was=list(entry.was),
        words=entry_sentence(name, entry, rules.box(entry.box).name),
    )


def _first_joker_round(seat: Seat) -> int | None:
    if not seat.card.joker_ready and not seat.card.next_yahtzee_bonus:
        return None
    return max(seat.turn_of(box.id) or 0 for box in seat.card.rules.yahtzee_boxes) + 2


def _undone(seat: Seat) -> list[TakenBackView]:
    return [
        TakenBackView(
            entry=_entry(seat.name, each.entry, seat.card.rules),
            in_round=each.turn + 1,
            version=each.version,
        )
        for each in seat.taken_back
    ]


def _turn(number: int, seat: Seat) -> TurnView:
    if not seat.rolls:
        return TurnView(seat=number, rolls_left=seat.rolls_left)
    ruling = seat.card.joker(seat.dice)
    *earlier, cheer = (cheer_for(seat.card, roll.dice) for roll in seat.rolls[-2:])
    return TurnView(
        seat=number,
        dice=list(seat.dice),
        held=list(seat.rolls[-1].held),
        rolls_left=seat.rolls_left,
        choices=seat.card.choices(seat.dice),
        yahtzee_bonus=seat.card.bonus_for(seat.dice),
        joker=ruling.reason if ruling else None,
        words=roll_sentence(seat, _NO_BREAK_SPACE),
        cheer=None if cheer in earlier else cheer,
    )
