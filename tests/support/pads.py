"""The built-in rule sets whose tables are small enough for any test to load."""

from fivedice.rules import RULE_SETS

QUICK_TO_SOLVE = [
    id for id, rules in RULE_SETS.items() if rules.can_be_solved and not rules.has_a_large_table
]
