import pytest

from benchmarks import services
from benchmarks.bulletins import OPENING_WORD, write_bulletin
from benchmarks.installation import Installation, kill_group, until

RUNNING = """
    SELECT pid FROM archive_job JOIN archive_worker ON worker_id = archive_worker.id
    WHERE kind = 'transcribe' AND state = 'running'
"""


@pytest.mark.model
def test_two_workers_transcribe_each_broadcast_once_though_one_is_killed(tmp_path, new_postgres_database):
    files = [write_bulletin(tmp_path / f"{number}.wav", number) for number in range(5)]
    database = new_postgres_database()
    with (
        services.redis() as redis,
        Installation(tmp_path, DATABASE_URL=database, REDIS_URL=redis, AIRDATE_PUBLIC="1") as site,
    ):
        site.serve("--workers", 0)
        stray = Installation(tmp_path / "stray", DATABASE_URL=database, REDIS_URL=redis)
        assert "not the server's data folder" in stray.attempt("worker").stderr
        workers = [site.start("worker"), site.start("worker")]
        site.run("import_media", *files, "--date", "2024-07-01", "--language", "en")
        until(lambda: len(site.rows(RUNNING)) == 2, "both workers are in mid-job")
        kill_group(workers[0])

        until(
            lambda: site.count("archive_broadcast WHERE current_id > 0") == len(files), "all are transcribed"
        )
        until(lambda: not site.count("archive_broadcast WHERE version > indexed_version"), "all are indexed")
        assert site.count("archive_job WHERE kind = 'transcribe' AND crashes = 1 AND state = 'done'") == 1
        assert site.count("archive_revision") == len(files)
        assert site.get(f"/api/search?q={OPENING_WORD}")["count"] == len(files)
        workers[1].terminate()
        assert workers[1].wait() == 0


def test_a_worker_with_no_queue_server_says_what_to_do(installation):
    refusal = installation.attempt("worker")
    assert refusal.returncode
    assert "REDIS_URL" in refusal.stderr
