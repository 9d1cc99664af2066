title: Mechanics that are not in the gallery
source: Ironsworn, Chronicles of Darkness, Legend of the Five Rings and Genesys.

# Each kind of symbol die has its own run of face numbers, from 101, 201, 301 and 401.
tables:
  successes:
    rows: {"102, 103, 107, 202, 203, 207-209, 212": 1, "104, 204, 205": 2, "302, 308, 402, 403, 408, 409, 412": -1,
           "303, 404, 405": -2, otherwise: 0}
  advantages:
    rows: {"105-107, 206-209": 1, "108, 210, 211": 2, "304-306, 308, 406-409": -1, "307, 410, 411": -2, otherwise: 0}
  verdict:
    cells: text
    rows: {0 or less: failure, 1+: success}
  side_effect:
    cells: text
    rows: {under 0: _threat, 0: "", over 0: _advantage}

actions:
  ironsworn:
    inputs: {stat: integer}
    values:
      action_score: min(d6 + stat, 10)
      one: d10
      other: d10
    roll: (action_score > one) + (action_score > other)
    outcomes:
      miss_match: {at: 0, if: one == other}
      strong_match: {at: 2, if: one == other}
      miss: {at: 0}
      weak: {at: 1}
      strong: {at: 2}

  ten_again:
    inputs: {dice: {type: integer, min: 1}, again: {type: integer, min: 8, max: 10}}
    roll: count(dice(dice, 10, extra=again) >= 8)
    outcomes: {failure: {at: 0}, success: {at: 1-4}, exceptional: {at: 5+}}

  roll_and_keep:
    inputs: {rolled: {type: integer, min: 1}, keep: {type: integer, min: 1}, target: integer}
    roll: highest(dice(rolled, 10, explode=10), keep) - target
    outcomes: {failure: {at: under 0}, success: {at: 0+}}

  genesys:
    inputs: {ability: &some {type: integer, min: 0, default: 0}, proficiency: *some, difficulty: *some, challenge: *some}
    values:
      hand: >-
        pool(dice(ability, [101, 102, 103, 104, 105, 106, 107, 108]),
        dice(proficiency, [201, 202, 203, 204, 205, 206, 207, 208, 209, 210, 211, 212]),
        dice(difficulty, [301, 302, 303, 304, 305, 306, 307, 308]),
        dice(challenge, [401, 402, 403, 404, 405, 406, 407, 408, 409, 410, 411, 412]))
      triumph: {if: count(hand == 212) > 0, value: {text: _triumph}}
      despair: {if: count(hand == 412) > 0, value: {text: _despair}}
    roll:
      text: "{verdict[score(hand, successes)]}{side_effect[score(hand, advantages)]}{triumph}{despair}"

  two_digits:
    inputs: {ascending: flag}
    values:
      pair: 2d6
    roll: 10 * lowest(pair) + highest(pair) if ascending else d66
    outcomes: {11-26: , 31-43: , 44-65: , 66: , otherwise: }
