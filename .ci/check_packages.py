"""Builds the sdist and a wheel from it, checks what they hold, and uses an install outside the checkout."""

import json
import re
import subprocess
import sys
import tarfile
import tempfile
import venv
import zipfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parent.parent
SHIPPED_AS = {
    "engine/": "",
    "rulesets/": "rulewright/rulesets/",
    "schemas/": "rulewright/schemas/",
    "docs/": "rulewright/docs/",
}
SDIST_ONLY = {"LICENSE", "README.md", "pyproject.toml", "MANIFEST.in", "PKG-INFO", "setup.cfg"}
# In order, each with something that it prints.
COMMANDS = {
    "show": "barrowlight",
    "roll d100-acrobatics pole_vault DEX=18 rank=6": "Result:",
    "roll d20-athletics climb athletics=4 surface=rough height=30": "Result:",
    "odds --formula 2d6": "16.7%",
    "new mine": "ruleset.yaml",
    "check mine": "No problems",
    "test mine": " 0 failed",
    "diff d20-skirmish wild-swing": "wild",
    "import loot.csv": "lamp",
    "book barrowlight -o rules.html": "rules.html",
    "schema": '"definitions"',
}


def output(*command, cwd=ROOT):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def require_same(what, found, expected):
    if found != expected:
        sys.exit(f"The {what} lacks {sorted(expected - found)} and has stray {sorted(found - expected)}.")


def require_serving(program, folder):
    page = ROOT / "engine/rulewright/web/page"
    command = [program, "serve", "d20-athletics", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline()).group()
            for file in [*page.rglob("*.js"), *page.rglob("*.css")]:
                with build_opener(ProxyHandler({})).open(f"{address}page/{file.relative_to(page).as_posix()}") as sent:
                    assert sent.read() == file.read_bytes(), file
            with build_opener(ProxyHandler({})).open(f"{address}manual") as sent:
                assert len(json.load(sent)) == len(list(ROOT.glob("docs/*.md")))
        finally:
            server.kill()


def require_a_site(program, folder):
    def installed():
        paths = (path for path in program.parent.parent.glob("lib/*/site-packages/rulewright/**/*") if path.is_file())
        return {(path, path.stat().st_mtime_ns) for path in paths}

    before = installed()
    output(program, "site", "d20-athletics", "-o", "site", cwd=folder)
    assert "MIT License" in (folder / "site" / "licences.txt").read_text(encoding="utf-8")
    assert any((folder / "site").glob("manual-*.bin"))
    assert before
    require_same("package, after `site`,", installed(), before)


def require_a_language_server(program, folder):
    requests = [
        {"id": 1, "method": "initialize", "params": {"capabilities": {}, "processId": None, "rootUri": None}},
        {"id": 2, "method": "shutdown"},
        {"method": "exit"},
    ]
    bodies = (json.dumps({"jsonrpc": "2.0", **request}) for request in requests)
    said = "".join(f"Content-Length: {len(body)}\r\n\r\n{body}" for body in bodies).encode()
    answers = subprocess.run([program, "lsp"], cwd=folder, input=said, check=True, stdout=subprocess.PIPE).stdout
    assert b"renameProvider" in answers


with tempfile.TemporaryDirectory() as temporary:
    folder = Path(temporary)
    output(sys.executable, "-m", "build", "--quiet", "--outdir", folder)
    sources = set(output("git", "ls-files", *SHIPPED_AS, ":!docs/*.py").split())

    with tarfile.open(next(folder.glob("*.tar.gz"))) as sdist:
        names = {member.name.partition("/")[2] for member in sdist if member.isfile()}
    require_same("sdist", {name for name in names if ".egg-info" not in name}, sources | SDIST_ONLY)

    wheel = next(folder.glob("*.whl"))
    with zipfile.ZipFile(wheel) as archive:
        names = {name for name in archive.namelist() if ".dist-info" not in name}
    shipped = {
        new + name.removeprefix(old) for name in sources for old, new in SHIPPED_AS.items() if name.startswith(old)
    }
    require_same("wheel", names, shipped)

    venv.create(folder / "venv", with_pip=True)
    programs = folder / "venv" / "bin"
    program = programs / "rulewright"
    # An older pip takes an address without a host for a path.
    repository = ROOT.as_uri().replace("file://", "git+file://localhost")
    for number, source in enumerate((wheel.as_uri(), repository)):
        (place := folder / f"use-{number}").mkdir()
        output(programs / "pip", "install", "-q", f"rulewright @ {source}", cwd=place)
        (place / "loot.csv").write_text("d4,Find\n1-3,rope\n4,lamp\n", encoding="utf-8")
        for command, expected in COMMANDS.items():
            assert expected in output(program, *command.split(), cwd=place), command
        require_serving(program, place)
        require_a_site(program, place)
        output(programs / "pip", "install", "-q", f"rulewright[lsp] @ {source}", cwd=place)
        require_a_language_server(program, place)
        listed = set(re.findall(r"^  (\w+)  ", output(program, "--help", cwd=place), re.MULTILINE))
        require_same("list of commands to try", {one.split()[0] for one in COMMANDS} | {"serve", "site", "lsp"}, listed)
        output(programs / "pip", "uninstall", "-q", "-y", "rulewright", "pygls", cwd=place)

print("The packages hold what they should, and every command runs from a wheel and from git.")
