"""The Jinja environment. Whatever a template prints is worded for its reader."""

from functools import cache
from gettext import NullTranslations
from typing import Any

from fastapi import Request, Response
from fastapi.templating import Jinja2Templates
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from fivedice.app.views import Page
from fivedice.app.wording import for_reader, readers_catalogue
from fivedice.rules import RULE_SETS
from fivedice.rules.messages import worded_values
from fivedice.rules.words import all_of, counted, one_of
from fivedice.web.static_files import STATIC


def _gettext(key: str, /, **values: object) -> Markup:
    """A sentence may have markup of its own. Its parameters are escaped."""
    catalogue = readers_catalogue.get()
    return Markup(catalogue.gettext(key)) % worded_values(values, catalogue)


def _ngettext(key: str, plural_key: str, count: int, /, **values: object) -> Markup:
    catalogue = readers_catalogue.get()
    wording = Markup(catalogue.ngettext(key, plural_key, count))
    return wording % worded_values({**values, "count": f"{count:,}"}, catalogue)


@cache
def _wordings(catalogue: NullTranslations) -> dict[str, list[str]]:
    """For the scripts: each key's one wording, or its plural forms. English needs none."""
    wordings: dict[str, list[str]] = {}
    for key, wording in getattr(catalogue, "_catalog", {}).items():
        wordings.setdefault(key if isinstance(key, str) else key[0], []).append(wording)
    return wordings


_environment: Any = Environment(
    loader=PackageLoader("fivedice.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    extensions=["jinja2.ext.i18n"],
    finalize=for_reader,
)
_environment.newstyle_gettext = True
_environment.policies["ext.i18n.trimmed"] = True
# A page's first view must equal the same view from the API, key for key.
_environment.policies["json.dumps_kwargs"] = {"sort_keys": False}
_environment.filters |= {"worded": for_reader, "all_of": all_of, "one_of": one_of}
_environment.globals |= {
    "gettext": _gettext,
    "ngettext": _ngettext,
    "static": STATIC,
    "wordings": lambda: _wordings(readers_catalogue.get()),
}

templates = Jinja2Templates(env=_environment)
templates.env.filters["counted"] = counted


def render(
    request: Request,
    template: str,
    page: Page,
    status: int = 200,
    headers: dict[str, str] | None = None,
) -> Response:
    context = {"rule_sets": RULE_SETS, **page}
    return templates.TemplateResponse(request, f"{template}.html", context, status, headers)
