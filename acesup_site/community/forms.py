"""The admin's forms for the site's identity and its pages."""

import hashlib
import re
import unicodedata
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from acesup_site.community.logos import Logo, read_logo
from acesup_site.community.models import Page, Site


class SiteForm(forms.ModelForm[Site]):
    new_logo = forms.FileField(
        required=False,
        help_text="A PNG, JPEG, WebP, GIF or SVG picture of up to 1 MB, which shows well on the "
        "header's colour. Link previews and iPhones can't use an SVG file.",
    )
    remove_logo = forms.BooleanField(required=False)
    accent = forms.CharField(
        label="Accent colour", required=False, help_text=Site._meta.get_field("accent").help_text
    )

    class Meta:
        model = Site
        fields = ["name", "accent", "announcement", "language"]
        widgets = {"announcement": forms.Textarea({"rows": 3, "cols": 80})}

    def clean_name(self) -> str:
        """It goes into mails' headers."""
        name = " ".join(self.cleaned_data["name"].split())
        if any(unicodedata.category(letter) == "Cc" for letter in name):
            raise ValidationError("A name can’t have control characters.")
        return name

    def clean_accent(self) -> str:
        text = self.cleaned_data["accent"]
        if not (found := re.fullmatch("(?:#?([0-9a-f]{3}|[0-9a-f]{6}))?", text.lower())):
            raise ValidationError(f"{text!r:.40} isn’t a colour. Write it like #0055aa.")
        digits = found[1] or ""
        return digits and "#" + "".join(digit * (6 // len(digits)) for digit in digits)

    def clean_new_logo(self) -> Logo | None:
        file = self.cleaned_data["new_logo"]
        return read_logo(file) if file else None

    def clean(self) -> dict[str, Any] | None:
        if self.errors and self.cleaned_data.get("new_logo"):  # a browser forgets the file
            self.add_error("new_logo", "Nothing was saved, so choose the logo again.")
        return super().clean()

    def save(self, commit: bool = True) -> Site:
        site = self.instance
        if logo := self.cleaned_data["new_logo"]:
            site.logo, site.logo_type = logo
            site.logo_hash = hashlib.sha256(logo.content).hexdigest()[:12]
        elif self.cleaned_data["remove_logo"]:
            site.logo, site.logo_type, site.logo_hash = b"", "", ""
        return super().save(commit)


class PageForm(forms.ModelForm[Page]):
    class Meta:
        model = Page
        fields = ["title", "slug", "language", "text", "is_published", "place"]

    def is_multipart(self) -> bool:
        """Percent-encoding would triple the text's size, past what a request may hold."""
        return True
