"""What `{% static %}` asks for a file's URL."""

from functools import cache

from django.contrib.staticfiles.storage import ManifestStaticFilesStorage, StaticFilesStorage

from acesup_site.static_files.collection import current_collection


class CollectedStorage(StaticFilesStorage):
    """Gives hashed URLs. Nothing is collected until the first is asked for."""

    def url(self, name: str | None) -> str:
        return _hashed_url(name or "")


@cache
def _manifest() -> ManifestStaticFilesStorage:
    return ManifestStaticFilesStorage(location=str(current_collection()))


@cache
def _hashed_url(name: str) -> str:
    return _manifest().url(name)
