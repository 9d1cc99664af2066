inputs:
  upper_hand: {title: Upper hand, about: You are setting the pace of the fight., type: flag}
  weapon:
    title: Weapon
    about: The marks of progress that a blow makes, which is 2 with a weapon and 1 without.
    type: integer
    min: 1
    max: 2
    default: 2

actions:
  engage:
    title: Engage a foe
    about: Name and rank the foe. Roll with Heart face to face, with Shadow from hiding, or with Wits if you are surprised.
    inputs:
      foe: {title: Foe, type: text}
      rank: {title: Rank, choices: ranks, default: dangerous}
      stat: {title: Stat, choices: [heart, shadow, wits], default: heart}
    do:
      result: action_roll(stat=me[stat])
    roll: result.outcome
    set:
      foes: foes + entry(foe, rank=rank)
    outcomes:
      strong hit:
        text: You are ready first.
        set: {momentum: momentum + 2, upper_hand: yes}
      weak hit:
        text: You have a moment to use.
        do:
          gain: {ask: "Take 2 Momentum, or the upper hand?", choices: [momentum, upper hand], default: upper hand}
        set:
          momentum: {if: gain == 'momentum', value: momentum + 2}
          upper_hand: gain == 'upper hand'
      miss:
        text: You are caught off balance.
        set: {upper_hand: no}
        then: misfortune()
  attack:
    title: Attack
    about: Roll with Iron up close, or with Edge from afar. It is safer with the upper hand.
    assumption: When a foe gets the better of you, the price is always its harm.
    inputs:
      foe: {title: Foe, from: foes}
      stat: {title: Stat, choices: [iron, edge], default: iron}
    do:
      pressing: {title: Had the upper hand, value: upper_hand}
      result: action_roll(stat=me[stat], adds=knack('fighter'))
    roll: result.outcome
    outcomes:
      strong hit:
        text: Your blow lands, and the upper hand is yours.
        do:
          steady: {ask: "Take 1 Momentum in place of an extra mark?", if: not pressing, default: no}
        set:
          momentum: {if: steady, value: momentum + 1}
        then: mark_progress(track=foe, amount=weapon if steady else weapon + 1)
      weak hit:
        text: Your blow lands, but leaves you open.
        then:
          - mark_progress(track=foe, amount=weapon)
          - if: not pressing
            value: take_harm(amount=by_rank[foe.rank].stakes)
      miss:
        text: Your foe is quicker.
        then: take_harm(amount=by_rank[foe.rank].stakes)
  finish:
    title: Finish a fight
    about: With the upper hand, make a progress roll.
    inputs:
      foe: {title: Foe, from: foes}
    do:
      result: {if: upper_hand, value: progress_roll(ticks=foe.ticks)}
    outcomes:
      no opening: {if: not upper_hand, text: You need the upper hand first.}
      strong hit:
        if: result.outcome == 'strong hit'
        text: You have beaten {foe}.
        set: {foes: foes - foe, upper_hand: count(foes) > 1}
      weak hit:
        if: result.outcome == 'weak hit'
        text: You have beaten {foe}, at a cost.
        set: {foes: foes - foe, upper_hand: no}
        then: misfortune(amount=by_rank[foe.rank].stakes)
      miss:
        text: You have lost to {foe}.
        set: {foes: foes - foe, upper_hand: no}
        then: take_harm(amount=by_rank[foe.rank].stakes)
  leave_fight:
    title: Leave a fight
    about: When you have fled, yielded or made peace, strike the foe out. Getting away may take a dare first.
    inputs:
      foe: {title: Foe, from: foes}
    set: {foes: foes - foe, upper_hand: no}
    text: You are clear of {foe}.
