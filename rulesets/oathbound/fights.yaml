inputs:
  upper_hand:
    title: Upper hand
    about: You are setting the pace of the fight.
    rule: >-
      You have it while you set the pace, against all of your foes or none. It makes your attacks safer, and you
      cannot finish a fight without it.
    type: flag
  weapon:
    title: Weapon
    about: The marks of progress that a blow makes.
    rule: A blow marks progress twice if you are armed, and once if you are not.
    type: integer
    min: 1
    max: 2
    default: 2

actions:
  engage:
    title: Engage a foe
    about: Name and rank a foe, and see who is ready first.
    rule: >-
      When a fight begins, give your foe a rank and an empty track, and make an {action_roll}. Add {heart} if you meet
      face to face, {shadow} if you come from hiding, or {wits} if you are taken by surprise.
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
        rule: You are ready first. Gain 2 Momentum, and take the upper hand.
        text: You are ready first.
        set: {momentum: momentum + 2, upper_hand: yes}
      weak hit:
        rule: You have a moment to use. Either take the upper hand, or go without it and gain 2 Momentum.
        text: You have a moment to use.
        do:
          gain: {ask: "Take 2 Momentum, or the upper hand?", choices: [momentum, upper hand], default: upper hand}
        set:
          momentum: {if: gain == 'momentum', value: momentum + 2}
          upper_hand: gain == 'upper hand'
      miss:
        rule: You are caught off balance, without the upper hand. {misfortune}.
        text: You are caught off balance.
        set: {upper_hand: no}
        then: misfortune()
  attack:
    title: Attack
    about: Roll with Iron up close, or with Edge from afar. It is safer with the upper hand.
    rule: |
      Note whether you have the upper hand, and then make an {action_roll}. Add {iron} up close, or {edge} from afar.
      A fighter adds 1 more.

      When you land a blow, {mark_progress} on the foe's track: twice with a weapon, or once without.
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
        rule: >-
          You land a blow, with one extra mark, and the upper hand is yours. If you did not have it before, you may
          gain 1 Momentum in place of the extra mark.
        text: Your blow lands, and the upper hand is yours.
        do:
          steady: {ask: "Take 1 Momentum in place of an extra mark?", if: not pressing, default: no}
        set:
          momentum: {if: steady, value: momentum + 1}
        then: mark_progress(track=foe, amount=weapon if steady else weapon + 1)
      weak hit:
        rule: >-
          You land a blow, and are left without the upper hand. Unless you had it before the roll, {take_harm} equal
          to the foe's stakes.
        text: Your blow lands, but leaves you open.
        then:
          - mark_progress(track=foe, amount=weapon)
          - if: not pressing
            value: take_harm(amount=by_rank[foe.rank].stakes)
      miss:
        rule: Your foe is quicker, and you are left without the upper hand. {take_harm} equal to the foe's stakes.
        text: Your foe is quicker.
        then: take_harm(amount=by_rank[foe.rank].stakes)
  finish:
    title: Finish a fight
    about: With the upper hand, make a progress roll.
    rule: >-
      When you have the upper hand, you may stake the fight on one last effort. Make a {progress_roll} on the foe's
      track. Win or lose, that fight is over, so strike the foe out.
    inputs:
      foe: {title: Foe, from: foes}
    do:
      result: {if: upper_hand, value: progress_roll(ticks=foe.ticks)}
    outcomes:
      no opening:
        if: not upper_hand
        rule: Without the upper hand, you cannot try.
        text: You need the upper hand first.
      strong hit:
        if: result.outcome == 'strong hit'
        rule: You win. You keep the upper hand if another foe is left.
        text: You have beaten {foe}.
        set: {foes: foes - foe, upper_hand: count(foes) > 1}
      weak hit:
        if: result.outcome == 'weak hit'
        rule: You win, but lose the upper hand. {misfortune}, where the cost is the foe's stakes.
        text: You have beaten {foe}, at a cost.
        set: {foes: foes - foe, upper_hand: no}
        then: misfortune(amount=by_rank[foe.rank].stakes)
      miss:
        rule: You are beaten, and lose the upper hand. {take_harm} equal to the foe's stakes.
        text: You have lost to {foe}.
        set: {foes: foes - foe, upper_hand: no}
        then: take_harm(amount=by_rank[foe.rank].stakes)
  leave_fight:
    title: Leave a fight
    about: Strike out a foe when you have fled, yielded or made peace.
    rule: >-
      When you have fled, yielded or made peace, strike the foe out and give up the upper hand. If getting away is a
      risk, {dare} first.
    inputs:
      foe: {title: Foe, from: foes}
    set: {foes: foes - foe, upper_hand: no}
    text: You are clear of {foe}.
