import sys
import urllib.request
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from benchmarks.installation import Installation, until


@pytest.mark.model
def test_the_wheel_serves_the_demo_with_its_names_corrected_outside_the_checkout(tmp_path, monkeypatch):
    [wheel] = WheelBuilder(str(Path(__file__).parents[2])).build(
        directory=str(tmp_path), versions=["standard"]
    )
    zipfile.ZipFile(wheel).extractall(installed := tmp_path / "installed")
    monkeypatch.chdir(tmp_path)
    with Installation(tmp_path, PYTHONPATH=str(installed), AIRDATE_PUBLIC="1") as site:
        site.program = [sys.executable, "-m", "archive.cli"]
        site.serve("--demo")
        assert str(installed) in site.run("diffsettings")
        [hit, *_] = until(
            lambda: (site.get("/api/search?q=Tarrowmere") or {}).get("hits"), "the name is found"
        )
        browser = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        assert b"Tarrowmere" in browser.open(site.url + hit["url"]).read()
        assert b"@import" in browser.open(f"{site.url}/static/css/airdate.css").read()
