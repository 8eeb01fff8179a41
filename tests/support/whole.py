"""The work that goes in steps, as functions that do all of it at once."""

from fivedice.records.exchange import exporting, formats, importing
from fivedice.steps import finish
from fivedice.store import imports


def _whole(steps):
    return lambda *values, **named: finish(steps(*values, **named))


export, import_file, read_file = map(
    _whole, (exporting.export, importing.import_file, formats.read_file)
)
add_games, begin_import, take_back = map(
    _whole, (imports.add_games, imports.begin_import, imports.take_back)
)
