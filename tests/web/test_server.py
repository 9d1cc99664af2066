import json
import socket
from functools import partial
from threading import Event, Semaphore
from unittest.mock import Mock

import pytest

from rulewright.app.copying import Copy
from rulewright.web.server import create_app
from web.games import LEAP


@pytest.fixture
def client(write):
    return create_app(partial(Copy, write(LEAP, "leap.yaml"), [])).test_client()


@pytest.mark.parametrize("host", ["rules.example", "localhost.rules.example:8020", "127.0.0.1.rules.example"])
@pytest.mark.parametrize("path", ["/", "/project", "/page/app.js"])
def test_a_foreign_host_header_is_refused(client, host, path):
    with client.get(path, headers={"Host": "127.0.0.1:8020"}) as response:
        assert response.status_code == 200
        assert "default-src 'self'" in response.headers["Content-Security-Policy"]
    assert client.get(path, headers={"Host": host}).status_code == 400


@pytest.mark.parametrize("path", ["/leap.yaml", "/page/../server.py", "/page/%2e%2e/server.py", "/page/..%2fserver.py"])
def test_it_serves_only_its_own_page(client, path):
    assert client.get(path).status_code == 404


@pytest.mark.parametrize("path", ["/answer", "/answer-at-length"])
def test_what_a_form_on_another_site_could_send_is_refused(client, path):
    assert client.post(path, data='{"ask": "gallery"}', content_type="text/plain").status_code == 415
    assert "games" in json.loads(client.post(path, json={"ask": "gallery"}).text.splitlines()[-1])


def test_a_request_cannot_load_a_file_that_it_does_not_bring(client, tmp_path):
    project = {"main": str(tmp_path / "leap.yaml"), "files": {}}
    assert "are missing" in client.post("/answer", json={"ask": "game", "project": project}).json["error"]["message"]


def test_unchanged_files_are_not_sent_again(client, write):
    known = {"If-None-Match": client.get("/project").headers["ETag"]}
    assert client.get("/project", headers=known).status_code == 304
    write(LEAP + "# more", "leap.yaml")
    assert client.get("/project", headers=known).status_code == 200


def test_of_twenty_long_requests_one_runs_at_a_time_and_none_once_abandoned(client, monkeypatch):
    started, ended = [], Semaphore(0)

    def endless(request, watch, on_draft):
        started.append(json.loads(request))
        try:
            while started[-1] != "last":
                watch(1, 4)
                Event().wait(0.01)
            return '"done"'
        finally:
            ended.release()

    monkeypatch.setattr("rulewright.web.server.answer", endless)
    first, *waiting = [client.post("/answer-at-length", json=number) for number in range(20)]
    assert [1, 4] in map(json.loads, first.response)
    assert started == [0]
    for response in (*waiting, first):
        response.close()
    assert ended.acquire(timeout=30)
    assert client.post("/answer-at-length", json="last").text.endswith('"done"\n')
    assert started == [0, "last"]


def test_a_port_in_use(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, err = run("serve", "advantage", "--port", taken.getsockname()[1])
    assert status == 2
    assert "is in use" in err
    assert "--port" in err


def test_an_included_file_is_served_as_its_whole_ruleset(write, run, monkeypatch):
    write("title: Whole\ninclude: part.yaml\nvalues: {target: 4}", "ruleset.yaml")
    write("actions: {a: {roll: d6 >= target}}", "part.yaml")
    monkeypatch.setattr("rulewright.cli.serve.make_server", served := Mock())
    assert run("serve", "part.yaml", "--port", 0).status == 0
    assert served.call_args.args[2].test_client().get("/project").json["main"].endswith("/ruleset.yaml")
