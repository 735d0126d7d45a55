"""A zip as the body of an import or an evaluation."""

from tests.local import local_server
from tests.samples import TRIPS, found, refusal, zipped


def test_a_zip_is_imported_and_scored(server, http, name):
    body = zipped({"trips/a.txt": "\n".join(TRIPS[1:]), "trips/b.txt": TRIPS[0], "trips/run.py": "1"})
    report = http.post(f"/domains/{name}/import?wait=true&engine=hucrf&transfer=none", content=body).json()["report"]
    assert (report["format"], report["examples"]) == ("markup", len(TRIPS)) and "trips/run.py" in report["warnings"][0]
    assert found(server.tag(name, "fly to Rome")) == [("destination", "Rome")]
    test = zipped({"seq.in": "fly to Rome", "seq.out": "O O B-destination"})
    assert http.post(f"/domains/{name}/evaluate-file", content=test).json()["f1"] == 1


def test_a_zip_may_unpack_to_no_more_than_an_upload(tmp_path):
    with local_server(tmp_path, max_upload_bytes=5000) as server:
        body = zipped({"a.txt": "to [Rome](city)\n" * 1000})
        refusal(server.http.post("/domains/big/import", content=body), 422, "zip_too_large")
