inputs:
  hit_die: {title: Hit Die, type: dice, default: d8}
  hit_dice_left: {title: Hit dice left, type: integer, min: 0, max: level, stops: yes, default: level}

actions:
  short_rest:
    title: Short rest
    about: In an hour, spent traits come back, conditions run out, and each hero may spend hit dice.
    assumption: A hero who is down but alive comes round with 1 HP as any rest starts, not after d4 hours.
    inputs:
      party: {title: Party, type: group}
    then:
      - (party where not it.dead).catch_breath()
      - (party where not it.dead).spend_hit_dice()
  long_rest:
    title: Long rest
    about: A night also gives back all HP, all spell slots, and hit dice up to half your level (at least one).
    inputs:
      party: {title: Party, type: group}
    then:
      - (party where not it.dead).catch_breath()
      - (party where not it.dead).sleep_well()
  catch_breath:
    title: Catch your breath
    hidden: yes
    set: {spent: "[]", conditions: "[]"}
    then: {if: HP == 0, value: heal(amount=1)}
  spend_hit_dice:
    title: Spend hit dice
    about: Each heals its roll plus your Constitution modifier.
    hidden: yes
    do:
      spend:
        ask: "{me} has {HP} of {max_HP} HP. Spend a hit die, of {hit_dice_left}?"
        if: hit_dice_left > 0 and HP < max_HP
        default: max_HP - HP >= 5
    outcomes:
      spends:
        if: spend
        set: {hit_dice_left: hit_dice_left - 1}
        then: heal(amount=hit_die + modifier(CON))
        again: {}
      rested: {}
  sleep_well:
    title: Sleep well
    hidden: yes
    set:
      HP: max_HP
      slots: max_slots
      hit_dice_left: hit_dice_left + max(floor(level / 2), 1)
