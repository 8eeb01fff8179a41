"""Collects the web app's sentences into the catalogues. With `--check`, it only finds faults."""

import io
import re
import sys
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

PACKAGE = Path(__file__).parents[1] / "src" / "fivedice"
FOLDER = PACKAGE / "locale"

_METHODS = [("**.py", "python"), ("**.html", "jinja2"), ("**.js", "javascript")]
_OPTIONS = {
    "**.html": {"trimmed": "true", "newstyle_gettext": "true", "silent": "false"},
    "**.js": {"parse_template_string": "true", "jsx": ""},
}
_KEYWORDS = {
    "Message": None,
    "_": None,
    "gettext": None,
    "Plural": (1, 2),
    "ngettext": (1, 2),
    "gettextWithNodes": None,
    "pgettext": ((1, "c"), 2),
}
# What a translation must keep: gaps for values, and tags. A lone % is a fault.
MARK = re.compile(r"%%|%(?:\(\w+\)[+.\d]*[sdf])?|</?[a-z][^>]*>")


def extract() -> Catalog:
    # Without line numbers or today's date, the file changes only when a sentence does.
    catalogue = Catalog(project="fivedice", creation_date=datetime(2000, 1, 1, tzinfo=UTC))
    found = extract_from_dir(PACKAGE, _METHODS, _OPTIONS, _KEYWORDS, ["Translators:"])
    for file, _line, key, comments, context in found:
        catalogue.add(key, locations=[(file, 0)], auto_comments=comments, context=context)
    return catalogue


def forms_of(text: str | Sequence[str] | None) -> list[str]:
    return [text or ""] if isinstance(text, str | None) else [*text]


def text_of(file: Path, sentences: Catalog) -> bytes:
    """The file with today's sentences. A reworded one is kept, and marked for another look."""
    language = file.stem.replace("-", "_") if file.suffix == ".po" else None
    catalogue = read_po(io.BytesIO(file.read_bytes() if language else b""), language)
    catalogue.update(sentences, keep_user_comments=True)
    text = io.BytesIO()
    write_po(text, catalogue, 100, omit_header=True, ignore_obsolete=True, include_lineno=False)
    fields = ["Content-Type: text/plain; charset=utf-8"]
    if language:
        fields += [f"Language: {language}", f"Plural-Forms: {catalogue.plural_forms}"]
    header = "".join(f'"{field}\\n"\n' for field in fields)
    return f'msgid ""\nmsgstr ""\n{header}\n'.encode() + text.getvalue()


def fault_in(message: Message) -> str | None:
    if not all(wordings := forms_of(message.string)):
        return "is not translated"
    if message.fuzzy:
        return "is marked fuzzy. Check its translation, and remove the mark"
    keys = forms_of(message.id)
    wanted = {mark for key in keys for mark in MARK.findall(key)}
    # "One game" may go without its number.
    optional = {"%(count)s"} if message.pluralizable else set()
    for wording in wordings:
        if differing := (set(MARK.findall(wording)) ^ wanted) - {"%%"} - optional:
            return f"differs from its translation in {', '.join(sorted(differing))}"
    return None


def faults(folder: Path, sentences: Catalog) -> Iterator[str]:
    for file in sorted(folder.glob("*.po*")):
        if file.read_bytes() != text_of(file, sentences):
            yield f"{file.name} is out of date. Run: make messages"
        elif file.suffix == ".po":
            for message in read_po(io.BytesIO(file.read_bytes())):
                if message.id and (fault := fault_in(message)):
                    yield f"{file.name}: {forms_of(message.id)[0]!r} {fault}."


if __name__ == "__main__":
    found = extract()
    if "--check" not in sys.argv:
        for each in FOLDER.glob("*.po*"):
            each.write_bytes(text_of(each, found))
    sys.exit("\n".join(faults(FOLDER, found)) or None)
