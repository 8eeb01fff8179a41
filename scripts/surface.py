"""The public surface, a line for each thing. Running this adds what is new to the tests' record."""

import importlib
import inspect
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import typer
from fastapi import FastAPI

from fivedice.bots import LEVELS
from fivedice.cli import app
from fivedice.records.exchange.exporting import FORMATS
from fivedice.rules import RULE_SETS
from fivedice.web.api import api_router

ROOT = Path(__file__).parents[1]
RECORD = ROOT / "tests" / "data" / "surface.txt"
PACKAGES = ("", ".rules", ".solver", ".coach", ".bots", ".gym")


def doc(*names: str) -> str:
    return "\n".join((ROOT / "docs" / f"{name}.md").read_text() for name in names)


def python_names() -> Iterator[str]:
    """Members count once the docs name them in their class's row."""
    rows = dict(re.findall(r"^\| `(\w+)` \|(.*)", doc("python"), re.MULTILINE))
    for package in (importlib.import_module(f"fivedice{name}") for name in PACKAGES):
        for name in package.__all__:
            thing, path = getattr(package, name), f"{package.__name__}.{name}"
            yield f"python {path}"
            if inspect.isfunction(thing) or f"`{name}(" in rows.get(name, ""):
                yield from _parameters(path, thing)
            for member in re.findall(r"`\.(\w+)", rows.get(name, "")):
                if hasattr(thing, member) or member in _attributes(thing):
                    yield f"member {path}.{member}"
                if callable(method := getattr(thing, member, None)):
                    yield from _parameters(f"{path}.{member}", method)


def _attributes(kind: type) -> set[str]:
    return {name for base in kind.__mro__ for name in inspect.get_annotations(base)}


def _parameters(path: str, function: Any) -> Iterator[str]:  # noqa: ANN401
    named = (p for p in inspect.signature(function).parameters.values() if p.name != "self")
    for place, parameter in enumerate(named):
        where = "keyword" if parameter.kind is parameter.KEYWORD_ONLY else place
        yield f"parameter {path} {where} {parameter.name}"


def commands() -> Iterator[str]:
    group: Any = typer.main.get_command(app)
    for name, command in group.commands.items():
        yield f"command {name}"
        flags = (flag for parameter in command.params for flag in parameter.opts)
        yield from (f"flag {name} {flag}" for flag in flags if flag.startswith("--"))


def routes() -> Iterator[str]:
    server = FastAPI()
    server.include_router(api_router())
    schema = server.openapi()
    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            yield f"route {method.upper()} {path}"
            given = (p["name"] for p in operation.get("parameters", ()) if p["in"] == "query")
            yield from (f"query {method.upper()} {path} {name}" for name in given)
            models = schema["components"]["schemas"]
            for field in _fields(
                operation.get("requestBody"),
                {**operation["responses"], "default": None},
                models=models,
            ):
                yield f"field {method.upper()} {path} {field}"


def _fields(*parts: object, models: dict[str, Any]) -> Iterator[str]:
    """By their path. One that the docs do not name is internal, with all that is in it."""
    for part in parts:
        if isinstance(part, list):
            yield from _fields(*part, models=models)
        elif isinstance(part, dict) and "$ref" in part:
            model = models[part["$ref"].rpartition("/")[2]]
            for name in model.get("properties", {}).keys() & documented_words():
                inner = _fields(model["properties"][name], models=models)
                yield from (name, *(f"{name}.{field}" for field in inner))
        elif isinstance(part, dict):
            yield from _fields(*part.values(), models=models)


@cache
def documented_words() -> set[str]:
    return set(re.findall(r"\w+", " ".join(re.findall("`(.*?)`", doc("http", "command-line")))))


def source_code() -> str:
    return "".join(path.read_text() for path in (ROOT / "src").rglob("*.py"))


def values() -> Iterator[str]:
    source = source_code()
    codes = re.findall(r"`([a-z]+_\w+)`", doc("http").partition("| Status | Codes |")[2])
    yield from (f"code {code}" for code in codes if f'"{code}"' in source)
    for kind, names in (("rules", RULE_SETS), ("level", LEVELS), ("format", FORMATS)):
        yield from (f"{kind} {name}" for name in names)
    yield from (f"variable {name}" for name in re.findall(r'"(FIVEDICE_\w+)"', source))


def surface() -> set[str]:
    return {*python_names(), *commands(), *routes(), *values()}


if __name__ == "__main__":
    known = set(RECORD.read_text().splitlines())
    RECORD.write_text("".join(f"{line}\n" for line in sorted(known | surface())))
