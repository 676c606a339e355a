from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy

from leaderboard.reports.models import LONGEST_NOTE, Report


class ReportForm(forms.Form):
    reason = forms.ChoiceField(
        choices=Report.Reason.choices,
        error_messages={"required": gettext_lazy("Choose what is wrong.")},
    )
    note = forms.CharField(required=False, max_length=LONGEST_NOTE)

    def __init__(self, data: QueryDict | None) -> None:
        # A browser counts a line break as one character, and sends it as two.
        super().__init__(
            data and {**data.dict(), "note": data.get("note", "").replace("\r\n", "\n")}
        )
