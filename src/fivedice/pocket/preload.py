"""What is imported once, on installing. Each later start resumes from a copy of Python's memory.

Such a copy cannot hold a compiled module, so nothing here may lead to pydantic or NumPy.
"""

import sys
from importlib import import_module

from fivedice.pocket import shims

_MODULES = (
    *("decimal", "email.message", "fractions", "ipaddress", "pickle", "uuid", "zoneinfo"),
    *("annotated_doc", "annotated_types", "typing_inspection.introspection", "jinja2.ext"),
    *("opentelemetry.metrics", "opentelemetry.propagate", "opentelemetry.trace"),
    *("starlette.applications", "starlette.templating", "starlette.websockets"),
    *("fivedice.app.bots", "fivedice.app.seating", "fivedice.app.sentences"),
    *("fivedice.pocket.asgi", "fivedice.pocket.tables", "fivedice.web.site"),
)

shims.replace_anyio()
for name in _MODULES:
    import_module(name)
if "pydantic_core" in sys.modules:
    raise ImportError("A compiled module has been imported too early.")
