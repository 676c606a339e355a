from django.db import models


class Heartbeat(models.Model):
    """When a worker last ran a task that beat had sent. There is one row at most."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.at.isoformat()
