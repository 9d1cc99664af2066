actions:
  dare:
    title: Dare something
    about: For any risk that has no move of its own, roll with the stat that fits.
    rule: >-
      When you run a risk that has no move of its own, make an {action_roll} and add the stat that best fits how you
      go about it.
    inputs:
      stat: {title: Stat, choices: stats}
    do:
      result: action_roll(stat=me[stat])
    roll: result.outcome
    outcomes:
      strong hit:
        rule: You pull it off. Gain 1 Momentum.
        text: You pull it off.
        set: {momentum: momentum + 1}
      weak hit:
        rule: You manage, but must {pay} of 1.
        text: "You manage, at a cost."
        then: pay()
      miss:
        rule: It goes wrong. {misfortune}.
        text: It goes wrong.
        then: misfortune()
  prepare:
    title: Prepare the ground
    about: To tilt what comes next your way, roll with the stat that fits.
    rule: >-
      When you work to tilt what comes next your way, make an {action_roll} and add the stat that best fits your plan.
    inputs:
      stat: {title: Stat, choices: stats}
    do:
      result: action_roll(stat=me[stat])
    roll: result.outcome
    outcomes:
      strong hit:
        rule: Everything is in place. Take either 2 Momentum or a head start of 1.
        text: Everything is in place.
        do:
          gain: {ask: "Take 2 Momentum, or a head start of 1?", choices: [momentum, head start], default: momentum}
        set:
          momentum: {if: gain == 'momentum', value: momentum + 2}
          head_start: {if: gain == 'head start', value: 1}
      weak hit:
        rule: It helps a little. Gain 1 Momentum.
        text: It helps a little.
        set: {momentum: momentum + 1}
      miss:
        rule: You misjudged it. {misfortune}.
        text: You misjudged it.
        then: misfortune()
  investigate:
    title: Investigate
    about: To follow a trail or get to the bottom of something, roll with Wits.
    rule: When you follow a trail, or try to get to the bottom of something, make an {action_roll} and add {wits}.
    do:
      result: action_roll(stat=wits)
    roll: result.outcome
    outcomes:
      strong hit:
        rule: You learn just what you need. Gain 2 Momentum.
        text: You learn just what you need.
        set: {momentum: momentum + 2}
      weak hit:
        rule: What you learn makes things harder. Gain 1 Momentum.
        text: What you learn makes things harder.
        set: {momentum: momentum + 1}
      miss:
        rule: You wish that you had not looked. {misfortune}.
        text: You wish that you had not looked.
        then: misfortune()
  sway:
    title: Sway someone
    about: Plead with Heart, threaten with Iron or lie with Shadow.
    rule: >-
      When you want someone to do as you ask, make an {action_roll}. Add {heart} if you plead, {iron} if you threaten,
      or {shadow} if you lie. A speaker adds 1 more.
    inputs:
      stat: {title: Stat, choices: [heart, iron, shadow], default: heart}
    do:
      result: action_roll(stat=me[stat], adds=knack('speaker'))
    roll: result.outcome
    outcomes:
      strong hit:
        rule: They agree. Gain 1 Momentum.
        text: They agree.
        set: {momentum: momentum + 1}
      weak hit:
        rule: They agree, but you will owe them a favour. Gain 1 Momentum.
        text: "They agree, for a favour."
        set: {momentum: momentum + 1}
      miss:
        rule: They turn against you. {misfortune}.
        text: They turn against you.
        then: misfortune()
