from collections import Counter
from datetime import UTC, date, datetime
from uuid import UUID
from zoneinfo import ZoneInfo

from rest_framework import renderers
from rest_framework.exceptions import ErrorDetail

from api.rendering import to_json
from api.streams import Version


def test_json_is_written_as_drfs_own_renderer_writes_it():
    noon = datetime(2027, 7, 5, 12, tzinfo=UTC)
    data = {
        "times": [noon, noon.replace(microsecond=1200), noon.astimezone(ZoneInfo("Europe/London"))],
        "date": date(2027, 1, 5),
        "id": UUID(int=7),
        "text": ['José "<b>"\n', ErrorDetail("Too long.")],
        "numbers": (1, -2.5, 2**63, True, None),
        "counts": Counter([3, 3]),
        "tuple": Version(4),
    }
    assert to_json(data) == renderers.JSONRenderer().render(data)
