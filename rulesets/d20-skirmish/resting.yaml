inputs:
  hit_die:
    title: Hit Die
    rule: The die that heals you in a {short_rest}.
    type: dice
    default: d8
  hit_dice_left:
    title: Hit dice left
    rule: You start with one for each level.
    type: integer
    min: 0
    max: level
    stops: yes
    default: level

actions:
  short_rest:
    title: Short rest
    about: An hour to get back traits and spend hit dice.
    rule: |
      The party rests for an hour. Every living hero gets back their spent traits, and their conditions end. Anyone who
      is down comes round with 1 HP.

      Then, while you are hurt, you may spend hit dice, one at a time. For each, roll your {hit_die} and add your
      Constitution modifier: you are healed by that much.

      *Usual play:* spend one whenever you are 5 or more HP short.
    assumption: A hero who is down but alive comes round with 1 HP as any rest starts, not after d4 hours.
    inputs:
      party: {title: Party, type: group}
    then:
      - (party where not it.dead).catch_breath()
      - (party where not it.dead).spend_hit_dice()
  long_rest:
    title: Long rest
    about: A night to get back HP, spell slots and hit dice.
    rule: |
      The party sleeps for a night. Every living hero, even one who is down, wakes with full HP, all their spell slots
      and traits, and no conditions or death saves.

      You also get back hit dice: half your level, rounded down, but at least one. You never have more hit dice than
      your level.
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
