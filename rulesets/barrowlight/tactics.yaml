optional: yes

inputs:
  has_fled:
    title: Has fled
    about: You are out of this fight, and join the others again when it ends.
    type: flag
    hidden: yes

actions:
  fight_it_out:
    title: Fight it out
    about: >-
      A fight in which each delver chooses, turn by turn, to attack any foe, tend a wound or flee. The monsters attack
      the first delver who still faces them. If anyone gets away, they come back later to drag the fallen out.
    inputs:
      party: {title: Party, type: group}
      foes: {title: Foes, type: group}
    values:
      fighters:
        title: Still fighting
        value: party where it.standing and not it.has_fled
      order:
        title: Turn order
        value: in_order(fighters, foes where it.standing, by=d6 + it.wits)
    outcomes:
      won:
        if: count(foes.standing) == 0
        set: {party.has_fled: no}
        text: The barrow is quiet again.
      lost:
        if: count(party.standing) == 0
        text: The barrow keeps them.
      fled:
        if: count(fighters) == 0
        set: {party.has_fled: no}
        text: The barrow lets them go, this time.
      round:
        title: another round
        effects: {rounds: 1}
        then: order.choose_turn(party=party where not it.has_fled, foes=foes)
        again: {}
  choose_turn:
    title: Choose your turn
    about: >-
      You can tend anyone who is hurt and has not fled. To flee, save with Wits or lose your turn; a smoke pot is used
      up instead of the save.
    hidden: yes
    inputs:
      party: {title: Party, type: group}
      foes: {title: Foes, type: group}
    values:
      enemies: {title: Enemies, value: foes where it.standing}
      wounded: {title: Wounded, value: party where it.HP < it.max_HP}
    do:
      deed:
        title: Deed
        ask: You have {HP} of {max_HP} HP, and face {enemies}. What do you do?
        if: me in party and standing and count(enemies) > 0
        choices:
          attack: yes
          tend: salves > 0 and count(wounded) > 0
          flee: pack_room >= 0
        default: attack
      dash:
        title: Dash
        if: deed == 'flee' and 'smoke pot' not in knapsack
        value: save(score='wits')
    outcomes:
      monster:
        if: me not in party
        then: take_turn(party=party, foes=foes)
      attacks:
        if: deed == 'attack'
        do:
          foe: {title: Foe, ask: "Whom do you attack?", from: enemies, default: first(enemies)}
        then: attack(target=foe)
      tends:
        if: deed == 'tend'
        do:
          friend: {title: Friend, ask: "Whom do you tend?", from: wounded, default: "lowest(wounded, by=it.HP)"}
        then: tend(patient=friend)
      vanishes:
        if: deed == 'flee' and 'smoke pot' in knapsack
        set: {has_fled: yes, knapsack: knapsack - 'smoke pot'}
        text: "{me} breaks a smoke pot, and is gone."
      flees:
        if: dash.outcome == 'saved'
        set: {has_fled: yes}
        text: "{me} gets away."
      cornered:
        if: deed == 'flee'
        text: "{me} finds no way out."
      waits: {}
