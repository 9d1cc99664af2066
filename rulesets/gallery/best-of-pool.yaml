title: Best of a pool
about: Roll some d6 and read the highest. It shows one pool that is read in two ways.
source: The mechanic is from Blades in the Dark, by John Harper.

actions:
  act:
    title: Take a risk
    rule: >-
      Roll your pool of d6s, and read the highest. If you have no dice, roll two and read the lower, which is never a
      {critical}.
    inputs:
      dice:
        title: Dice
        about: With none, roll two and read the lower.
        type: integer
        min: 0
        max: 10
    values:
      hand:
        title: Pool
        value: dice(max(dice, 1), 6)
    roll:
      title: Die that counts
      value: highest(hand) if dice > 0 else lowest(2d6)
    outcomes:
      bad:
        title: bad outcome
        at: 1-3
        text: It goes badly.
      partial:
        title: partial success
        at: 4-5
        text: You do it, and there is trouble.
      critical:
        title: critical success
        at: 6
        if: count(hand == 6) >= 2
        rule: With two or more sixes, you do it and gain something more.
        text: You do it, and gain something more.
      full:
        title: full success
        at: 6
        rule: With a single six, you do it cleanly.
        text: You do it cleanly.

examples:
  two sixes:
    action: act
    inputs: {dice: 3}
    dice: [6, 2, 6]
    expect: {outcome: critical}
  with no dice:
    action: act
    inputs: {dice: 0}
    odds: {bad: 3/4, partial: 2/9, full: 1/36, critical: 0}
  with four:
    action: act
    inputs: {dice: 4}
    odds: {bad: 1/16, partial: 34/81, full: 125/324, critical: 19/144}
