from django import forms

from acesup_site.planning.files.dates import Order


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


class ExportForm(forms.Form):
    days = forms.ChoiceField(
        choices={"closed": "Closed days", "all": "All days", "ahead": "Today and later"}
    )
    format = forms.ChoiceField(choices={"csv": "CSV", "xlsx": "XLSX"})
