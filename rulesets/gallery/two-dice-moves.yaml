title: Moves on 2d6
about: Roll two dice and add a stat. The middle band, where you get what you want at a price, is the likeliest.
source: The bands are those of Apocalypse World, by D. Vincent Baker and Meguey Baker, and the games that follow it.

actions:
  move:
    title: Make a move
    rule: >-
      Say what you do, and agree with the GM which stat it calls on. Roll 2d6, add that stat, and read the total
      below.
    inputs:
      stat:
        title: Stat
        type: integer
        min: -3
        max: 4
        default: 0
    roll: 2d6 + stat
    outcomes:
      miss:
        at: 6 or less
        text: Things go wrong, and the GM says how.
      partial:
        title: success at a cost
        at: 7-9
        text: You manage it, but it costs you.
      full:
        title: full success
        at: 10+
        text: It goes just as you hoped.

examples:
  a seven is enough for a partial success:
    action: move
    inputs: {stat: 1}
    dice: [2, 4]
    expect: {outcome: partial}
  with a good stat:
    action: move
    inputs: {stat: 2}
    odds: {miss: 1/6, partial: 5/12, full: 5/12}
  with a poor one:
    action: move
    inputs: {stat: -1}
    odds: {miss: 7/12, partial: 1/3, full: 1/12}
