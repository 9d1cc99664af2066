actions:
  take_harm:
    title: Take harm
    about: Lose that much Health, and then roll with Health or Iron, whichever is higher.
    inputs:
      amount: {title: Harm, type: integer, min: 1, default: 1}
    do:
      blow: drain(meter='health', amount=amount)
      result: action_roll(stat=max(health, iron))
    roll: result.outcome
    outcomes:
      strong hit:
        text: It looked worse than it is.
        do:
          rally:
            ask: Trade 1 Momentum for 1 Health, in place of gaining 1 Momentum?
            if: health > 0 and 'wounded' not in debilities
            default: health < 3
        set:
          health: {if: rally, value: health + 1}
          momentum: {if: not rally, value: momentum + 1}
        then: {if: rally, value: lose_momentum()}
      weak hit: It hurts, and you go on.
      miss:
        text: You stagger.
        then:
          - lose_momentum()
          - {if: health == 0, value: "break_down(passing='wounded', lasting='maimed')"}
  take_stress:
    title: Take stress
    about: Lose that much Spirit, and then roll with Spirit or Heart, whichever is higher.
    inputs:
      amount: {title: Stress, type: integer, min: 1, default: 1}
    do:
      blow: drain(meter='spirit', amount=amount)
      result: action_roll(stat=max(spirit, heart))
    roll: result.outcome
    outcomes:
      strong hit:
        text: You master yourself.
        do:
          rally:
            ask: Trade 1 Momentum for 1 Spirit, in place of gaining 1 Momentum?
            if: spirit > 0 and 'shaken' not in debilities
            default: spirit < 3
        set:
          spirit: {if: rally, value: spirit + 1}
          momentum: {if: not rally, value: momentum + 1}
        then: {if: rally, value: lose_momentum()}
      weak hit: It weighs on you, and you go on.
      miss:
        text: Your nerve fails.
        then:
          - lose_momentum()
          - {if: spirit == 0, value: "break_down(passing='shaken', lasting='corrupted')"}
  break_down:
    title: Break down
    about: After a miss with no Health or no Spirit left, take the debility that can pass, or else the one that lasts.
    assumption: You take the debilities in this order, and with both you go to the brink. Ironsworn also offers a table.
    hidden: yes
    inputs:
      passing: {title: Passing debility, choices: [wounded, shaken]}
      lasting: {title: Lasting debility, choices: [maimed, corrupted]}
    outcomes:
      stricken:
        if: passing not in debilities
        set: {debilities: debilities + passing}
        text: You are {passing}.
      scarred:
        if: lasting not in debilities
        set: {debilities: debilities + lasting}
        text: You are {lasting}, for good.
      spent: {then: brink()}
  brink:
    title: Stand at the brink
    about: When death or despair comes for you, roll with Heart.
    assumption: One move serves for both, and its curse stays for good.
    do:
      result: action_roll(stat=heart)
    roll: result.outcome
    outcomes:
      strong hit: Your time has not come.
      weak hit:
        text: You come back cursed, and owing a deed. Swear a formidable vow to do it.
        set:
          debilities: {if: "'cursed' not in debilities", value: debilities + 'cursed'}
      miss: Your story ends here.
