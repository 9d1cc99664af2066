inputs:
  head_start:
    title: Head start
    about: Added to your next action roll, and then gone.
    rule: >-
      A bonus that some moves give you. Add it to your next action roll, whatever that is for, and then rub it out. A
      new head start replaces the old one.
    type: integer
    min: 0
    default: 0

effects:
  twist: {title: Twist}

ladders:
  hits:
    title: Hits
    rule: Count the challenge dice that you beat. A tie does not beat a die.
    steps:
      miss: 0
      weak hit: 1
      strong hit: 2

values:
  reset:
    title: Reset
    about: Where Momentum goes when you burn it.
    rule: After a burn, your Momentum is 2. It is 1 if you have one debility, and 0 if you have more.
    value: max(0, 2 - count(debilities))

actions:
  action_roll:
    title: Action roll
    about: The roll behind most moves.
    rule: |
      Most moves ask for this roll, and say what to add to it.

      1. **Roll** a {action_die} as your action die, and {challenge} as the challenge dice.
      2. **Work out your score.** Take the action die, and add what the move says and any head start. A score over
         {top_score} counts as {top_score}. If your Momentum is below 0 and the action die shows that very number, the
         die counts for nothing: at -4, a 4 is lost.
      3. **Compare** your score with each challenge die, and look up the result under {hits}.
      4. **Burn Momentum, if you wish.** If your Momentum would get a better result than your score does, you may use
         it as your score. Then {reset} it, before you gain or lose anything by the move.

      If the challenge dice match, there is a twist. The result stands, but something that you did not expect comes
      into the story.

      While you have a foe, every action roll also settles who has the upper hand. It is yours after a strong hit, and
      lost after anything less.
    inputs:
      stat: {title: Stat, type: integer, min: 0, max: 5}
      adds: {title: Adds, type: integer, default: 0}
    values:
      top_score: {title: Top score, value: 10}
    do:
      action_die: {title: Action die, value: d6}
      challenge: {title: Challenge dice, value: 2d10}
      action_score:
        title: Score
        value: min(top_score, (0 if action_die == -momentum else action_die) + stat + adds + head_start)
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
