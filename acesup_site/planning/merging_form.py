"""A form that doesn't undo what was saved after it was opened."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.db.models import Model


class MergingForm(forms.ModelForm[Any]):
    #: The fields whose values, as first shown, come back with the form.
    merged: tuple[str, ...]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in self.fields.keys() & self.merged:
            self.fields[name].show_hidden_initial = True

    def merge(self, stored: Model, names: Iterable[str]) -> None:
        """Give each untouched field its stored value, and refuse one that both sides changed.

        A refused field keeps what was typed, and saving it again replaces the stored value.
        """
        self.data = data = self.data.copy()  # type: ignore[attr-defined]
        for name in self.cleaned_data.keys() & names:
            field, typed, now = self[name], self.cleaned_data[name], getattr(stored, name)
            shown = data.get(field.html_initial_name, now)
            if typed == shown:
                self.cleaned_data[name] = data[field.html_name] = now
                data[field.html_initial_name] = now
            elif now not in (shown, typed):
                words = dict(getattr(field.field, "choices", ())).get(now, now)
                change = f"set to “{words}”" if now else "cleared"
                self.add_error(name, f"This has been {change} elsewhere. Save again to replace it.")
                data[field.html_initial_name] = now
