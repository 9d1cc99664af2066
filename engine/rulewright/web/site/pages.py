"""Puts a game and a build together. A site and a single file are one page, and differ in where its runtime is."""

import gzip
import json
from base64 import b64encode
from collections.abc import Mapping
from hashlib import sha256

from jinja2 import Environment, PackageLoader, StrictUndefined

from rulewright.reports.files import SIGNATURE
from rulewright.web.manual import manual
from rulewright.web.site.building import Build

Project = Mapping[str, object]

_TEMPLATES = Environment(loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined)


def players_file(build: Build, project: Project, title: str) -> bytes:
    parts = {name: f"data:application/gzip;base64,{b64encode(part).decode()}" for name, part in build.runtime.items()}
    return _page(build, "file", title, _as_json(project), _as_json(parts)).encode()


def site_files(build: Build, project: Project | None, title: str) -> dict[str, bytes]:
    """By name, in an order that is safe to publish in. Parts are named for their content, so versions cannot mix."""
    # As text, git could change its line ends, and it would no longer match its hash.
    blank = gzip.compress(_page(build, "file", title="", project="", parts="").encode(), mtime=0)
    parts = build.runtime | {"blank": blank, "manual": gzip.compress(manual(has_editor=True).encode(), mtime=0)}
    # A host would take `.gz` for its own doing, and the browser would then unpack it too soon.
    names = {name: f"{name}-{_fingerprint(part)}.bin" for name, part in parts.items()}
    page = _page(build, "site", title, _as_json(project), _as_json(names))
    hashes = {names[name]: _integrity(part) for name, part in parts.items()}
    site = {"version": _fingerprint(page.encode()), "parts": hashes, "page": page}
    return {names[name]: part for name, part in parts.items()} | {
        "licences.txt": build.licences.encode(),
        "index.html": page.encode(),
        "offline.js": f"const SITE = {_as_json(site)};\n{build.bundles['offline.js']}".encode(),
    }


def _page(build: Build, kind: str, title: str, project: str, parts: str) -> str:
    # After `<!--`, a browser may read on past the end of a script.
    script = build.bundles[f"{kind}.js"].replace("<!--", r"\x3C!--")
    return _TEMPLATES.get_template("page.html").render(
        kind=kind,
        signature=SIGNATURE,
        title=title,
        project=project,
        parts=parts,
        script=script,
        script_hash=_integrity(script.encode()),
        style=build.bundles["style.css"],
        licences=build.licences,
    )


def _as_json(data: object) -> str:
    return json.dumps(data, separators=(",", ":")).replace("<", r"\u003c")


def _integrity(content: bytes) -> str:
    return f"sha256-{b64encode(sha256(content).digest()).decode()}"


def _fingerprint(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]
