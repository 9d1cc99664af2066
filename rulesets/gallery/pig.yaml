title: Pig
about: >-
  Roll a d6 as often as you dare, and add it up. A 1 loses all that the turn has won. It shows a
  question in a loop, and best play against an opponent.
source: >-
  A folk game. Its best play was worked out by Todd W. Neller and Clifton G. M. Presser, in "Optimal
  Play of the Dice Game Pig" (2004).

inputs:
  score:
    title: Score
    type: integer
    min: 0
    default: 0
  target:
    title: Winning score
    about: To find the best play of a whole game, make it a short one, such as 20.
    type: integer
    min: 1
    default: 100
    shared: yes

characters:
  ann:
    name: Ann
  bo:
    name: Bo

effects:
  points:
    title: Points banked
    combine: sum

actions:
  turn:
    title: Take a turn
    about: Roll until you hold, roll a 1, or have enough to win.
    rule: >-
      Roll a {die} as often as you dare, and keep a total for the turn. After each roll that is not a 1, choose whether
      to roll again or hold. You must hold as soon as the total would bring you to the winning score.
    inputs:
      total:
        title: Turn total
        type: integer
        min: 0
        default: 0
        hidden: yes
    values:
      die:
        title: Die
        value: d6
      has_enough:
        title: Enough to win
        value: score + total >= target
    do:
      hold:
        title: Hold
        ask: You have {total} this turn. Hold?
        if: total > 0 and not has_enough
        default: total >= 20
    outcomes:
      banked:
        if: hold or has_enough
        rule: When you hold, add the total to your score. Your turn is over.
        text: "{capital(me)} banks {points} points."
        effects:
          points: total
        set:
          score: score + total
      bust:
        if: die == 1
        rule: On a 1, you lose the total, but keep what you banked before. Your turn is over.
        text: "{capital(me)} rolls a 1, and banks nothing."
      rolling:
        rule: On any other roll, add it to the total, and choose again.
        again:
          total: total + die

  game:
    title: Play a game
    about: Two players take turns, and the first to reach the winning score wins.
    rule: >-
      Agree on a winning score, which is usually 100, and on who goes first. {turn} each, and keep going. The game
      ends the moment that either of you reaches that score, so the other gets no last turn.
    inputs:
      lead:
        title: First player
        type: character
      rival:
        title: Second player
        type: character
    outcomes:
      won:
        if: lead.score >= target
        rule: The first player gets there, and wins.
        text: "{lead} wins."
      lost:
        if: rival.score >= target
        rule: The second player gets there, and wins.
        text: "{rival} wins."
      round:
        rule: Until then, play another round in the same order.
        then:
          - lead.turn()
          - if: lead.score < target
            value: rival.turn()
        again: {}

examples:
  holding banks the total:
    action: turn
    dice: [4, 5]
    answers: [no, yes]
    expect: {outcome: banked, points: 9}
    after: {score: 9}
  a 1 loses it:
    action: turn
    dice: [6, 1]
    answers: [no]
    expect: {outcome: bust}
    after: {score: 0}
  no turn earns more than holding at 20:
    action: turn
    best: points
    means: {points: 8.1418}
  going first is an edge in a short game that both play well:
    action: game
    inputs: {lead: ann, rival: bo, target: 20}
    best: won
    for: lead
    against: rival
    odds: {won: 61.556%}
