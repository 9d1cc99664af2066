"""Rolls as lists grow, a deck against counters, and the limit of work. `python lists.py PART ...` is one sample."""

import json
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import RULEWRIGHT, in_turn, milliseconds, print_sample, ratio, require_agreement, sample, table, usage_of

KIT = """
inputs:
  deck: {list: integer}
  held: {list: integer}
  pack: {list: gear, each: {uses: {type: integer, min: 0, stops: yes, default: it.charges}}}
tables:
  gear: {die: any, columns: [weight, charges], rows: {sword: [3, 9], torch: [1, 2], wand: [0, 5]}}
actions:
  draw_five:
    do: {hand: "draw(deck, 5)"}
    set: {deck: deck - hand, held: held + hand}
  deal:
    do: {hand: "draw(deck, floor(count(deck) / 2))"}
    set: {deck: deck - hand, held: held + hand}
  put_back: {set: {deck: deck + held, held: "[]"}}
  deal_half_and_put_it_back: {then: [deal(), put_back()]}
  keep_some: {set: {pack: pack where it.uses > 2}}
  set_on_every_entry: {set: {pack.uses: it.uses - 1}}
  take_any:
    do: {kept: {ask: "Which?", from: pack, take: any, default: pack where it.weight > 0}}
    set: {pack: kept}
  wear:
    outcomes:
      done: {if: pack.uses == 0}
      more: {do: {item: one_of(pack)}, set: {item.uses: item.uses - d2}, again: {}}
  turn_over:
    outcomes:
      done: {if: count(deck) == 0}
      more: {do: {card: one_of(deck)}, set: {deck: deck - card, held: held + card}, again: {}}
"""
ROLLED = ["draw five", "deal half and put it back", "keep some", "set on every entry", "take any"]
COPIES = dict.fromkeys(range(1, 10), 4) | {10: 16}
MOST_GROWTH = 12


def loaded(text):
    import rulewright

    return rulewright.load("rules.yaml", files={"rules.yaml": text})


def inputs_for(action, size):
    """No two entries are alike."""
    pack = [{"name": ("sword", "torch", "wand")[at % 3], "uses": at + 1} for at in range(size)]
    uses_the_deck = action in ("draw five", "deal half and put it back", "turn over")
    return {"deck": list(range(size))} if uses_the_deck else {"pack": pack}


def rolls(action, size):
    rules, inputs, action = loaded(KIT), inputs_for(action, int(size)), action.replace(" ", "_")

    def work(times=5):
        return [len([str(line) for line in rules.roll(action, inputs, seed=seed).working]) for seed in range(times)]

    work(1)
    return work


def cards(kept_as):
    """The same game twice. With counters, each pile is ten integers."""
    piles = {"deck": COPIES, "held": dict.fromkeys(COPIES, 0), "discards": dict.fromkeys(COPIES, 0)}
    inputs = {"card": {"type": "integer", "default": 0}}
    if kept_as == "lists":
        inputs |= {pile: {"list": "cards", "shared": True} for pile in piles}
        inputs["deck"]["default"] = "all(cards)"
        drawn, total, five = {"drawn": "one_of(deck)"}, "pool(held)", {"effects": {"total": "pool(draw(deck, 5))"}}
        move = lambda pile, sign, card: {pile: f"{pile} {sign} {card}"}  # noqa: E731
        sweep = {"discards": "discards + held", "held": "[]"}
    else:
        for pile, counts in piles.items():
            inputs |= {f"{pile}{n}": {"type": "integer", "shared": True, "default": counts[n]} for n in COPIES}
        up_to = lambda last: " + ".join(f"deck{n}" for n in COPIES if n <= last)  # noqa: E731
        cases = {f"is{n}": {"if": f"face <= {up_to(n)}", "value": n} for n in range(1, 10)} | {"is10": 10}
        drawn = {"face": f"dice(1, {up_to(10)})", "drawn": {"first": cases}}
        total = " + ".join(f"{n} * held{n}" for n in COPIES)
        five = {"then": {"value": "count_card()", "times": 5}}
        move = lambda pile, sign, card: {  # noqa: E731
            f"{pile}{n}": {"if": f"{card} == {n}", "value": f"{pile}{n} {sign} 1"} for n in COPIES
        }
        sweep = {f"discards{n}": f"discards{n} + held{n}" for n in COPIES} | {f"held{n}": 0 for n in COPIES}
    stands = "total >= 17 or (ace and 17 <= total + 10 <= 21)"
    actions = {
        "take_card": {"do": drawn, "set": {**move("deck", "-", "drawn"), "card": "drawn"}},
        "count_card": {"do": drawn, "effects": {"total": "drawn"}, "set": move("deck", "-", "drawn")},
        "turn_up": {"inputs": {"up": "integer"}, "set": move("deck", "-", "up")},
        "hit": {
            "inputs": {"total": "integer", "ace": "flag"},
            "outcomes": {
                "bust": {"if": "total > 21"},
                "stands": {"if": stands},
                "draws": {"then": "take_card()", "again": {"total": "total + card", "ace": "ace or card == 1"}},
            },
        },
        "dealer": {
            "do": {"shown": "turn_up(up=2)", "hand": "hit(total=2)"},
            "effects": {"total": "0 + (hand.outcome == 'bust')"},
        },
        "five": five,
        "hold": {"do": drawn, "set": move("deck", "-", "drawn") | move("held", "+", "drawn")},
        "settle": {"effects": {"total": total}, "set": sweep},
        "rounds": {"then": ["hold()", "hold()", "settle()", "hold()", "hold()", "settle()"]},
    }
    rules = {"inputs": inputs, "tables": {"cards": {"weights": COPIES}}, "effects": {"total": {"combine": "sum"}}}
    return loaded(json.dumps(rules | {"actions": actions}))


DEALS = {
    "a dealer who shows a 2 goes bust": "dealer",
    "the sum of five cards": "five",
    "two hands of two, with a discard pile": "rounds",
}


def odds(deal, kept_as):
    rules = cards(kept_as)
    return lambda: [float(rules.odds(DEALS[deal], only=["total"], effort=10).effects["total"].mean)]


def compare():
    def growing(action):
        small, large = in_turn(
            *(partial(sample, "lists.py", "rolls", action, size) for size in ("100", "1000")), samples=3
        )
        seconds = small["seconds"] / 5, large["seconds"] / 5
        return [action, *map(milliseconds, seconds), ratio(*seconds[::-1], MOST_GROWTH)]

    def against_counters(deal):
        sides = (partial(sample, "lists.py", "odds", deal, kept_as) for kept_as in ("lists", "counters"))
        results = in_turn(*sides, samples=3)
        require_agreement(deal, results, rel_tol=1e-12)
        seconds = [result["seconds"] for result in results]
        return [deal, *map(milliseconds, seconds), ratio(*seconds, 1)]

    def past_the_limit(action, size):
        with TemporaryDirectory() as folder:
            files = [Path(folder, name) for name in ("rules.yaml", "sheet.yaml")]
            for file, text in zip(files, (KIT, json.dumps(inputs_for(action, size))), strict=True):
                file.write_text(text)
            command = [*RULEWRIGHT, "odds", files[0], action.replace(" ", "_"), "--sheet", files[1], "--exact"]
            seconds, megabytes, status = usage_of(command, check=False)
        return [f"{action}, {size:,} entries", milliseconds(seconds), f"{megabytes:.0f} MB", str(status)]

    table(["One roll, with its working", "100 entries", "1,000", "ratio"], map(growing, ROLLED))
    table(["Odds of", "lists", "counters", "ratio"], map(against_counters, DEALS))
    endless = (past_the_limit(action, size) for action in ("wear", "turn over") for size in (100, 10_000))
    table(["One `odds --exact` process", "CPU time", "Memory", "exit status"], endless)


if __name__ == "__main__":
    print_sample({"rolls": rolls, "odds": odds}[sys.argv[1]](*sys.argv[2:]))
