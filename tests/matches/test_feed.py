"""What the front asks of matches. These run by the real clock, since the database's is used."""

from datetime import timedelta
from uuid import UUID

from django.db.models import F

from api.streams import Viewer
from matches import watching
from matches.models import Match
from tests.matches.players import Golfer, begin


def test_a_tick_finds_only_the_watched_matches_that_changed_lately(db):
    ana, ben = Golfer("Ana"), Golfer("Ben")
    quiet, busy = (UUID(begin(ana, ben)["id"]) for _ in range(2))
    Match.objects.update(changed_at=F("changed_at") - timedelta(minutes=2))
    version = ana.ready()["version"]
    ben.create()
    found = watching.recent_versions({quiet, busy}, 60.5)
    assert (list(found), found[busy].number) == ([busy], version)
    assert watching.recent_versions({quiet, busy}, 600) == watching.versions({quiet, busy})


def test_snapshots_taken_together_show_each_viewer_only_their_own(db, django_assert_num_queries):
    ana, ben, cat = Golfer("Ana"), Golfer("Ben"), Golfer("Cat")
    keys = [UUID(begin(ana, rival)["id"]) for rival in (ben, cat, cat)]
    everyone = [Viewer(None), *(Viewer(golfer.player.pk) for golfer in (ana, ben, cat))]
    with django_assert_num_queries(2):
        shown = watching.snapshots_of(dict.fromkeys(keys, everyone))
    for key, rival in zip(keys, (ben, cat, cat), strict=True):
        owners = {one.player: seen["game"]["player"]["id"] for one, seen in shown[key].data.items()}
        assert owners == {each.player.pk: str(each.player.pk) for each in (ana, rival)}
