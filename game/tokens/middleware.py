from django.utils.deprecation import MiddlewareMixin


class TokenMiddleware(MiddlewareMixin):
    pass
