"""Compiled queries must give what the ORM gives."""

import pytest
from django.db import transaction
from django.db.models import F, IntegerField

from matches.models import Seat
from matches.statements import select_by, update
from tests.matches.players import begin


def seats(*ids):
    columns = "pk", "match", "ready", "scores", "match__created_at", "game__deal"
    return Seat.objects.filter(pk__in=ids).order_by("pk").values_list(*columns)


def test_a_select_gives_the_orms_rows_for_any_number_of_keys(ana):
    begin(ana, bots=["novice"] * 5)
    ids, compiled = (
        list(Seat.objects.values_list("pk", flat=True)),
        select_by(IntegerField())(seats),
    )
    for count in range(len(ids) + 1):
        for keys in (ids[:count], ids[count:]):
            assert list(map(tuple, compiled.among(keys))) == list(seats(*keys))


def test_an_update_takes_new_values_each_time_and_changes_only_its_rows(ana):
    begin(ana, bots=["novice"] * 4)
    ids = list(Seat.objects.order_by("pk").values_list("pk", flat=True))
    update(Seat, ids[:3], scores=[1], place=2, missed=F("missed") + 1)
    update(Seat, ids[1:4], scores=["100%s"], place=None, missed=F("missed") + 1)
    update(Seat, [], place=9)
    assert list(Seat.objects.order_by("pk").values_list("scores", "place", "missed")) == [
        ([1], 2, 1),
        (["100%s"], None, 2),
        (["100%s"], None, 2),
        (["100%s"], None, 1),
        ([], None, 0),
    ]


def test_a_lock_needs_a_transaction_every_time(transactional_db):
    @select_by(IntegerField())
    def lock(pk):
        return Seat.objects.select_for_update().filter(pk=pk).values_list("pk")

    with transaction.atomic():
        assert lock(1) == []
    with pytest.raises(transaction.TransactionManagementError):
        lock(1)
