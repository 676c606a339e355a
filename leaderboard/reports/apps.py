from django.apps import AppConfig


class ReportsConfig(AppConfig):
    name = "leaderboard.reports"
    verbose_name = "Moderation"
