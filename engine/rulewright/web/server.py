"""Delivers the page on this computer, with the files as they are saved and the answers to its requests."""

import json
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from mimetypes import add_type
from threading import Event, Lock

from flask import Flask, Response, abort, request

from rulewright.app import answer
from rulewright.app.copying import Copy
from rulewright.web.manual import manual

_POLICY = "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
_SECONDS_BETWEEN_REPORTS = 0.1


class _Abandoned(Exception):
    pass


def create_app(take_copy: Callable[[], Copy]) -> Flask:
    # Windows may have it down as plain text, which a browser will not run.
    add_type("text/javascript", ".js")
    app = Flask(__name__, static_folder="page")
    app.config["TRUSTED_HOSTS"] = ["127.0.0.1", "localhost"]
    copy, copying = take_copy(), Lock()
    # One sum at a time, as each can take a few hundred megabytes.
    lane = ThreadPoolExecutor(max_workers=1)

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("served.html")

    @app.get("/project")
    def project() -> Response:
        nonlocal copy
        with copying:
            if copy.is_stale:
                copy = take_copy()
        response = Response(json.dumps(copy.project), mimetype="application/json")
        response.add_etag()
        response.make_conditional(request)
        return response

    @app.get("/manual")
    def to_read() -> Response:
        return Response(manual(has_editor=False), mimetype="application/json")

    @app.post("/answer")
    def at_once() -> Response:
        return Response(answer(_asked(), lambda done, total: None), mimetype="application/json")

    @app.post("/answer-at-length")
    def at_length() -> Response:
        return Response(_with_progress(lane, _asked()), mimetype="application/jsonl")

    @app.after_request
    def guard(response: Response) -> Response:
        response.headers.update({"Content-Security-Policy": _POLICY, "Cache-Control": "no-cache"})
        return response

    return app


def _asked() -> str:
    """A page on another site cannot send JSON without leave, which it never gets."""
    if not request.is_json:
        abort(415)
    return request.get_data(as_text=True)


def _with_progress(lane: ThreadPoolExecutor, asked: str) -> Iterator[str]:
    """Lines of `[done, total]` or `[done, total, draft]`, then the answer. Work stops once nobody takes them."""
    abandoned, progress = Event(), [0.0, 1.0]
    drafts = deque[str](maxlen=1)

    def watch(done: float, total: int) -> None:
        if abandoned.is_set():
            raise _Abandoned
        progress[:] = done, total

    work = lane.submit(answer, asked, watch, drafts.append)
    try:
        while not wait([work], _SECONDS_BETWEEN_REPORTS).done:
            yield json.dumps([*progress, drafts.pop()] if drafts else progress) + "\n"
        yield work.result() + "\n"
    finally:
        abandoned.set()
        work.cancel()
