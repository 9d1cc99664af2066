actions:
  bind_wounds:
    title: Bind your wounds
    about: Roll with Wits or Iron, whichever is lower. On a hit you are no longer wounded, and gain 2 Health.
    do:
      result: action_roll(stat=min(wits, iron), adds=knack('healer'))
    roll: result.outcome
    set:
      health: {if: roll != 'miss', value: health + 2}
      debilities: {if: roll != 'miss', value: debilities where it != 'wounded'}
    outcomes:
      strong hit: It will heal cleanly.
      weak hit:
        text: It will heal, but it takes time or bandages.
        do:
          cost: {ask: "It costs you 1 of what?", choices: [momentum, supply], default: momentum}
        then:
          - {if: cost == 'momentum', value: lose_momentum()}
          - {if: cost == 'supply', value: lose_supply()}
      miss: {text: You do no good., then: misfortune()}
  forage:
    title: Forage
    about: To live off the land, roll with Wits.
    do:
      result: {if: "'unprepared' not in debilities", value: "action_roll(stat=wits, adds=knack('hunter'))"}
    outcomes:
      no gear: {if: "'unprepared' in debilities", text: You are unprepared. Only a visit can mend that.}
      strong hit: {if: result.outcome == 'strong hit', text: You fill your pack., set: {supply: supply + 2}}
      weak hit:
        if: result.outcome == 'weak hit'
        text: The pickings are thin.
        do:
          haul: {ask: "Take how much Supply, at 1 Momentum each?", max: "min(2, 5 - supply)", default: "min(2, 5 - supply)"}
        set: {supply: supply + haul}
        then: {if: haul > 0, value: lose_momentum(amount=haul)}
      miss: {text: You come back with nothing., then: misfortune()}
  camp:
    title: Camp
    about: >-
      Roll with Supply, and pick two comforts on a strong hit or one on a weak hit. Sleep gives 1 Health, and so does a
      meal, for 1 Supply. A song gives 1 Spirit, a plan 1 Momentum, and scouting a head start of 1.
    assumption: The head start is for any move, and not only for travel.
    do:
      result: action_roll(stat=supply)
      picks:
        ask: How do you spend the night?
        if: result.outcome != 'miss'
        choices:
          sleep: health < 5 and 'wounded' not in debilities
          meal: health < 5 and supply > 0 and 'wounded' not in debilities
          song: spirit < 5 and 'shaken' not in debilities
          plan: yes
          scout: yes
        take: 2 if result.outcome == 'strong hit' else 1
        default: [sleep, song, plan, scout]
    roll: result.outcome
    set:
      health: health + ('sleep' in picks) + ('meal' in picks)
      spirit: spirit + ('song' in picks)
      momentum: momentum + ('plan' in picks)
      head_start: {if: "'scout' in picks", value: 1}
    then: {if: "'meal' in picks", value: lose_supply()}
    outcomes:
      strong hit: The night is quiet.
      weak hit: The night is short.
      miss: {text: You get no rest., then: misfortune()}
  visit:
    title: Visit a village
    about: >-
      Roll with Heart, and pick two kinds of help on a strong hit or one on a weak hit. Each gives 2 points; or, if a
      debility is in the way, it clears that and gives 1.
    do:
      result: action_roll(stat=heart)
      picks:
        ask: What do you ask for?
        if: result.outcome != 'miss'
        choices:
          health: health < 5 or 'wounded' in debilities
          spirit: spirit < 5 or 'shaken' in debilities
          supply: supply < 5 or 'unprepared' in debilities
          momentum: yes
        take: 2 if result.outcome == 'strong hit' else 1
        default: [health, supply, spirit, momentum]
      nursing: {if: "'health' in picks", value: "restore(meter='health', debility='wounded')"}
      company: {if: "'spirit' in picks", value: "restore(meter='spirit', debility='shaken')"}
      stores: {if: "'supply' in picks", value: "restore(meter='supply', debility='unprepared')"}
    roll: result.outcome
    set:
      momentum: {if: "'momentum' in picks", value: momentum + 2}
    outcomes:
      strong hit: They make you welcome.
      weak hit: They spare what they can.
      miss: {text: The doors stay shut., then: misfortune()}
  restore:
    title: Be helped
    hidden: yes
    inputs:
      meter: {title: Meter, choices: [health, spirit, supply]}
      debility: {title: Debility, choices: [wounded, shaken, unprepared]}
    set:
      me[meter]: me[meter] + (1 if debility in debilities else 2)
      debilities: debilities where it != debility
