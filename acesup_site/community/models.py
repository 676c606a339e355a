from django.conf import settings
from django.db import models
from django.urls import reverse

from acesup_site.community import markdown


def language_choices() -> list[tuple[str, str]]:
    return list(settings.LANGUAGES)


class Site(models.Model):
    """What staff have set for the whole site. There is one row at most."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    name = models.CharField(max_length=40, default="Aces Up")
    #: A PNG or an SVG file, as ``logos.read_logo`` gives it.
    logo = models.BinaryField(default=b"")
    logo_type = models.CharField(max_length=20, blank=True, editable=False)
    logo_hash = models.CharField(max_length=12, blank=True, editable=False)
    accent = models.CharField(
        "accent colour",
        max_length=7,
        blank=True,
        help_text="Like #0055aa. It colours the header, the main buttons and the links, and is "
        "made darker or lighter where text needs that. Leave it empty for wood and gold.",
    )
    announcement = models.TextField(
        max_length=500,
        blank=True,
        validators=[markdown.validate],
        help_text="In Markdown. Shown on every page but the table.",
    )
    language = models.CharField(
        "default language",
        max_length=10,
        choices=language_choices,
        default="en",
        help_text="For chat posts, and for browsers that ask for none of the site's languages.",
    )
    #: The secret part of the link by which people join a members-only site.
    invitation = models.CharField(max_length=32, blank=True, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = "site"
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_site")]

    def __str__(self) -> str:
        return self.name


class Page(models.Model):
    """A page that the footer links to. Pages with one address are translations of each other."""

    title = models.CharField(max_length=60)
    slug = models.SlugField("address", help_text="Like privacy, for the page at /pages/privacy/.")
    language = models.CharField(
        max_length=10,
        choices=language_choices,
        default="en",
        help_text="To translate a page, add another with the same address.",
    )
    text = models.TextField(
        max_length=30_000, validators=[markdown.validate], help_text="In Markdown."
    )
    is_published = models.BooleanField(
        "published", default=True, help_text="Anyone can read it, even on a members-only site."
    )
    place = models.PositiveSmallIntegerField(default=0, help_text="The lowest comes first.")

    class Meta:
        ordering = ["place", "slug", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["slug", "language"], name="one_page_a_language")
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return f"{reverse('page', args=[self.slug])}?language={self.language}"
