# The part of Cython's pure-Python mode that the compiled modules use, as mypy should see it.

from contextlib import AbstractContextManager

compiled: bool
gil: AbstractContextManager[None, None]
nogil: AbstractContextManager[None, None]
