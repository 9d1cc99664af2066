title: Four degrees, with bonuses that do not stack
about: Beat or miss the DC by 10 for a critical result. Of each type, only the best bonus and the worst penalty count.
source: The mechanic is from Pathfinder, second edition, by Paizo. The conditions and their sizes are our own.

inputs:
  base:
    title: Base modifier
    type: integer
    default: 0
  item:
    title: Item bonus
    type: integer
    min: 0
    default: 0
  blessed: flag
  inspired: flag
  queasy: flag
  terrified: flag
  aided: flag
  second_attack: flag
  long_range: flag

values:
  modifier:
    title: Modifier
    rule: |
      Start with your base modifier, and add your item bonus. Then add each of these that applies.

      - **Your best status bonus:** +3 if you are blessed, or +2 if inspired.
      - **Your worst status penalty:** -2 if you are terrified, or -1 if queasy.
      - **All of the rest:** +2 if you are aided, -5 on a second attack, and -2 at long range.
    sum:
      Base: base
      Item: item
      Status bonus:
        highest:
          Blessed: {if: blessed, value: +3}
          Inspired: {if: inspired, value: +2}
      Status penalty:
        lowest:
          Queasy: {if: queasy, value: -1}
          Terrified: {if: terrified, value: -2}
      Aided: {if: aided, value: +2}
      # These two have no type, so both count.
      Second attack: {if: second_attack, value: -5}
      Long range: {if: long_range, value: -2}

ladders:
  degree:
    title: Degree by the margin
    steps:
      critical_failure: -10 or less
      failure: -9 to -1
      success: 0-9
      critical_success: 10+

actions:
  check:
    title: Check
    rule: >-
      Roll a {die}, add your {modifier} and take away the DC. Look up what is left under {degree}. Then, if the die
      shows a 20, make the result one degree better; if it shows a 1, one degree worse. Nothing is better than a
      {critical_success}, or worse than a {critical_failure}.
    inputs:
      dc:
        title: DC
        type: integer
    values:
      die:
        title: Die
        value: d20
      margin:
        title: Margin
        value: die + modifier - dc
      nudge:
        title: Steps for a natural 1 or 20
        value: (die == 20) - (die == 1)
    roll: shift(degree[margin], nudge)
    outcomes:
      critical_failure: It goes as badly as it can.
      failure: It does not work.
      success: It works.
      critical_success: It works better than you dared hope.

examples:
  a fair chance:
    action: check
    inputs: {base: 8, dc: 20}
    odds: {critical_failure: 1/10, failure: 9/20, success: 2/5, critical_success: 1/20}
  out of reach, even with a natural 20:
    action: check
    inputs: {dc: 30}
    odds: {critical_failure: 19/20, failure: 1/20}
  the blessing hides the inspiration:
    action: check
    inputs: {dc: 15, blessed: yes, inspired: yes}
    dice: [11]
    expect: {outcome: failure}
