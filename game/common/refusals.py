"""The one error for a request that is understood but can't be granted."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.functional import Promise


class RefusedError(Exception):
    """Its reasons are written for the person who asked.

    Left uncaught, it becomes an API error or an error page, with ``status``.
    """

    def __init__(
        self,
        reason: str | Promise | Sequence[str | Promise],
        status: int = 409,
        retry_after: int = 0,
    ) -> None:
        reasons = [reason] if isinstance(reason, str | Promise) else reason
        self.reasons = [str(each) for each in reasons]
        self.status, self.retry_after = status, retry_after
        super().__init__(" ".join(self.reasons))

    def with_headers(self, response: HttpResponse) -> HttpResponse:
        if self.retry_after:
            response["Retry-After"] = self.retry_after
        return response


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, RefusedError):
            return None
        page = "429.html" if error.retry_after else "403.html"
        return error.with_headers(render(request, page, {"exception": error}, status=error.status))
