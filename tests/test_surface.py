"""What a release offered stays, and all that is offered is documented."""

import re

from scripts.surface import RECORD, doc, documented_words, source_code, surface

OFFERED = surface()


def named(kind):
    return [line.split()[1:] for line in sorted(OFFERED) if line.startswith(f"{kind} ")]


def test_nothing_that_was_released_has_gone():
    assert set(RECORD.read_text().splitlines()) - OFFERED == set()


def test_everything_offered_is_on_record():
    assert OFFERED - set(RECORD.read_text().splitlines()) == set(), "Run python -m scripts.surface"


def test_the_python_reference_has_exactly_the_public_names():
    reference = doc("python").partition("## Reference")[2]
    rows = re.findall(r"^\| `(\w+)` \|(.*)", reference, re.MULTILINE)
    assert {name for name, _ in rows} == {path.rpartition(".")[2] for (path,) in named("python")}
    members = {f"{name}.{member}" for name, row in rows for member in re.findall(r"`\.(\w+)", row)}
    assert members == {".".join(path.split(".")[-2:]) for (path,) in named("member")}


def test_the_command_reference_has_exactly_the_commands_and_flags():
    usages = re.findall(r"^\| `fivedice (\w+)([^`]*)`", doc("command-line"), re.MULTILINE)
    assert {command for command, _ in usages} == {command for (command,) in named("command")}
    flags = {(command, flag) for command, rest in usages for flag in re.findall(r"--[\w-]+", rest)}
    assert flags == {*map(tuple, named("flag"))}


def test_the_http_reference_has_exactly_the_routes():
    routes = re.findall(r"^\| `([A-Z]+) (/api/[^`?]*)", doc("http"), re.MULTILINE)
    assert set(routes) == {*map(tuple, named("route"))}
    assert {name for *_, name in named("query")} <= documented_words()
    raised = re.findall(r'(?:Error|__init__)\(\s*"([a-z]+_\w+)",', source_code())
    assert set(raised) <= {code for (code,) in named("code")}


def test_every_named_value_is_documented():
    for kind, page in [
        ("rules", "rules"),
        ("level", "coach"),
        ("variable", "command-line"),
        ("format", "http"),
    ]:
        assert [name for (name,) in named(kind) if f"`{name}`" not in doc(page)] == []
