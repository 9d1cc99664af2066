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
