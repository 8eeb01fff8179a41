"""Facts as the JSON that is stored."""

import json
from typing import get_args

from fivedice.rules import RuleSet
from fivedice.rules.play.facts import Fact

FACT_KINDS: dict[str, type[Fact]] = {kind.__name__.lower(): kind for kind in get_args(Fact)}


def encode_fact(fact: Fact, rules: RuleSet) -> str:
    fields = {
        name: value for name in fact.__match_args__ if (value := getattr(fact, name)) is not None
    }
    # Ids, so that old games do not depend on which spellings a later release understands.
    fields |= {name: rules.box(fields[name]).id for name in ("box", "to_box") if name in fields}
    return json.dumps({"type": type(fact).__name__.lower(), **fields}, separators=(",", ":"))


def decode_fact(text: str) -> Fact:
    fields = json.loads(text)
    for name, value in fields.items():
        if isinstance(value, list):
            fields[name] = tuple(value)
    return FACT_KINDS[fields.pop("type")](**fields)
