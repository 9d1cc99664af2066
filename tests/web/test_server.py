import socket
from unittest.mock import Mock

import pytest
from rulewright.web.app import create_app
from rulewright.web.shelf import Shelf


@pytest.fixture
def client(write):
    write("extends: advantage\nchange: {actions.check.values.total: old + 1}", "lucky.yaml")
    return create_app(Shelf("lucky.yaml", []), {}).test_client()


@pytest.mark.parametrize("host", ["rules.example", "localhost.rules.example:8020", "127.0.0.1.rules.example"])
@pytest.mark.parametrize("path", ["/", "/odds", "/version", "/static/workbench.js"])
def test_a_foreign_host_header_is_refused(client, host, path):
    with client.get(path, headers={"Host": "127.0.0.1:8020"}) as response:
        assert response.status_code == 200
    assert client.get(path, headers={"Host": host}).status_code == 400


@pytest.mark.parametrize(
    "path", ["/lucky.yaml", "/static/../app.py", "/static/%2e%2e/app.py", "/static/..%2ftemplates/odds.html"]
)
def test_it_serves_only_its_own_assets(client, path):
    assert client.get(path).status_code == 404


def test_an_address_cannot_load_another_file_and_nothing_is_written(client, write, tmp_path):
    write("extends: advantage\ntitle: Private\nchange: {actions.check.values.total: 99}", "elsewhere/other.yaml")
    files = set(tmp_path.rglob("*"))
    query = "?action=check&in.dc=11&with=elsewhere/other.yaml&seed=1"
    assert "Private" not in client.get(f"/{query}").text
    assert "50.0%" in client.get(f"/odds{query}").text
    assert client.post("/").status_code == 405
    assert set(tmp_path.rglob("*")) == files


def test_a_house_rule_that_is_served_starts_on_and_is_compared_with_its_base(client):
    assert "+5.0" in client.get("/odds?in.dc=11").text


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("", "Fill in DC"),
        ("in.dc=x", "a whole number"),
        ("vary=dc&over=1..9999", "up to 500"),
        ("vary=dc&over=9..1", "backwards"),
    ],
)
def test_a_wrong_form_gets_a_message(client, query, said):
    assert said in client.get(f"/odds?{query}").text


def test_a_port_in_use(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, err = run("serve", "advantage", "--port", taken.getsockname()[1])
    assert status == 2
    assert "is in use" in err
    assert "--port" in err


def test_an_included_file_is_served_as_its_whole_ruleset(write, run, monkeypatch):
    write("title: Whole\ninclude: part.yaml\nvalues: {target: 4}", "ruleset.yaml")
    write("actions: {a: {roll: d6 >= target}}", "part.yaml")
    served = Mock()
    monkeypatch.setattr("werkzeug.serving.make_server", served)
    assert run("serve", "part.yaml", "--port", 0).status == 0
    assert "Whole" in served.call_args.args[2].test_client().get("/").text


def test_an_edit_to_a_borrowed_file_is_followed(write):
    source = "actions: {{flip: {{roll: {die}, outcomes: {{1: x, otherwise: y}}}}}}"
    write(source.format(die="d4"), "elsewhere/coin.yaml")
    client = create_app(Shelf(write("use: {elsewhere/coin.yaml: [flip]}"), []), {}).test_client()
    assert "25.0%" in client.get("/odds?action=flip").text
    write(source.format(die="d10"), "elsewhere/coin.yaml")
    assert "10.0%" in client.get("/odds?action=flip").text
