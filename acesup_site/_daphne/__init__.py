"""Daphne, with the site's limits and tuning. Importing this installs its event loop."""

import asyncio
from contextlib import suppress

# Daphne makes its loop as it is imported, and has no option for which kind.
_stock_loop = asyncio.new_event_loop
with suppress(ImportError):  # there is no uvloop for Windows
    import uvloop

    asyncio.new_event_loop = uvloop.new_event_loop
try:
    import daphne.server  # noqa: F401
finally:
    asyncio.new_event_loop = _stock_loop
