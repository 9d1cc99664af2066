title: Fate dice
about: Four dice that each show -1, 0 or +1, against a fixed number or someone else's roll.
source: The mechanic is from Fate Core, by Evil Hat Productions.

actions:
  overcome:
    title: Overcome
    rule: >-
      Roll four Fate dice, each of which shows -1, 0 or +1, and add them to your skill. Take away the opposition. If
      someone is working against you, they roll four dice too, and add them to the opposition first. What is left is
      your shifts.
    inputs:
      skill:
        title: Skill
        type: integer
        default: 0
      opposition:
        title: Opposition
        type: integer
        default: 0
      opposed:
        title: Opposed
        about: Someone is working against you, and rolls too.
        type: flag
    roll:
      title: Shifts
      sum:
        Your dice: 4dF
        Skill: skill
        Opposition: -opposition
        Their dice:
          if: opposed
          value: -4dF
    outcomes:
      fail:
        at: under 0
        text: You do not get there, or you pay dearly for it.
      tie:
        at: 0
        text: You get there, at a small price.
      succeed:
        at: 1-2
        text: You get there.
      style:
        title: succeed with style
        at: 3+
        text: You get there, and come away with an edge.

examples:
  evenly matched:
    action: overcome
    inputs: {skill: 2, opposition: 2}
    odds: {fail: 31/81, tie: 19/81, succeed: 26/81, style: 5/81}
  evenly matched, and both roll:
    action: overcome
    inputs: {skill: 2, opposition: 2, opposed: yes}
    odds: {fail: 101/243, tie: 41/243, succeed: 200/729, style: 103/729}
