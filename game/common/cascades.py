"""Counting the rows that a deletion would take with it, without loading them."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any

from django.db.models import CASCADE, ManyToOneRel, Model, QuerySet


def count_cascade(model: type[Model], keys: Collection[int]) -> dict[type[Model], int]:
    """How many rows of each model would go with these rows of ``model``. One query a model."""
    reached: defaultdict[type[Model], list[QuerySet[Any]]] = defaultdict(list)
    for dependant, lookup in _dependants(model, "pk__in"):
        reached[dependant].append(dependant._base_manager.filter(**{lookup: keys}).order_by())
    counts = {
        dependant: (first.union(*others) if others else first).count()
        for dependant, (first, *others) in reached.items()
    }
    return {dependant: count for dependant, count in counts.items() if count}


def _dependants(model: type[Model], lookup: str) -> Iterator[tuple[type[Model], str]]:
    """``model`` and each model that cascades from it, with a lookup for each way that it does."""
    yield model, lookup
    for relation in model._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel) and relation.on_delete is CASCADE:
            yield from _dependants(relation.field.model, f"{relation.field.name}__{lookup}")
