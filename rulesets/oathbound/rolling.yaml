inputs:
  head_start:
    title: Head start
    about: Added to your next action roll, and then gone.
    type: integer
    min: 0
    default: 0

effects:
  twist: {title: Twist}

ladders:
  hits:
    title: Hits
    about: How many of the two challenge dice you beat. A tie does not beat a die.
    steps:
      miss: 0
      weak hit: 1
      strong hit: 2

values:
  reset:
    title: Reset
    about: Where Momentum goes when you burn it.
    value: max(0, 2 - count(debilities))

actions:
  action_roll:
    title: Action roll
    about: >-
      The roll behind most moves: a d6 and a stat, against two d10s. Momentum below 0 cancels a d6 of the same size.
      Burn Momentum to beat each challenge die that is less than it. In a fight, only a strong hit gives you the upper hand.
    inputs:
      stat: {title: Stat, type: integer, min: 0, max: 5}
      adds: {title: Adds, type: integer, default: 0}
    do:
      action_die: {title: Action die, value: d6}
      challenge: {title: Challenge dice, value: 2d10}
      action_score:
        title: Score
        value: min(10, (0 if action_die == -momentum else action_die) + stat + adds + head_start)
      as_rolled: {title: As rolled, value: "hits[count(challenge < action_score)]"}
      if_burnt: {title: With a burn, value: "hits[count(challenge < momentum)]"}
      burn:
        ask: That is a {as_rolled}. Burn Momentum for a {if_burnt}?
        if: if_burnt > as_rolled
        default: as_rolled == 'miss'
    roll: if_burnt if burn else as_rolled
    effects:
      twist: largest_set(challenge) == 2
    set:
      momentum: {if: burn, value: reset}
      head_start: 0
      upper_hand: {if: count(foes) > 0, value: roll == 'strong hit'}
    text: "{'The challenge dice match, so the story takes a turn.' if twist else ''}"
