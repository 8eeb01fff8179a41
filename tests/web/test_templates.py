"""The templates can be read in any language, and served under any sub-path."""

import json
import re
from gettext import NullTranslations
from html.parser import HTMLParser

import pytest
from jinja2 import nodes
from markupsafe import Markup

from fivedice.app.wording import readers_catalogue
from fivedice.rules.text.messages import Message
from fivedice.web.site import Site
from fivedice.web.templating import templates_for

ENVIRONMENT = templates_for(Site(0)).env
SOURCES = {
    name: ENVIRONMENT.loader.get_source(ENVIRONMENT, name)[0]
    for name in ENVIRONMENT.list_templates()
}

SAME_IN_ANY_LANGUAGE = re.compile(r"fivedice|Excel|CSV|JSON|ABC 234|<code>.*?</code>")
SHOWN_ATTRIBUTES = {"alt", "aria-label", "placeholder", "title"}
SHOWN_ATTRIBUTES |= {"data-games", "data-name", "data-too-large"}  # Scripts show these.
# Ids, paths and class names are in lower case. An icon's path starts with a capital and a digit.
LIKE_A_SENTENCE = re.compile(r"[A-Z][a-z]+\b")
BODY_CLASS = re.compile(r"\{% block page %\}[\w-]*\{% endblock %\}")
LETTER = re.compile(r"[^\W\d_]")
# Jinja drops the line break after a tag, which would join these words to those on the next line.
GLUED = re.compile(
    r"(?:[\w.,:;!?]+|\) \}\})(?:\{% end(?:if|for|trans) %\})+\n"
    r" *(?:\{% (?!end|el).*?%\})*[\w{·](?![%#])"
    r"|\{% endtrans %\}\n *\{% trans"
)


def is_marked(node):
    is_call = isinstance(node, nodes.Call) and isinstance(node.node, nodes.Name)
    return is_call and node.node.name in ("_", "gettext", "ngettext", "pgettext")


def strings_in(expressions):
    constants = (node.value for node in expressions if isinstance(node, nodes.Const))
    return [value for value in constants if isinstance(value, str)]


class ShownText(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.texts = []
        self.feed(html)
        self.close()

    def handle_data(self, data):
        self.texts.append(data)

    def handle_starttag(self, _tag, attributes):
        self.texts += [text for name, text in attributes if name in SHOWN_ATTRIBUTES]


def shown(tree):
    """The literal texts, and the expressions, that are printed where a person sees them."""
    parts = [part for output in tree.find_all(nodes.Output) for part in output.nodes]
    html = "".join(
        part.data if isinstance(part, nodes.TemplateData) else f"⟦{number}⟧"
        for number, part in enumerate(parts)
    )
    texts = ShownText(SAME_IN_ANY_LANGUAGE.sub("", html)).texts
    printed = [parts[int(number)] for number in re.findall(r"⟦(\d+)⟧", "".join(texts))]
    return [re.sub(r"⟦\d+⟧", "", text) for text in texts], printed


def sources_of(node, macros):
    """The constants and names whose text an expression may print."""
    match node:
        case nodes.Const() | nodes.Name():
            yield node
            return
        case nodes.CondExpr():
            inputs = [node.expr1, node.expr2]
        case nodes.Filter() | nodes.Getitem():
            inputs = [node.node]
        case nodes.Concat() | nodes.BinExpr() | nodes.List():
            inputs = node.iter_child_nodes()
        case nodes.Dict():
            inputs = [pair.value for pair in node.items]
        case nodes.Call() if is_marked(node):
            inputs = [keyword.value for keyword in node.kwargs if keyword.key != "address"]
        case nodes.Call(node=nodes.Name(name=name)) if name in macros:
            macro = macros[name]
            given = dict(zip((name.name for name in macro.args), node.args, strict=False))
            given |= {keyword.key: keyword.value for keyword in node.kwargs}
            found = [source for part in shown(macro)[1] for source in sources_of(part, macros)]
            inputs = [given.get(source.name) for source in found if isinstance(source, nodes.Name)]
        case _:
            return
    for part in inputs:
        yield from sources_of(part, macros)


def unmarked(source):
    """Text that is printed as it stands, and any other string that reads like a sentence."""
    tree = ENVIRONMENT.parse(BODY_CLASS.sub("", source))
    parts = ENVIRONMENT.parse(SOURCES["parts.html"])
    macros = {macro.name: macro for file in (parts, tree) for macro in file.find_all(nodes.Macro)}
    texts, printed = shown(tree)
    texts += strings_in(source for part in printed for source in sources_of(part, macros))
    keys = {id(key) for call in tree.find_all(nodes.Call) if is_marked(call) for key in call.args}
    others = strings_in(const for const in tree.find_all(nodes.Const) if id(const) not in keys)
    texts += filter(LIKE_A_SENTENCE.match, others)
    return {text.strip() for text in texts if LETTER.search(SAME_IN_ANY_LANGUAGE.sub("", text))}


@pytest.mark.parametrize("name", SOURCES)
def test_every_text_is_marked_for_translation(name):
    assert unmarked(SOURCES[name]) == set()


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("<p>{{ points }} points</p>", "points"),
        ('<a aria-label="close"></a>', "close"),
        ('<input {% if a %}placeholder="{{ b or "none" }}"{% endif %}>', "none"),
        ('<p>{{ total if playing else "left" }}</p>', "left"),
        ('<p>{{ "from " ~ day }}</p>', "from"),
        ('{{ _("%(count)s %(things)s", count=2, things="games") }}', "games"),
        ('{{ back_bar("scores", "/history") }}', "scores"),
        ('{% for id, name in [("tips", "Tips")] %}{{ name }}{% endfor %}', "Tips"),
    ],
)
def test_unmarked_text_is_found(source, text):
    assert unmarked(source) == {text}


@pytest.mark.parametrize("name", SOURCES)
def test_every_key_is_given_its_parameters_and_holds_no_address(name):
    for call in filter(is_marked, ENVIRONMENT.parse(SOURCES[name]).find_all(nodes.Call)):
        assert strings_in(call.args), f"The key in line {call.lineno} cannot be extracted."
        values = {"count": 1} if call.node.name == "ngettext" else {}
        values |= {keyword.key: 1 for keyword in call.kwargs}
        for key in strings_in(call.args):
            assert set(re.findall(r"%\((\w+)\)s", key)) <= set(values), key
            assert "%" not in re.sub(r"%%|%\(\w+\)s", "", key), key
            assert not re.search(r'href="(?!%\(address\)s")|&\w+;', key), key


@pytest.mark.parametrize("name", SOURCES)
def test_no_address_leaves_out_the_root(name):
    assert re.findall(r'(?:href|src|action)="(?:\{\{ ")?/.*', SOURCES[name]) == []


@pytest.mark.parametrize("name", SOURCES)
def test_no_words_run_together_across_a_tag(name):
    assert GLUED.search("{% if a %}One.{% endif %}\n  {% if b %}Two.{% endif %}")
    assert GLUED.search("{% trans %}One.{% endtrans %}\n  {% trans %}Two.{% endtrans %}")
    assert GLUED.findall(SOURCES[name]) == []


class German(NullTranslations):
    def gettext(self, key):
        return {
            "Ones": "Einser",
            "1,000.5": "1.000,5",
            "Close": '"Zu"',
            "<b>%(name)s</b> wins": "<b>%(name)s</b> gewinnt",
            "%(others)s and %(last)s": "%(others)s und %(last)s",
        }[key]

    def ngettext(self, _key, _plural_key, count):
        return "%(count)s Spiel" if count == 1 else "%(count)s Spiele"

    def info(self):
        return {"language": "de_AT"}


def in_german(source, **context):
    before = readers_catalogue.set(German())
    try:
        return ENVIRONMENT.from_string(source).render(box=Message("Ones"), **context)
    finally:
        readers_catalogue.reset(before)


@pytest.mark.parametrize(
    ("source", "html"),
    [
        ("{{ box }}", "Einser"),
        ("{{ language() }}", "de-AT"),
        ('<a title="{{ _("Close") }}">', '<a title="&#34;Zu&#34;">'),
        ('{{ _("<b>%(name)s</b> wins", name=box) }}', "<b>Einser</b> gewinnt"),
        ("{% trans %}<b>{{ name }}</b> wins{% endtrans %}", "<b>&lt;i&gt;%s</b> gewinnt"),
        ('{{ ngettext("%(count)s game", "%(count)s games", 2) }}', "2 Spiele"),
        ("{{ [name, link, box] | all_of }}", "&lt;i&gt;%s, <a></a> und Einser"),
    ],
)
def test_a_page_is_worded_for_its_reader_and_a_players_text_is_escaped(source, html):
    assert in_german(source, name="<i>%s", link=Markup("<a></a>")) == html


def test_data_for_scripts_is_worded_too():
    data = in_german('{{ {"z": [(1, box)], "a": none} | tojson }}')
    assert [*json.loads(data).items()] == [("z", [[1, "Einser"]]), ("a", None)]


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        ("254.59 | number", "255"),
        ("254.59 | number(1)", "254.6"),
        ("3 | signed", "+3.0"),
        ("-10.04 | signed", "−10.0"),
        ("-0.04 | signed", "0.0"),
        ("0.04603 | percent(1)", "4.6\N{NO-BREAK SPACE}%"),
        ('"2025-03-14T18:30:00Z" | date', "14 Mar 2025"),
    ],
)
def test_figures_in_english(expression, text):
    assert ENVIRONMENT.compile_expression(expression)() == text
