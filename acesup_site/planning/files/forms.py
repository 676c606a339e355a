from django import forms
from django.core.exceptions import ValidationError

from acesup_site.planning.files.dates import Order
from game.deals import calendar
from game.deals.models import Day
from game.play.secrecy import is_secret

_ENCODINGS = {
    "": "As the file shows",
    "utf-8": "UTF-8",
    "cp1252": "Western (Windows-1252)",
    "mac-roman": "Western (Mac Roman)",
    "cp850": "Western (DOS 850)",
    "cp1250": "Central European (Windows-1250)",
    "iso8859-2": "Central European (ISO-8859-2)",
    "cp1251": "Cyrillic (Windows-1251)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "cp866": "Cyrillic (DOS 866)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1258": "Vietnamese (Windows-1258)",
    "cp874": "Thai (Windows-874)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Simplified Chinese (GB18030)",
    "cp950": "Traditional Chinese (Big5)",
    "cp949": "Korean (EUC-KR)",
}


class ImportForm(forms.Form):
    file = forms.FileField(
        required=False, widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"})
    )
    #: The file of the last preview, so that it needn't be chosen again.
    upload = forms.UUIDField(required=False, widget=forms.HiddenInput)
    order = forms.TypedChoiceField(
        label="Date order",
        required=False,
        choices={"": "As the file shows", **{each.value: each.capitalize() for each in Order}},
        coerce=Order,
        empty_value=None,
    )
    encoding = forms.ChoiceField(required=False, choices=_ENCODINGS)


class ExportForm(forms.Form):
    days = forms.ChoiceField(
        choices={"closed": "Closed days", "all": "All days", "ahead": "Today and later"}
    )
    format = forms.ChoiceField(choices={"csv": "CSV", "xlsx": "XLSX"})

    def clean_days(self) -> list[Day]:
        days, which = list(Day.objects.order_by("date")), self.cleaned_data["days"]
        cause = "The calendar has no days yet"
        if days and which == "ahead":
            days = [day for day in days if day.date >= calendar.today()]
            cause = "No day from today on has a deal"
        elif days and which == "closed":
            days = [day for day in days if not is_secret(day)]
            cause = "No day has closed yet"
        if not days:
            raise ValidationError(f"{cause}, so the file would be empty.")
        return days
