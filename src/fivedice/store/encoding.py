"""Facts as the JSON that is stored."""

from functools import lru_cache
from typing import Any, get_args

from pydantic_core import from_json, to_json

from fivedice.rules import RuleSet
from fivedice.rules.play.facts import Fact

FACT_KINDS: dict[str, type[Fact]] = {kind.__name__.lower(): kind for kind in get_args(Fact)}
_NAMES = {kind: name for name, kind in FACT_KINDS.items()}


def encode_fact(fact: Fact, rules: RuleSet) -> str:
    fields: dict[str, Any] = {"type": _NAMES[type(fact)]}
    for name, value in vars(fact).items():
        # Ids, so that old games do not depend on which spellings a later release understands.
        if value is not None:
            fields[name] = rules.box(value).id if name in ("box", "to_box") else value
    return to_json(fields, ensure_ascii=True).decode()


@lru_cache(maxsize=16_384)  # Most moves are made again and again.
def decode_fact(text: str) -> Fact:
    fields = from_json(text)
    for name, value in fields.items():
        if type(value) is list:
            fields[name] = tuple(value)
    return FACT_KINDS[fields.pop("type")](**fields)
