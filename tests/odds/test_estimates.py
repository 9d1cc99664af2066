"""Estimates: the same on any number of cores, within their limits, and ready early."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from fractions import Fraction

import pytest

import rulewright
from rulewright import limits
from rulewright.odds.estimates import estimate, workers
from rulewright.odds.options import OddsOptions
from rulewright.reports.data import cell_as_data
from rulewright.running.sampling import Sampler

DUEL = """
    inputs:
      life: {type: integer, default: 6}
    ladders:
      size: {steps: {small: 3 or less, big: 4+}}
    effects:
      blows: {combine: sum}
      share: {combine: sum}
      last: {combine: last}
    actions:
      strike:
        inputs: {foe: character}
        values: {blow: d6}
        effects: {last: "size[blow]", share: 1 / blow}
        set: {foe.life: foe.life - blow}
      duel:
        inputs: {foe: character}
        outcomes:
          won: {if: foe.life <= 0}
          fled: {if: d6 == 1}
          on: {effects: {blows: 1}, then: strike(foe=foe), again: {}}
"""
FOE = {"foe": {"life": 9}}
WIDE = "actions: {go: {outcomes: {low: {if: d400 * d399 < 9000}, high: {}}}}"
needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="there are no workers without fork")


@pytest.fixture
def forks(monkeypatch):
    """Makes every estimate worth its workers, and lists how many each had."""
    counts, in_order = [], workers.in_order
    monkeypatch.setattr(estimate, "_WORK_OF_A_BATCH", 300)
    monkeypatch.setattr(estimate, "_WORK_WORTH_A_WORKER", 1)
    monkeypatch.setattr(workers, "in_order", lambda *given: counts.append(given[2]) or in_order(*given))
    # Other tests may have left idle threads behind.
    monkeypatch.setattr(threading, "active_count", lambda: 1)
    return counts


@pytest.fixture
def no_exact_odds(monkeypatch):
    monkeypatch.setattr(limits, "ODDS_WORK", 10)


def whole(odds):
    return cell_as_data(odds), odds.rolls


@needs_fork
@pytest.mark.parametrize("asked", [{"sample": 700}, {"within": 0.1, "effort": 0.002}])
@pytest.mark.parametrize("most_work_of_a_batch", [1, 10**6])
def test_a_seed_gives_one_answer_on_any_number_of_cores(
    load, forks, no_exact_odds, monkeypatch, asked, most_work_of_a_batch
):
    monkeypatch.setattr(estimate, "_MOST_WORK_OF_A_BATCH", most_work_of_a_batch)
    rules = load(DUEL)
    one, two, three = (rules.odds("duel", FOE, seed=5, workers=count, **asked) for count in (1, 2, 3))
    assert forks == [2, 3]
    assert whole(one) == whole(two) == whole(three) != whole(rules.odds("duel", FOE, seed=6, **asked))
    assert bool(one.shortfall) == ("within" in asked)
    assert list(three.effects["last"].values) == ["small", "big"]
    assert not multiprocessing.active_children()


def test_a_short_estimate_starts_no_workers(load, monkeypatch):
    monkeypatch.delattr(workers, "in_order")
    assert load(DUEL).odds("duel", FOE, sample=100, workers=4).samples == 100


@needs_fork
def test_a_process_with_threads_does_not_fork(load, forks, monkeypatch):
    monkeypatch.setattr(threading, "active_count", lambda: 2)
    assert load(DUEL).odds("duel", FOE, sample=300, workers=2).samples == 300
    assert forks == []


@needs_fork
def test_a_mistake_in_a_worker_is_reported_as_any_other(load, forks, capfd):
    rules, said = load("actions: {go: {effects: {x: 1 / (d400 - 1)}}}"), []
    for count in (1, 3):
        with pytest.raises(rulewright.RuleError, match=r"zero|by 0") as caught:
            rules.odds("go", sample=20_000, seed=2, workers=count)
        said.append(caught.value.problems)
    assert (forks, said[0], capfd.readouterr().err) == ([3], said[1], "")
    assert not multiprocessing.active_children()


@needs_fork
def test_a_missing_default_in_a_worker_is_reported_as_any_other(load, forks, capfd):
    rules = load("actions: {go: {do: {flee: {ask: 'Flee?', if: d400 == 1}}, effects: {x: flee}}}")
    for count in (1, 3):
        with pytest.raises(rulewright.UsageError, match="`flee` has no `default`"):
            rules.odds("go", sample=20_000, seed=2, workers=count)
    assert (forks, capfd.readouterr().err) == ([3], "")
    assert not multiprocessing.active_children()


def test_a_preview_that_meets_a_missing_default_changes_no_error(load, monkeypatch):
    monkeypatch.setattr("rulewright.odds.cells._WORK_BETWEEN_PREVIEWS", 1)
    text, said = "actions: {go: {do: {flee: {ask: 'Flee?', if: d400 * d399 > 9000}}, effects: {x: flee}}}", []
    for preview in (None, lambda odds: None):
        with pytest.raises(rulewright.UsageError, match="`flee` has no `default`") as caught:
            next(load(text).cells("go", {}, {}, OddsOptions(seed=1, may_estimate=True, preview=preview)))
        said.append(str(caught.value))
    assert said[0] == said[1]


@needs_fork
def test_the_rolls_of_a_worker_that_dies_are_still_played(load, forks, monkeypatch):
    rules, parent, sample = load(DUEL), os.getpid(), Sampler.sample
    expected = whole(rules.odds("duel", FOE, sample=300, seed=1))
    monkeypatch.setattr(Sampler, "sample", lambda *given: sample(*given) if os.getpid() == parent else os._exit(9))
    assert whole(rules.odds("duel", FOE, sample=300, seed=1, workers=2)) == expected
    assert forks == [2]


@needs_fork
@pytest.mark.parametrize(("send", "number", "status"), [("killpg", "SIGINT", 130), ("kill", "SIGKILL", -9)])
def test_workers_end_quietly_with_their_command(send, number, status):
    script = """if True:
        import sys
        from rulewright.cli import main, odds
        from rulewright.cli.extras import ProgressBar
        odds._cores = lambda: 2
        ProgressBar.watch = lambda self, done, total: done and print(flush=True)
        sys.exit(main(["odds", "--formula", "d6", "--sample", "999999999"]))
    """
    with subprocess.Popen(
        [sys.executable, "-c", script],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        command.stdout.readline()
        getattr(os, send)(command.pid, getattr(signal, number))
        # The pipes stay open for as long as any worker lives.
        assert (command.communicate()[1], command.returncode) == (b"", status)


@pytest.mark.parametrize("within", [1, 2.5, Fraction(7, 2), 50])
def test_an_estimate_goes_on_to_its_margin(load, no_exact_odds, within):
    odds = load(WIDE).odds("go", within=within)
    assert 0.6 * within < 100 * odds.margin(Fraction(1, 2)) <= within
    assert odds.shortfall is None


def test_a_margin_does_not_stand_in_the_way_of_exact_odds():
    assert rulewright.formula("d6").odds(rulewright.FORMULA, within=5).samples is None


def test_the_limit_of_work_says_how_to_go_on(write, run, no_exact_odds, monkeypatch):
    monkeypatch.setattr(limits, "ESTIMATE_WORK", 200)
    arguments = "odds", write(WIDE), "go", "--within", 5, "--seed", 1
    said = " ".join(run(*arguments).out.split())
    assert "short of the 400 rolls" in said
    said = " ".join(run(*arguments, "--effort", said.partition("`--effort ")[2].partition("`")[0]).out.split())
    assert ("from 400 rolls" in said, "short of" in said) == (True, False)


def test_effort_raises_the_limit_of_exact_odds(write, run, monkeypatch):
    monkeypatch.setattr(limits, "ODDS_WORK", 100)
    arguments = "odds", write("actions: {go: {effects: {x: d30 * d20}}}"), "go", "--exact"
    assert "`--effort 5`" in run(*arguments).err
    assert "mean 162.75" in run(*arguments, "--effort", 10_000).out


@pytest.mark.parametrize(
    "options",
    [
        *(["--within", wrong] for wrong in ("0", "51", "nan", "1%", "1e-9")),
        *(["--effort", wrong] for wrong in ("0", "inf", "lots")),
        ["--within", "1", "--exact"],
        ["--within", "1", "--sample", "9"],
    ],
)
def test_options_that_make_no_sense_are_refused(run, options):
    finished = run("odds", "--formula", "d6", *options)
    assert (finished.status, finished.out) == (2, "")


@pytest.mark.parametrize("wrong", [{"within": "1"}, {"within": 1, "sample": 5}, {"effort": None}, {"workers": 0}])
def test_arguments_that_make_no_sense_are_refused(wrong):
    with pytest.raises(rulewright.UsageError):
        rulewright.formula("d6").odds(rulewright.FORMULA, **wrong)


def test_values_that_pass_their_room_keep_their_chance_and_mean(load, run, monkeypatch):
    rules = load("""
        actions:
          step: {outcomes: {left: {if: d2 == 1}, right: {}}}
          go:
            values: {number: d1000}
            effects: {few: d4, many: {if: d2 == 1, value: number / 4}, label: {text: "No. {number}"}}
            outcomes: {on: {then: [step(), step(), step(), step(), step(), step(), step(), step()]}}
    """)
    roomy = rules.odds("go", sample=500, seed=1)
    monkeypatch.setattr(limits, "ESTIMATE_BYTES", 10_000)
    tight = rules.odds("go", sample=500, seed=1)
    assert (len(roomy.paths) > 100, tight.paths) == (True, None)
    assert [effect.values is None for effect in tight.effects.values()] == [False, True, True]
    for kept, listed in zip(tight.effects.values(), roomy.effects.values(), strict=True):
        assert (kept.chance, kept.mean) == (listed.chance, listed.mean)
        assert tight.margin_of_mean(kept) == roomy.margin_of_mean(listed)
    assert "too many different values of many and label" in run("odds", "rules.yaml", "go", "--sample", 500).out


def test_the_cells_of_a_sweep_share_their_dice_and_their_room(load, monkeypatch):
    monkeypatch.setattr(limits, "PAIRED_VALUES", 600)
    rules = load("actions: {go: {inputs: {n: integer}, effects: {x: d100 + n}}}")
    cells = list(rules.sweep("go", {}, {"n": range(5)}, sample=200))
    assert [odds.effects["x"].mean - cells[0].effects["x"].mean for odds in cells] == [0, 1, 2, 3, 4]
    assert sum(len(column.codes) for odds in cells for column in odds.rolls.columns.values()) == 600


def test_first_estimates_come_during_the_exact_attempt_and_change_nothing(load, monkeypatch):
    monkeypatch.setattr("rulewright.odds.cells._WORK_BETWEEN_PREVIEWS", 1)
    monkeypatch.setattr(estimate, "_WORK_OF_A_BATCH", 300)
    rules, previews = load(WIDE), []
    options = OddsOptions(seed=1, within=3, may_estimate=True, preview=previews.append)
    assert next(rules.cells("go", {}, {}, options)).samples is None
    assert previews
    previews.clear()
    monkeypatch.setattr(limits, "ODDS_WORK", 150_000)
    assert whole(next(rules.cells("go", {}, {}, options))) == whole(rules.odds("go", seed=1, within=3))
    sizes = [odds.samples for odds in previews]
    assert (len(sizes) > 3, sizes) == (True, sorted(set(sizes)))


def test_a_terminal_shows_the_first_estimate_as_text_and_starts_no_thread(write, run, monkeypatch):
    monkeypatch.setattr("rulewright.cli.extras._SECONDS_WORTH_A_BAR", 0)
    monkeypatch.setattr("rulewright.cli.extras._SECONDS_BETWEEN_FRAMES", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delattr(threading.Thread, "start")
    rules = write("actions: {go: {outcomes: {a: {title: '[/red]', if: d2 == 1}, b: {}}}}")
    assert "So far: [/red] " in run("odds", rules, "go", "--sample", 50).err
