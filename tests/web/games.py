"""Small games whose odds can be told at a glance."""

LEAP = """
    title: Leaps
    inputs:
      bonus: {title: Bonus, type: integer, default: 0}
      luck: {type: integer, default: 0, hidden: yes}
    values:
      target: 11
    tables:
      ground: {rows: {firm: 0, mud: 2, ice: 5}}
    actions:
      leap:
        title: Leap
        inputs:
          wet: {title: Wet, type: flag}
          footing: {title: Footing, choices: ground, default: firm}
        roll: d20 + bonus + luck - 5 * wet - ground[footing] - target
        outcomes:
          fell: {at: under 0, text: "Down by {roll}.", effects: {harm: d4}}
          landed: {at: 0+, text: "Up by {roll}."}
      slow:
        title: Slow
        effects: {product: d300 * d300 * (d2 + bonus + luck)}
"""
EASY = """
    title: Easy
    about: The target is two lower.
    extends: leap.yaml
    change: {values.target: old - 2}
"""
BROKEN = LEAP.replace("d20 + bonus", "d20 + bonsu")


def house_rule(title, body):
    return f"title: {title}\nextends: leap.yaml\n{body}\n"


RAID = """
    title: Raid
    inputs:
      luck: {title: Luck, type: integer, min: 0, default: 3}
      coins: {title: Coins, type: integer, min: 0, default: 40}
    characters:
      ida: {name: Ida}
      tam: {name: Tam}
    actions:
      climb:
        title: Climb
        do:
          first: d6
          push: {ask: "You rolled {first}. Push?", default: first < 3}
        roll: d6 if push else first
        set: {luck: {if: push, value: luck - 1}}
        outcomes:
          up: {at: 5+, text: You are up.}
          down: {at: otherwise, text: You slide down.}
      plan:
        title: Plan
        inputs: {crew: {title: Crew, type: group}}
        do:
          way: {ask: Which way <b>in</b>?, choices: [front_door, "<img src=x>"], default: front_door}
          scout: {ask: Who scouts?, from: crew}
          spend: {ask: Spend how much luck?, who: scout, max: luck, default: 0}
          bribe: {ask: How big a bribe?, max: coins, default: 5}
          hand: 3d6
          kept: {ask: Keep which?, from: hand, take: 1-2}
        set: {coins: coins - bribe}
        effects: {score: kept + spend}
        text: "{scout} goes in."
      both:
        title: Climb twice
        then: [climb(), climb()]
      look:
        title: Look
        effects: {seen: d6}
"""

PEDLARS = """\
title: Pedlars
inputs:
  max_HP: {type: integer, min: 1, default: 6}
  HP: {type: integer, min: 0, max: max_HP, stops: yes, default: max_HP}
  resists: {list: [fire, cold, dragon_breath]}
  pack:
    list: gear
    max: 4
    each:
      uses: {type: integer, min: 0, default: it.charges}
  conditions:
    list: [blessed, poisoned]
    each: {rounds: integer}
  vows: {list: text}
  deck: {list: cards, shared: yes, default: all(cards)}
tables:
  gear:
    die: any
    columns: [weight, charges]
    rows: {sword: [3, 9], torch: [1, 2], wand: [0, 5]}
  cards:
    weights: {1: 4, 2: 4, 3: 4, 4: 4, 5: 4, 6: 4, 7: 4, 8: 4, 9: 4, 10: 4, 11: 4, 12: 4, 13: 4}
characters:
  ida: {name: Ida, pack: [sword, torch*2]}
  rat: {pack: [wand]}
actions:
  use:
    inputs:
      item: {from: pack}
    outcomes:
      spent: {if: item.uses == 1, set: {pack: pack - item}}
      used: {set: {item.uses: item.uses - 1}}
  weigh:
    effects: {load: pack.weight + count(conditions)}
  give:
    inputs: {friend: character}
    do:
      item: {ask: "Give what?", from: pack}
    set: {pack: pack - item, friend.pack: friend.pack + item}
  steal:
    inputs:
      mark: character
      loot: {from: mark.pack where it.weight > 0}
    set: {mark.pack: mark.pack - loot, pack: pack + loot}
  haggle:
    inputs:
      stall: {list: gear}
      ware: {from: stall}
    effects: {weight: ware.weight}
  keep:
    inputs:
      vow: {from: vows}
    set: {vows: vows - vow}
  cut:
    values: {card: one_of(deck)}
    outcomes:
      court: {if: card > 10, set: {deck: deck - card}}
      plain: {set: {deck: deck - card}}
  smoke_out:
    do:
      foes: new('rat', d2, max_HP=d4)
    set: {foes.HP: it.HP - 1}
  hit:
    inputs: {target: character}
    set: {target.HP: target.HP - 1}
"""
