"""Python in the site's workers, with no page over it."""

import gzip
import io
import json
from base64 import b64decode
from zipfile import ZipFile

import pytest

from rulewright.app import answer
from rulewright.starting import RULES_WORKFLOW, ci_files


def request(ask, formula, values="", **more):
    rules = f'values:\n  unused: 0\n{values}actions:\n  go:\n    effects:\n      x: "{formula}"\n'
    return {"ask": ask, "project": {"main": "r.yaml", "files": {"r.yaml": rules}}, "action": "go", "seed": 1, **more}


def chain(first, link, length):
    return f"  {first}\n" + "".join(f"  {link.format(n, n - 1)}\n" for n in range(1, length + 1))


def with_input(asked, definition):
    asked["project"]["files"]["r.yaml"] += f"inputs: {{n: {definition}}}\n"
    return asked


QUICK = request("odds", "d6")
# It takes many minutes.
ENDLESS = with_input(request("odds", "d300 * d300 * (d9 + n)", vary=[{"name": "n", "over": "1..999"}]), "integer")
AT_THE_LIMITS = {
    "a long sum": ("1+" * 998 + "d2", ""),
    "brackets": ("(" * 199 + "d2" + ")" * 199, ""),
    "built-in functions": ("abs(" * 190 + "d2" + ")" * 190, ""),
    "values": ("v195", chain("v0: d2", "v{}: v{} + 1", 195)),
    "functions": ("f197(d2)", chain("f0(x): x", "f{}(x): f{}(x) + 1", 197)),
    "else after else": ("0 if f else " * 166 + "d2", "  f: no\n"),
    "if within if": ("v100", chain("v0: d2", "v{0}: {{if: v{1} > 1, value: v{1} + 1}}", 100)),
    "long numbers": ("10^999 / 10^998 + d6 * 2^70 + 2^31 * d2", ""),
    "many dice": ("highest(dice(200, 6))", ""),
}


@pytest.fixture(scope="module")
def shared(browser, open_back_end):
    with browser.new_context() as context:
        yield open_back_end(context.new_page())


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


def asked(page, request, how="ask"):
    script = "([how, request]) => backEnd[how](request).catch((error) => error.message).then(JSON.stringify)"
    return json.loads(page.evaluate(script, [how, request]))


def natively(request):
    return json.loads(answer(json.dumps(request), lambda done, total: None))


@pytest.mark.parametrize("name", AT_THE_LIMITS)
@pytest.mark.parametrize("ask", ["roll", "odds"])
def test_rules_at_the_limits_give_the_native_answer(shared, name, ask):
    wanted = request(ask, *AT_THE_LIMITS[name])
    assert "error" not in natively(wanted)
    assert asked(shared, wanted) == natively(wanted)


@pytest.mark.parametrize(
    "wanted",
    [
        with_input(request("odds", "d6 + n", vary=[{"name": "n", "over": "0..9999999999"}]), "integer"),
        with_input(
            request("odds", "d6 + n", vary=[{"name": "n", "over": ""}]), "{type: integer, min: 0, max: 9000000000}"
        ),
        with_input(request("form", "d6 + n"), "{type: integer, min: -9000000000, max: 9000000000}"),
        request("roll", "dice(d2 * 10^10, 6)"),
        request("odds", "d10000000000"),
        request("roll", "d1000000", seed=2**32 - 1),
    ],
)
def test_numbers_past_32_bits_give_the_native_answer(shared, wanted):
    assert asked(shared, wanted) == natively(wanted)


@pytest.mark.parametrize(
    "wanted",
    [
        {"ask": "gallery"},
        {"ask": "start"},
        {"ask": "handout", "project": {"main": "barrowlight", "files": {}}},
        {"ask": "paste", "text": "<table><tr><th>d2<th>Sky<tr><td>1<td>Sun &amp; 雨<tr><td>2<td>Fog</table>"},
        {"ask": "paste", "text": "| d2 | Sky |\n|---|---|\n| 1 | [Sun](a.md) |\n| 2 | *Fog* |"},
        request("game", "雨🎲 + unusd"),
    ],
    ids=lambda wanted: wanted["ask"],
)
def test_what_is_imported_late_is_there(shared, wanted):
    assert "error" not in natively(wanted)
    assert asked(shared, wanted) == natively(wanted)


def test_a_zip_has_its_workflow(shared):
    with ZipFile(io.BytesIO(b64decode(asked(shared, request("pack", "d6"))["data"]))) as archive:
        assert archive.read(RULES_WORKFLOW).decode() == ci_files()[RULES_WORKFLOW]


def test_a_long_sum_reports_progress_holds_nothing_up_and_stops(shared):
    found = shared.evaluate(
        """async ([endless, quick]) => {
          const stop = new AbortController();
          let sum;
          const progress = await new Promise((resolve) => {
            const options = { signal: stop.signal, onProgress: (...both) => resolve(both) };
            sum = backEnd.askAtLength(endless, options).catch((reason) => reason);
          });
          const queued = backEnd.askAtLength(endless, { signal: stop.signal }).catch((reason) => reason);
          const meanwhile = await backEnd.ask(quick);
          stop.abort("enough");
          const reasons = [await sum, await queued];
          return { progress, reasons, answers: [meanwhile, await backEnd.askAtLength(quick)] };
        }""",
        [ENDLESS, QUICK],
    )
    done, total = found["progress"]
    assert 0 <= done < total
    assert found["reasons"] == ["enough", "enough"]
    assert found["answers"] == [natively(QUICK)] * 2


# Counts the workers, and lets a test fail one as the browser would.
WATCHING_WORKERS = """
window.workers = [];
window.Worker = class extends Worker { constructor(...given) { super(...given); workers.push(this); } };
"""


def test_workers_start_only_when_due_and_a_dead_one_is_replaced(page, open_back_end):
    page.add_init_script(WATCHING_WORKERS)
    open_back_end(page)
    assert page.evaluate("(quick) => backEnd.ask(quick).then(() => workers.length)", QUICK) == 1
    page.wait_for_function("workers.length === 2")
    message = page.evaluate(
        """(endless) => {
          // The spare starts once the sum has run for a while.
          const onProgress = () => workers.length > 2 && workers[1].dispatchEvent(new ErrorEvent("error"));
          return backEnd.askAtLength(endless, { onProgress }).catch((error) => error.message);
        }""",
        ENDLESS,
    )
    assert "too much for this browser" in message
    assert page.evaluate("workers.length") == 3
    assert asked(page, QUICK, "askAtLength") == natively(QUICK)


# Poses as a device, whose workers know only what a real one's do. They fail on any garbage-collection instruction
# (0xFB) in the small modules that Pyodide compiles beside its main one.
CRASHING_ON_WASM_GC = """([userAgent, platform, maxTouchPoints]) => {
  Object.defineProperty(navigator, "maxTouchPoints", { value: maxTouchPoints });
  function inWorker(device) {
    for (const [name, value] of Object.entries(device)) Object.defineProperty(navigator, name, { value });
    const watching = (trap) => (...given) => {
      const bytes = new Uint8Array(given[trap === "apply" ? 2 : 1][0]);
      if (bytes.length < 1000 && bytes.includes(0xfb)) postMessage({ failure: "wasm-gc" });
      return Reflect[trap](...given);
    };
    WebAssembly.compile = new Proxy(WebAssembly.compile, { apply: watching("apply") });
    WebAssembly.Module = new Proxy(WebAssembly.Module, { construct: watching("construct") });
  }
  const first = `(${inWorker})(${JSON.stringify({ userAgent, platform })});`;
  window.Blob = class extends Blob {
    constructor(parts, options) {
      super(options?.type === "text/javascript" ? [first, ...parts] : parts, options);
    }
  };
}"""
MAC = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15"
DEVICES = {
    "iPhone": ("Mozilla/5.0 (iPhone; CPU iPhone OS 18_3_1 like Mac OS X) AppleWebKit/605.1.15", "iPhone", 5),
    "iPad": (MAC, "MacIntel", 5),
    "Mac": (MAC, "MacIntel", 0),
}


@pytest.mark.parametrize("device", DEVICES)
def test_pyodide_uses_no_wasm_gc_on_ios_where_it_crashes(page, open_back_end, device):
    page.add_init_script(f"({CRASHING_ON_WASM_GC})({json.dumps(DEVICES[device])})")
    open_back_end(page)
    if device == "Mac":
        # Which shows that its use would be noticed.
        assert page.evaluate("(quick) => backEnd.ask(quick).catch((error) => error.cause)", QUICK) == "wasm-gc"
    else:
        # Without it, calls go through JavaScript, and take more of the stack.
        for name, rules in AT_THE_LIMITS.items():
            assert asked(page, request("roll", *rules)) == natively(request("roll", *rules)), name


@pytest.mark.parametrize(
    ("part", "response", "message"),
    [
        ("stdlib", {"status": 404}, "could not be fetched"),
        ("wasm", {"body": gzip.compress(b"no program")}, "could not start"),
        ("stdlib", {"body": gzip.compress(b"no archive")}, "could not start"),
        ("engine", {"body": b"cut short"}, "could not start"),
        ("worker", {"body": gzip.compress(b"no script")}, "could not start"),
    ],
    ids=["missing", "wasm", "stdlib", "engine", "worker"],
)
def test_if_python_cannot_start_it_is_said_plainly(page, open_back_end, part, response, message):
    page.route(f"**/{part}-*.bin", lambda route: route.fulfill(**response))
    open_back_end(page)
    assert message in asked(page, QUICK)
    assert message in asked(page, QUICK, "askAtLength")
    if "status" in response:
        page.unroute_all()
        assert asked(page, QUICK) == natively(QUICK)
