"""What a page shows, by the names that its template uses."""

from typing import Any

Page = dict[str, Any]
