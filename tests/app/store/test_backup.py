from tests.local import local_server, local_worker
from tests.samples import QUICK, TRIPS, finished


def test_backups_move_a_store_with_its_waiting_jobs_to_postgres_and_back(tmp_path, postgres, command):
    slots = {"destination": {"values": {"New York": ["NYC"]}}}
    with local_server(tmp_path, worker=False) as old:
        with local_worker(tmp_path):
            old.onboard("trips", TRIPS, engine="lstm", slots=slots, unlabelled=["fly to Quito"])
        answer, examples = old.tag("trips", "fly to NYC"), old.http.get("/domains/trips/examples").json()
        waiting = old.http.post("/domains", json={"name": "later", "examples": TRIPS, **QUICK}).json()
        assert command("backup", "first.db", "--data-dir", "data").returncode == 0
    on_postgres, on_sqlite = {"database_url": postgres.new_database()}, {"data_dir": tmp_path / "back"}
    assert command("restore", "first.db", **on_postgres).returncode == 0
    with local_server(tmp_path, worker=False, pack="none", **on_postgres):
        assert command("backup", "second.db", **on_postgres).returncode == 0
    assert command("restore", "second.db", **on_sqlite).returncode == 0
    for store in (on_postgres, on_sqlite):
        assert "already has domains" in command("restore", "first.db", **store).stderr
        with local_server(tmp_path, pack="none", **store) as new:
            assert new.tag("trips", "fly to NYC") == answer
            assert new.http.get("/domains/trips/examples").json() == examples
            assert new.http.get("/domains/trips").json()["unlabelled"] == 1
            assert finished(new.http, waiting)["status"] == "succeeded"
            assert new.onboard("newer", TRIPS, **QUICK)["version"] == 1


def test_a_file_that_is_no_backup_is_refused(tmp_path, command):
    (tmp_path / "notes.txt").write_text("not a database " * 100)
    assert "no backup" in command("restore", "notes.txt").stderr
