"""A family's own rules: their names, and who may have them solved."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property

from pydantic import BaseModel, Field

from fivedice.app.abilities import AbilitiesView, Machine, abilities_view
from fivedice.app.page import Page
from fivedice.app.wording import Text, usual_rules
from fivedice.host.access_control import AccessControl, Credentials
from fivedice.rules import RULE_SETS, RuleError, RuleSet, rule_set
from fivedice.rules.pad.house_rules import changes_in, figures_of, in_words
from fivedice.rules.text.messages import Joined, Message
from fivedice.rules.text.names import clean_name, name_key
from fivedice.store.database import Database
from fivedice.store.house_rules import (
    Remembered,
    forget_rules,
    is_playing_under,
    name_rules,
    remembered_rules,
)


class HouseRulesView(BaseModel):
    id: str
    name: Text
    summary: Text
    base: str = Field(description="The id of the built-in rule set that they change.")
    changes: dict[str, int]
    can: AbilitiesView


class NamedRuleSets(Mapping[str, RuleSet]):
    """Gives any id's rules under their name. It lists house rules only for the house."""

    def __init__(self, database: Database, access: AccessControl, shown: Credentials) -> None:
        self._database, self._access, self._shown = database, access, shown

    @cached_property
    def _names(self) -> dict[str, str | None]:
        with self._database.reading() as sql:
            return {each.id: each.name for each in remembered_rules(sql)}

    def __getitem__(self, rules: str) -> RuleSet:
        return RULE_SETS.get(rules) or _named(rule_set(rules), self._names.get(rules))

    def __iter__(self) -> Iterator[str]:
        yield from RULE_SETS
        yield from self._names if self._access.belongs(self._shown) else ()

    def __len__(self) -> int:
        return sum(1 for _ in self)


class HouseRules:
    def __init__(self, database: Database, access: AccessControl, machine: Machine) -> None:
        self._machine = machine
        self._database = database
        self._access = access

    def rule_sets(self, shown: Credentials) -> NamedRuleSets:
        return NamedRuleSets(self._database, self._access, shown)

    def offered(self, also: str = "") -> list[HouseRulesView]:
        """Those for New game, and `also` any that it is to start with."""
        with self._database.reading() as sql:
            known = {each.id: each for each in remembered_rules(sql)}
        if also and also not in RULE_SETS:
            known.setdefault(also, Remembered(also, None, False))
        listed = (each for each in known.values() if each.is_offered or each.id == also)
        return [self._view(rule_set(each.id), each.name) for each in listed]

    def choice(self, chosen: str) -> Page:
        """The part of the New game page in which the rules are chosen."""
        for_script = {
            "chosen": chosen,
            "house": [view.model_dump() for view in self.offered(also=chosen)],
            "names": {rules.id: rules.name for rules in RULE_SETS.values()},
            "can": {
                rules.id: abilities_view(self._machine.can(rules)).model_dump()
                for rules in RULE_SETS.values()
            },
            "figures": {rules.id: _figures(rules) for rules in RULE_SETS.values()},
        }
        games = [
            [rules for rules in RULE_SETS.values() if game.id in (rules.id, rules.edition_of)]
            for game in RULE_SETS.values()
            if not game.edition_of
        ]
        games.sort(key=lambda editions: editions[0].id != usual_rules())
        return {"games": games, "rules_choice": for_script}

    def remember(self, rules_id: str, name: str, replace_others: bool = False) -> HouseRulesView:
        rules = rule_set(rules_id)
        if rules == rules.base:
            raise RuleError("unknown_rules", Message("Change at least one of the figures."))
        if not name_key(name):
            raise RuleError("empty_name", Message("Give these rules a name."))
        name_rules(self._database, rules.id, name := clean_name(name), replace_others)
        return self._view(rules, name)

    def forget(self, rules_id: str) -> None:
        forget_rules(self._database, rule_set(rules_id).id)

    def to_solve(self, rules_id: str, shown: Credentials) -> RuleSet:
        """There are countless house rules, and each needs tables of its own.

        So they, and any large table, are solved only for the house and the guests of its games.
        """
        rules = rule_set(rules_id)
        if rules != rules.base or rules.has_a_large_table:
            with self._database.reading() as sql:
                is_guest = shown.holder and is_playing_under(sql, shown.holder, rules.id)
            if not is_guest:
                self._access.check_belongs(shown)
        return rules

    def _view(self, rules: RuleSet, name: str | None) -> HouseRulesView:
        return HouseRulesView(
            id=rules.id,
            name=name or rules.name,
            summary=rules.summary,
            base=rules.base.id,
            changes=changes_in(rules),
            can=abilities_view(self._machine.can(rules)),
        )


def _figures(rules: RuleSet) -> list[dict[str, object]]:
    return [
        {"key": key, "name": name, "points": points, "lowest": allowed[0], "highest": allowed[-1]}
        for key, (name, points, allowed) in figures_of(rules).items()
    ]


def _named(rules: RuleSet, name: str | None) -> RuleSet:
    return replace(rules, name=Joined([name or in_words(rules.base, changes_in(rules))]))
