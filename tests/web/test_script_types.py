"""The scripts' types.js says what the server's models say."""

import re
from pathlib import Path

import pytest
from fastapi import FastAPI

import fivedice.web
from fivedice.web.api import api_router

TYPES = (Path(fivedice.web.__file__).parent / "static" / "js/shared/types.js").read_text()
# Any other typedef has its model's name, with or without "View" after it.
MODEL_NAMES = {"View": "GameView", "Roll": "LoggedRoll"}
# The page sends these, so it may use less than the server takes.
PARTS_OF_A_MOVE = ("Move", "Basis")


@pytest.fixture(scope="module")
def models():
    server = FastAPI()
    server.include_router(api_router())
    return server.openapi()["components"]["schemas"]


def properties(source):
    """Each as its typedef, its name (in brackets if optional), its type and its remark."""
    for comment in re.findall(r"/\*\*.*?\*/", source, re.DOTALL):
        shape, typedef = re.search(r"@typedef \{(.+)\} (\w+)", comment).groups()
        if shape == "object":
            found = re.findall(r"@property \{(.+)\} (\S+) ?(.*)", comment)
        else:
            pairs = re.findall(r"(\w+): (.+?)(?=, \w+: |\}$)", shape)
            found = [(kind, name, "") for name, kind in pairs]
        assert len(found) == (comment.count("@property") or shape.count(": ")) > 0, typedef
        yield from ((typedef, name, kind, remark) for kind, name, remark in found)


def in_jsdoc(schema):
    match schema:
        case {"$ref": path}:
            model = path.rpartition("/")[2]
            renamed = (typedef for typedef, name in MODEL_NAMES.items() if name == model)
            return next(renamed, model.removesuffix("View"))
        case {"anyOf": choices}:
            return " | ".join(map(in_jsdoc, choices))
        case {"enum": values}:
            return " | ".join(f'"{value}"' for value in values)
        case {"items": item}:
            return f"({inner})[]" if " | " in (inner := in_jsdoc(item)) else f"{inner}[]"
        case {"additionalProperties": dict(value)}:
            return f"Record<string, {in_jsdoc(value)}>"
    return schema["type"].replace("integer", "number")


def agrees(kind, schema):
    """The page may be more exact where the schema has just a string, a key or an object."""
    vaguer = re.sub(r'"\w+"( \| "\w+")*', "string", kind).replace("Record<number", "Record<string")
    return in_jsdoc(schema) in (kind, re.sub(r"\{.*\}", "object", vaguer))


def is_taken_by_a_move(name, kind, models):
    moves = (model["properties"] for title, model in models.items() if title.endswith("Move"))
    schemas = [move[name] for move in moves if name in move]
    return any(agrees(kind, each) for schema in schemas for each in schema.get("anyOf", [schema]))


def mismatches(source, models):
    for typedef, written, kind, remark in properties(source):
        name = written.strip("[]")
        model = models.get(MODEL_NAMES.get(typedef, f"{typedef}View")) or models.get(typedef, {})
        schema = model.get("properties", {}).get(name)
        if typedef in PARTS_OF_A_MOVE:
            right = is_taken_by_a_move(name, kind, models)
        elif remark.startswith("page only"):
            right = schema is None and written != name
        else:
            right = schema is not None and written == name and agrees(kind, schema)
        if not right:
            yield f"{typedef}.{name}"


def test_every_property_is_in_its_model_with_the_same_type(models):
    assert [*mismatches(TYPES, models)] == []


@pytest.mark.parametrize(
    ("right", "wrong", "found"),
    [
        ("{number} hints", "{number} pace", "Player.pace"),
        ("{number} hints", "{string} hints", "Player.hints"),
        ("{number} hints", "{number | null} hints", "Player.hints"),
        ("{number} hints", "{number} [hints]", "Player.hints"),
        ("{number} hints", "{number} [hints] page only", "Player.hints"),
        ("{number | null} rank", "{number} rank", "Player.rank"),
        ("{FormerEntry[]} was", "{Entry[]} was", "Entry.was"),
        ("page only: the entry", "the entry", "Entry.pending"),
        ("chances: (number | null)[]", "chances: number[]", "WinChances.chances"),
        ('"used" | ', '"spent" | ', "Handovers.handovers"),
        ("}} Joined", "}} Admitted", "Admitted.game"),
        ("{number} [to_seat]", "{string} [to_seat]", "Move.to_seat"),
    ],
)
def test_a_wrong_property_is_found(models, right, wrong, found):
    assert [*mismatches(TYPES.replace(right, wrong), models)] == [found]
