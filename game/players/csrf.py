"""The CSRF check of the API's routes that write."""

from django.http import HttpRequest
from ninja.errors import HttpError
from ninja.utils import check_csrf


def require_csrf(request: HttpRequest) -> None:
    # Ninja checks the token by itself only on routes that need a signed-in user.
    if check_csrf(request):
        token = "Send the csrftoken cookie, which GET / sets, as X-CSRFToken too."
        raise HttpError(403, f"{token} Over HTTPS, also give this site as the Origin header.")
