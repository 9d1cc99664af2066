"""Projects in and out as zips, and new ones."""

import io
import unicodedata
from base64 import b64decode
from pathlib import Path
from random import Random
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile, ZipInfo

import pytest

from rulewright.loading.locations import bundled
from support import seeds

FILES = {
    "ruleset.yaml": "title: Épée\ninclude: parts/règles.yaml\nactions: {go: {effects: {total: depth}}}\n",
    "parts/règles.yaml": "values: {depth: 3}\n",
    "deeper.yaml": "extends: ruleset.yaml\nchange: {values.depth: 6}\n",
}


def zipped(files, method=ZIP_DEFLATED):
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, content in files.items():
            member = ZipInfo()
            member.filename = name
            archive.writestr(member, content, method)
    return packed.getvalue()


@pytest.fixture
def nothing(page):
    return page("")


@pytest.fixture
def unpack(nothing):
    return lambda data: nothing.ask("unpack", uploads={"game.ZIP": data})


def packed(page):
    return b64decode(page.ask("pack")["data"])


def test_a_round_trip(page, unpack):
    data = b64decode(page(FILES).ask("pack", game="k3", ticked=["hard"])["data"])
    assert unpack(data) == {"title": "Épée", "project": page(FILES).project, "note": "", "from": "k3", "with": ["hard"]}


@pytest.mark.parametrize(
    "label", ["{", "[]", '{"format": 2, "from": "a", "main": "b", "with": null}', '{"format": 1, "from": 7}']
)
def test_rules_open_whole_without_a_label_that_can_be_read(unpack, label):
    found = unpack(zipped(FILES | {"rulewright-game.json": label}))
    assert (found["project"]["files"], found["from"], found["note"]) == (FILES, None, "")


def test_as_windows_makes_it(unpack):
    files = {
        f"My game/{name}".replace("/", "\\"): "\ufeff" + text.replace("\n", "\r\n") for name, text in FILES.items()
    }
    found = unpack(zipped({"My game\\": "", "My game\\map.png": b"\x89PNG"} | files))
    assert found["project"] == {"main": "ruleset.yaml", "files": FILES}
    assert "map.png" in found["note"]


def test_as_macos_makes_it(unpack):
    files = {unicodedata.normalize("NFD", f"game/{name}"): text for name, text in FILES.items()}
    litter = {"game/": "", "game/.DS_Store": b"\0", "__MACOSX/game/._ruleset.yaml": b"\0\5\26\7"}
    data = bytearray(zipped(litter | files))
    # Its names are UTF-8, and lack the flag that says so.
    for signature, flags in ((b"PK\3\4", 7), (b"PK\1\2", 9)):
        for start in (at for at in range(len(data)) if data.startswith(signature, at)):
            data[start + flags] = 0
    project = {"main": "ruleset.yaml", "files": FILES}
    assert unpack(data) == {"title": "Épée", "project": project, "note": "", "from": None, "with": None}


def test_each_name_is_read_in_its_own_encoding(unpack):
    # The last is marked as UTF-8, and would be another name if it were taken for unmarked.
    files = {"ruleset.yaml": "title: x", "r_gles.yaml": "", "_p_e.png": "", "f__e.yaml": "", "├⌐.yaml": ""}
    data = zipped(files).replace(b"f__e", "fée".encode())
    found = unpack(data.replace(b"r_gles", "règles".encode("cp437")).replace(b"_p_e", "épée".encode("cp437")))
    assert list(found["project"]["files"]) == ["ruleset.yaml", "règles.yaml", "fée.yaml", "├⌐.yaml"]
    assert "épée.png" in found["note"]


@pytest.mark.parametrize("owner", ["OWNER", "someone"])
def test_a_workflow_that_cannot_run_yet_is_pointed_out(page, monkeypatch, owner):
    monkeypatch.setattr("rulewright.starting.installed_from", lambda: f"git+https://github.com/{owner}/rulewright")
    assert ("fill in OWNER" in page(FILES).ask("pack")["note"]) == (owner == "OWNER")


def test_loose_files_find_their_main_one(nothing):
    files = {
        "ana.yaml": "skill: 1\nname: Ana",
        "deeper.yaml": "extends: digging.yaml\nchange: {values.depth: 6}",
        "depths.yaml": "values: {depth: 3}",
        "digging.yaml": "include: depths.yaml\nactions: {go: {effects: {total: depth}}}",
    }
    uploads = {name: text.encode("utf-16") for name, text in files.items()}
    assert nothing.ask("unpack", uploads=uploads)["project"] == {"main": "digging.yaml", "files": files}


@pytest.mark.parametrize("name", ["../up.yaml", "a/../../up.yaml", "/etc/up.yaml", "C:\\up.yaml", "x" * 5000 + ".yaml"])
def test_a_name_that_leads_elsewhere_is_left_out_and_named(unpack, name):
    found = unpack(zipped({"./a//ruleset.yaml": "title: x", name: "title: y"}))
    assert found["project"]["files"] == {"ruleset.yaml": "title: x"}
    assert found["note"]


@pytest.mark.parametrize("name", ["../up.yaml", "/up.yaml", ".github/workflows/run.yml", "run.sh", "a\\b.yaml"])
def test_a_name_that_leads_elsewhere_is_not_packed(page, name):
    assert "A zip cannot hold" in page(FILES | {name: "on: push"}).error("pack")


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (lambda: zipped({"big.yaml": b" " * 10_000_001}), "past the limit"),
        (lambda: zipped({f"{number}.yaml": "" for number in range(501)}), "past the limit"),
        (lambda: zipped({"a.yaml": "title: x", "./a.yaml": "title: y"}), "two files called `a.yaml`"),
        (lambda: zipped({"a.yaml": "title: é".encode("latin-1")}), "`a.yaml` is not UTF-8"),
        (lambda: zipped({"a.yaml": "title: x"}, ZIP_BZIP2), "cannot be read as a zip"),
        (lambda: zipped({"notes.txt": ""}), "no rule file"),
        (lambda: b"title: x", "cannot be read as a zip"),
    ],
)
def test_refusals(nothing, files, cause):
    assert cause in nothing.error("unpack", uploads={"game.zip": files()})


def test_a_file_that_understates_its_size(nothing):
    size = 5_000_000
    data = zipped({"a.yaml": b" " * size}).replace(size.to_bytes(4, "little"), (9).to_bytes(4, "little"))
    assert "cannot be read as a zip" in nothing.error("unpack", uploads={"game.zip": data})


def test_a_damaged_zip_never_gives_other_text(nothing):
    for seed in seeds(300):
        random, data = Random(seed), bytearray(zipped(FILES))
        data[random.randrange(len(data))] = random.choice([0, 255, random.randrange(256)])
        found = nothing.answer("unpack", uploads={"game.zip": data})
        assert "error" in found or set(found["project"]["files"].values()) <= set(FILES.values()), seed


def assert_ready_for_ci(run, data, has_examples=True):
    ZipFile(io.BytesIO(data)).extractall()
    assert Path(".github/workflows/rules.yml").is_file()
    checked, tested = run("check", "--strict"), run("test")
    assert (checked.status, checked.err, tested.status) == (0, "", 0), checked.out + tested.out
    assert "passed and 0 failed" in tested.out or not has_examples


@pytest.mark.parametrize("name", ["barrowlight", "gritty-falls", "d20-athletics", "nested-tables"])
def test_the_zip_of_a_bundled_game_is_ready_for_ci(page, run, write, name):
    assert_ready_for_ci(run, packed(page(name)))


@pytest.mark.parametrize("base", ["", "barrowlight"])
def test_the_zip_of_a_starter_is_ready_for_ci(page, run, write, base):
    assert_ready_for_ci(run, packed(page(page(base).ask("start")["project"])), has_examples=bool(base))


def test_a_sheet_is_not_taken_for_a_game(page):
    assert "Add a character" in page(FILES).error("unpack", uploads={"wren.yaml": b"name: Wren\nskill: 3"})


@pytest.mark.parametrize("name", bundled())
def test_a_copy_is_the_same_game(page, name):
    def seen(page):
        game = page.ask("game")
        return game["rules"], game["problems"], {one["key"]: one["is_on"] for one in game["house_rules"]}

    assert seen(page(page(name).ask("copy")["project"])) == seen(page(name))
