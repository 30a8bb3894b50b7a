from django.db import models

from accounts.models import Player


class Note(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    score = models.IntegerField()

    def __str__(self) -> str:
        return str(self.score)
