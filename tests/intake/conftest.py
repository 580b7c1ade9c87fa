import pytest

from archive.intake.importing import import_recording
from archive.media.playback import make_playback
from tests.intake.kinds import make_kind
from tests.intake.station import Station
from tests.web import running


@pytest.fixture
def playable(db, tmp_path):
    """`playable("web.mp4")` is a broadcast of that kind of file, ready to play."""

    def make(name, **details):
        broadcast, _ = import_recording(make_kind(tmp_path, name), language="en", **details)
        make_playback(broadcast)
        return broadcast

    return make


@pytest.fixture
def station(settings):
    settings.FETCH_PRIVATE = True
    with running(Station()) as server:
        yield server
