import re
from pathlib import Path

import fivedice.web

# Jinja drops the line break after a tag, which would join these words to those on the next line.
GLUED = re.compile(r"[\w.,:;!?]+(?:\{% end(?:if|for) %\})+\n *(?:\{% (?!end|el).*?%\})*[\w{·](?!%)")


def test_no_words_run_together_across_a_tag():
    assert GLUED.search("{% if a %}One.{% endif %}\n  {% if b %}Two.{% endif %}")
    for path in Path(fivedice.web.__file__).parent.rglob("*.html"):
        assert GLUED.findall(path.read_text()) == [], path.name
