from django.db import models


class Upgrade(models.Model):
    """The data has been brought into line with one state of the code; see `ops.upgrading`."""

    code = models.TextField(help_text="The version, and how many migrations it has.")
    rights = models.JSONField(help_text="The permissions that it offered to groups of staff.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Upgrade to {self.code}"
