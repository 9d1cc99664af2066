actions:
  dare:
    title: Dare something
    about: For any risk that has no move of its own, roll with the stat that fits.
    inputs:
      stat: {title: Stat, choices: stats}
    do:
      result: action_roll(stat=me[stat])
    roll: result.outcome
    outcomes:
      strong hit: {text: You pull it off., set: {momentum: momentum + 1}}
      weak hit: {text: "You manage, at a cost.", then: pay()}
      miss: {text: It goes wrong., then: misfortune()}
  prepare:
    title: Prepare the ground
    about: To tilt what comes next your way, roll with the stat that fits.
    inputs:
      stat: {title: Stat, choices: stats}
    do:
      result: action_roll(stat=me[stat])
    roll: result.outcome
    outcomes:
      strong hit:
        text: Everything is in place.
        do:
          gain: {ask: "Take 2 Momentum, or a head start of 1?", choices: [momentum, head start], default: momentum}
        set:
          momentum: {if: gain == 'momentum', value: momentum + 2}
          head_start: {if: gain == 'head start', value: 1}
      weak hit: {text: It helps a little., set: {momentum: momentum + 1}}
      miss: {text: You misjudged it., then: misfortune()}
  investigate:
    title: Investigate
    about: To follow a trail or get to the bottom of something, roll with Wits.
    do:
      result: action_roll(stat=wits)
    roll: result.outcome
    outcomes:
      strong hit: {text: You learn just what you need., set: {momentum: momentum + 2}}
      weak hit: {text: What you learn makes things harder., set: {momentum: momentum + 1}}
      miss: {text: You wish that you had not looked., then: misfortune()}
  sway:
    title: Sway someone
    about: Plead with Heart, threaten with Iron or lie with Shadow.
    inputs:
      stat: {title: Stat, choices: [heart, iron, shadow], default: heart}
    do:
      result: action_roll(stat=me[stat], adds=knack('speaker'))
    roll: result.outcome
    outcomes:
      strong hit: {text: They agree., set: {momentum: momentum + 1}}
      weak hit: {text: "They agree, for a favour.", set: {momentum: momentum + 1}}
      miss: {text: They turn against you., then: misfortune()}
