actions:
  bind_wounds:
    title: Bind your wounds
    about: Tend your own hurts, to win back Health.
    rule: >-
      When you tend your own hurts, make an {action_roll} and add {wits} or {iron}, whichever is lower. A healer adds
      1 more.
    do:
      result: action_roll(stat=min(wits, iron), adds=knack('healer'))
    roll: result.outcome
    set:
      health: {if: roll != 'miss', value: health + 2}
      debilities: {if: roll != 'miss', value: debilities where it != 'wounded'}
    outcomes:
      strong hit:
        rule: You are no longer wounded, and gain 2 Health.
        text: It will heal cleanly.
      weak hit:
        rule: >-
          You are no longer wounded, and gain 2 Health. But it takes time or bandages: lose either 1 Momentum or 1
          Supply.
        text: It will heal, but it takes time or bandages.
        do:
          cost: {ask: "It costs you 1 of what?", choices: [momentum, supply], default: momentum}
        then:
          - {if: cost == 'momentum', value: lose_momentum()}
          - {if: cost == 'supply', value: lose_supply()}
      miss:
        rule: You do no good. {misfortune}.
        text: You do no good.
        then: misfortune()
  forage:
    title: Forage
    about: To live off the land, roll with Wits.
    rule: When you live off the land, make an {action_roll} and add {wits}. A hunter adds 1 more.
    do:
      result: {if: "'unprepared' not in debilities", value: "action_roll(stat=wits, adds=knack('hunter'))"}
    outcomes:
      no gear:
        if: "'unprepared' in debilities"
        rule: If you are unprepared, you cannot try. {visit} first.
        text: You are unprepared. Only a visit can mend that.
      strong hit:
        if: result.outcome == 'strong hit'
        rule: You fill your pack. Gain 2 Supply.
        text: You fill your pack.
        set: {supply: supply + 2}
      weak hit:
        if: result.outcome == 'weak hit'
        rule: The pickings are thin. Take up to 2 Supply, as far as you have room, and lose 1 Momentum for each.
        text: The pickings are thin.
        do:
          haul: {ask: "Take how much Supply, at 1 Momentum each?", max: "min(2, 5 - supply)", default: "min(2, 5 - supply)"}
        set: {supply: supply + haul}
        then: {if: haul > 0, value: lose_momentum(amount=haul)}
      miss:
        rule: You come back with nothing. {misfortune}.
        text: You come back with nothing.
        then: misfortune()
  camp:
    title: Camp
    about: Rest for the night, and pick your comforts.
    rule: |
      When you rest for the night in the wild, make an {action_roll} and add {supply}. A hit lets you pick from these
      comforts.

      - **Sleep.** Gain 1 Health.
      - **A meal.** Gain 1 Health, and lose 1 Supply. You must have some to lose.
      - **A song.** Gain 1 Spirit.
      - **A plan.** Gain 1 Momentum.
      - **Scouting.** Take a head start of 1.

      You cannot pick sleep or a meal if you are wounded or your Health is full, nor a song if you are shaken or your
      Spirit is full.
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
      strong hit:
        rule: The night is quiet. Pick two different comforts.
        text: The night is quiet.
      weak hit:
        rule: The night is short. Pick one comfort.
        text: The night is short.
      miss:
        rule: You get no rest. {misfortune}.
        text: You get no rest.
        then: misfortune()
  visit:
    title: Visit a village
    about: Ask for help, to mend debilities and recover.
    rule: |
      When you ask a village to take you in, make an {action_roll} and add {heart}. A hit lets you pick from these
      kinds of help. Take them in this order.

      - **Nursing.** Gain 2 Health. If you are wounded, clear that and gain only 1.
      - **Company.** Gain 2 Spirit. If you are shaken, clear that and gain only 1.
      - **Stores.** Gain 2 Supply. If you are unprepared, clear that and gain only 1.
      - **News.** Gain 2 Momentum.

      You cannot pick nursing, company or stores if it would do nothing for you.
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
      strong hit:
        rule: They make you welcome. Pick two different kinds of help, if you can use two.
        text: They make you welcome.
      weak hit:
        rule: They spare what they can. Pick one kind of help.
        text: They spare what they can.
      miss:
        rule: The doors stay shut. {misfortune}.
        text: The doors stay shut.
        then: misfortune()
  restore:
    title: Be helped
    hidden: yes
    inputs:
      meter: {title: Meter, choices: [health, spirit, supply]}
      debility: {title: Debility, choices: [wounded, shaken, unprepared]}
    set:
      me[meter]: me[meter] + (1 if debility in debilities else 2)
      debilities: debilities where it != debility
