"""A game in two sentences: how good the score is and what decided it, and one thing to change."""

from collections.abc import Sequence
from typing import NamedTuple

from fivedice.coach.hints import COSTLY
from fivedice.coach.mistakes import kind_of_mistake
from fivedice.coach.reviews import Decision, PlayerReview
from fivedice.rules.mistakes import MISTAKES, Mistake
from fivedice.rules.text.messages import Joined, Message
from fivedice.rules.text.words import quoted_in_full

# Less than this many points is no difference in skill to speak of.
CLEARLY = 1.0


class Takeaway(NamedTuple):
    """`round` and `mistake` are those of the one thing to change, if there is one."""

    words: Message
    round: int | None = None
    mistake: Mistake | None = None


def takeaways(players: Sequence[PlayerReview]) -> list[Takeaway | None]:
    """By seat. A card that was not played to its end has none."""
    stayed = [player for player in players if player.turns and not player.unplayed]
    return [
        _takeaway(player, [other for other in stayed if other is not player])
        if any(player is each for each in stayed)
        else None
        for player in players
    ]


def _takeaway(player: PlayerReview, rivals: list[PlayerReview]) -> Takeaway:
    best_rival = max(rivals, key=lambda rival: rival.total, default=None)
    verdict = (
        _what_decided(player, best_rival) if player.luck is not None else _race(player, rivals)
    )
    worst = next((each for each in player.costliest(1) if each.cost >= COSTLY), None)
    if worst is None:
        flawless = Message("No mistake cost as much as %(points)s points.", points=int(COSTLY))
        return Takeaway(Joined([verdict, flawless if player.luck is not None else None]))
    number = len(worst.position.card.filled) + 1
    mistake = MISTAKES[kind_of_mistake(worst.position, worst.played, worst.best)]
    return Takeaway(Joined([verdict, _one_thing(worst, number)]), number, mistake)


def _score(player: PlayerReview) -> Message:
    total, share = player.total, player.total / player.par
    if share >= 1.2:
        # Translators: this and the four that follow start a sentence, as %(score)s.
        return Message("%(total)s is a superb score", total=total)
    if share >= 1:
        return Message("%(total)s is a very good score", total=total)
    if share >= 0.88:
        return Message("%(total)s is a good score", total=total)
    if share >= 0.72:
        return Message("%(total)s is a fair score", total=total)
    return Message("%(total)s is a low score", total=total)


def _what_decided(player: PlayerReview, rival: PlayerReview | None) -> Message:
    if rival is None or rival.lost is None or player.lost is None or rival.total == player.total:
        return _alone(player)
    margin, skill = player.total - rival.total, rival.lost - player.lost
    said = {"score": _score(player), "name": player.name, "rival": rival.name}
    if margin > 0 and skill <= -CLEARLY:
        return Message("%(score)s, and luck won it: %(rival)s played the better game.", **said)
    if margin < 0 and skill >= CLEARLY:
        return Message(
            "%(score)s, and only the dice lost it: %(name)s played the better game.", **said
        )
    if 2 * skill / margin < 1:
        return Message("%(score)s, and the dice decided this game more than the choices.", **said)
    if margin > 0:
        return Message("%(score)s, and better choices won it.", **said)
    return Message("%(score)s, and %(rival)s won by better choices more than by luck.", **said)


def _alone(player: PlayerReview) -> Message:
    luck, lost, score = player.luck or 0.0, player.lost or 0.0, _score(player)
    if lost > abs(luck):
        return Message("%(score)s, and mistakes counted for more than luck.", score=score)
    if luck > 0:
        return Message("%(score)s, and good luck counted for more than mistakes.", score=score)
    return Message("%(score)s, and bad luck counted for more than mistakes.", score=score)


def _race(player: PlayerReview, rivals: list[PlayerReview]) -> Message:
    """With real dice, luck is unknown."""
    said = {"score": _score(player), "name": player.name}
    leads = [
        bool(rivals) and all(turn.total > rival.turns[n].total for rival in rivals)
        for n, turn in enumerate(player.turns)
    ]
    if leads[-1]:
        since = max((n + 2 for n, is_ahead in enumerate(leads) if not is_ahead), default=1)
        if since == len(leads):
            return Message("%(score)s, and %(name)s took the lead in the last round.", **said)
        return Message("%(score)s, and %(name)s led from round %(round)s on.", round=since, **said)
    if any(leads):
        last = max(n + 1 for n, is_ahead in enumerate(leads) if is_ahead)
        return Message(
            "%(score)s, and %(name)s last led after round %(round)s.", round=last, **said
        )
    return Message("%(sentence)s.", sentence=said["score"])


def _one_thing(worst: Decision, number: int) -> Message:
    return Message(
        "One thing to change: in round %(round)s, %(best)s was %(cost).0f points better "
        "than %(played)s.",
        round=number,
        best=quoted_in_full(worst.words_for(worst.best)),
        cost=worst.cost,
        played=quoted_in_full(worst.words_for(worst.played)),
    )
