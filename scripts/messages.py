"""Collects the web app's sentences into the catalogue's template, or checks that it is current."""

import io
import sys
from datetime import UTC, datetime
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

PACKAGE = Path(__file__).parents[1] / "src" / "fivedice"
TEMPLATE = PACKAGE / "locale" / "fivedice.pot"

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
}


def extract() -> Catalog:
    # Without line numbers or today's date, the file changes only when a sentence does.
    catalogue = Catalog(project="fivedice", creation_date=datetime(2000, 1, 1, tzinfo=UTC))
    found = extract_from_dir(PACKAGE, _METHODS, _OPTIONS, _KEYWORDS, ["Translators:"])
    for file, _line, key, comments, _context in found:
        catalogue.add(key, locations=[(file, 0)], auto_comments=comments)
    return catalogue


def template_text() -> bytes:
    write_po(text := io.BytesIO(), extract(), width=100, omit_header=True, include_lineno=False)
    header = b'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'
    return header + text.getvalue()


if __name__ == "__main__":
    if "--check" not in sys.argv:
        TEMPLATE.write_bytes(template_text())
    elif TEMPLATE.read_bytes() != template_text():
        sys.exit(f"{TEMPLATE.name} is out of date. Run: make messages")
