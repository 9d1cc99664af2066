actions:
  take_harm:
    title: Take harm
    about: Lose Health, and roll to bear it.
    rule: >-
      Lose 1 Health for each point of harm. Once you have no Health left, lose the rest from Momentum. Then make an
      {action_roll}, and add the Health that you now have or {iron}, whichever is higher.
    inputs:
      amount: {title: Harm, type: integer, min: 1, default: 1}
    do:
      blow: drain(meter='health', amount=amount)
      result: action_roll(stat=max(health, iron))
    roll: result.outcome
    outcomes:
      strong hit:
        rule: >-
          It looked worse than it is. Gain 1 Momentum. Or, if you have some Health left and are not wounded, you may
          instead gain 1 Health and lose 1 Momentum.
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
      weak hit:
        rule: It hurts, and you go on.
        text: It hurts, and you go on.
      miss:
        rule: You stagger. Lose 1 Momentum. If your Health is then 0, {break_down}.
        text: You stagger.
        then:
          - lose_momentum()
          - {if: health == 0, value: "break_down(passing='wounded', lasting='maimed')"}
  take_stress:
    title: Take stress
    about: Lose Spirit, and roll to bear it.
    rule: >-
      Lose 1 Spirit for each point of stress. Once you have no Spirit left, lose the rest from Momentum. Then make an
      {action_roll}, and add the Spirit that you now have or {heart}, whichever is higher.
    inputs:
      amount: {title: Stress, type: integer, min: 1, default: 1}
    do:
      blow: drain(meter='spirit', amount=amount)
      result: action_roll(stat=max(spirit, heart))
    roll: result.outcome
    outcomes:
      strong hit:
        rule: >-
          You master yourself. Gain 1 Momentum. Or, if you have some Spirit left and are not shaken, you may instead
          gain 1 Spirit and lose 1 Momentum.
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
      weak hit:
        rule: It weighs on you, and you go on.
        text: It weighs on you, and you go on.
      miss:
        rule: Your nerve fails. Lose 1 Momentum. If your Spirit is then 0, {break_down}.
        text: Your nerve fails.
        then:
          - lose_momentum()
          - {if: spirit == 0, value: "break_down(passing='shaken', lasting='corrupted')"}
  break_down:
    title: Break down
    about: Take a debility, after a miss with no Health or no Spirit left.
    rule: When harm or stress is more than you can bear, it leaves its mark.
    assumption: You take the debilities in this order, and with both you go to the brink. Ironsworn also offers a table.
    hidden: yes
    inputs:
      passing: {title: Passing debility, choices: [wounded, shaken]}
      lasting: {title: Lasting debility, choices: [maimed, corrupted]}
    outcomes:
      stricken:
        if: passing not in debilities
        rule: Harm leaves you *wounded*, and stress leaves you *shaken*.
        set: {debilities: debilities + passing}
        text: You are {passing}.
      scarred:
        if: lasting not in debilities
        rule: If you were so already, harm leaves you *maimed*, and stress leaves you *corrupted*.
        set: {debilities: debilities + lasting}
        text: You are {lasting}, for good.
      spent:
        rule: If you were that too, {brink}.
        then: brink()
  brink:
    title: Stand at the brink
    about: When death or despair comes for you, roll with Heart.
    rule: When death or despair comes for you, make an {action_roll} and add {heart}.
    assumption: One move serves for both, and its curse stays for good.
    do:
      result: action_roll(stat=heart)
    roll: result.outcome
    outcomes:
      strong hit:
        rule: Your time has not come.
        text: Your time has not come.
      weak hit:
        rule: >-
          You come back *cursed*, if you were not already, and owing a deed. {swear} to do it, and rank it formidable.
        text: You come back cursed, and owing a deed. Swear a formidable vow to do it.
        set:
          debilities: {if: "'cursed' not in debilities", value: debilities + 'cursed'}
      miss:
        rule: Your story ends here.
        text: Your story ends here.
