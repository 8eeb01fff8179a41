"""The Jinja environment. Whatever a template prints is worded for its reader.

A filter that changes text, such as `lower` or `replace`, turns a message into plain English, so put
`worded` before it. Whole points are printed as they are. Any other number, and any date, goes
through a filter from here, so that its format has one home.
"""

import json
from collections.abc import Callable, Iterable
from functools import cache, partial
from gettext import NullTranslations
from typing import Any

from fastapi import Request, Response
from fastapi.templating import Jinja2Templates
from jinja2 import Environment, PackageLoader, StrictUndefined
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup, escape

from fivedice.app.languages import languages
from fivedice.app.page import Page
from fivedice.app.wording import for_reader, readers_catalogue, worded_throughout
from fivedice.rules import RuleSet
from fivedice.rules.pad.catalogue import YAHTZEE
from fivedice.rules.text.messages import Message, date_message, figure_in
from fivedice.rules.text.words import all_of, one_of
from fivedice.web.credentials import shown_in
from fivedice.web.site import Site


def _gettext(key: str, /, **values: object) -> Markup:
    return _filled(key, readers_catalogue.get().gettext(key), values)


def _pgettext(meaning: str, key: str) -> Markup:
    """For a word that another page uses in another meaning."""
    return escape(readers_catalogue.get().pgettext(meaning, key))


def _ngettext(key: str, plural_key: str, count: int, /, **values: object) -> Markup:
    wording = readers_catalogue.get().ngettext(key, plural_key, count)
    return _filled(key, wording, {**values, "count": _figure(f"{count:,}")})


def _filled(key: str, wording: str, values: dict[str, object]) -> Markup:
    """A key with a tag in it is HTML. Any other is plain text, and is safe in an attribute."""
    html = Markup(wording) if "<" in key else escape(wording)
    return html % {name: for_reader(value) for name, value in values.items()}


def _listed(join: Callable[[Iterable[object]], Message], items: Iterable[object]) -> Markup:
    """The items may be markup, such as links."""
    return Markup(for_reader(join(escape(for_reader(item)) for item in items)))


def _each(items: Iterable[object], macro: Callable[[object], Markup]) -> list[Markup]:
    """Jinja's `map` takes only filters."""
    return [macro(item) for item in items]


def _figure(english: str) -> str:
    return figure_in(readers_catalogue.get(), english)


def _number(value: float, decimals: int = 0) -> str:
    return _figure(f"{value:.{decimals}f}")


def _signed(points: float) -> str:
    """To a tenth. What rounds to nothing is never negative."""
    return _figure(f"{points:+.1f}".replace("-0.0", "0.0").replace("-", "−"))


def _percent(share: float, decimals: int = 0) -> str:
    return f"{_number(100 * share, decimals)}\N{NO-BREAK SPACE}%"


def _language() -> str:
    return readers_catalogue.get().info().get("language", "en").replace("_", "-")


@cache
def _wordings(catalogue: NullTranslations) -> Markup:
    """For the scripts, as JSON. English needs none."""
    return htmlsafe_json_dumps(getattr(catalogue, "for_scripts", {}), ensure_ascii=False)


@cache
def templates_for(site: Site) -> Jinja2Templates:
    environment: Any = Environment(
        loader=PackageLoader("fivedice.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        extensions=["jinja2.ext.i18n"],
        finalize=for_reader,
    )
    environment.newstyle_gettext = True
    environment.policies |= {
        "ext.i18n.trimmed": True,
        "json.dumps_function": lambda value: json.dumps(worded_throughout(value)),
        # No sorting: a page's first view must equal the same view from the API, key for key.
        "json.dumps_kwargs": {},
    }
    environment.filters |= {
        "worded": for_reader,
        "all_of": partial(_listed, all_of),
        "one_of": partial(_listed, one_of),
        "each": _each,
        "number": _number,
        "signed": _signed,
        "percent": _percent,
        "date": date_message,
    }
    environment.globals |= {
        "gettext": _gettext,
        "ngettext": _ngettext,
        "pgettext": _pgettext,
        "language": _language,
        "languages": languages,
        "wordings": lambda: _wordings(readers_catalogue.get()),
        "root": site.root,
        "guide_with_tips": _guide_with_tips,
        "static": site.static,
        "shell_file": f"shells/{site.shell}.html",
    }

    return Jinja2Templates(env=environment)


def _guide_with_tips(rules: RuleSet) -> str:
    """The tips are written for Yahtzee's boxes, and their figures worked out for the rules."""
    return "kniffel" if rules.base.id == "kniffel" else YAHTZEE.id


def render(
    request: Request,
    template: str,
    page: Page,
    status: int = 200,
    headers: dict[str, str] | None = None,
) -> Response:
    templates, app = templates_for(request.app.state.site), request.app.state.app
    shown = shown_in(request, app.access)
    context = {
        "rule_sets": app.house_rules.rule_sets(shown),
        "can": lambda rules=YAHTZEE: app.can(rules),
        "is_owner": partial(app.access.is_house, shown),
        **page,
    }
    return templates.TemplateResponse(request, f"{template}.html", context, status, headers)
