optional: yes

chapters:
  Fighting: [fight_it_out, choose_turn]

inputs:
  has_fled:
    title: Has fled
    about: You are out of this fight, and join the others again when it ends.
    type: flag
    hidden: yes

actions:
  fight_it_out:
    title: Fight it out
    about: A fight in which each delver chooses, turn by turn, to attack, tend a wound or flee.
    rule: |
      Fight this way when you want a say in every blow. Unless a rule names one, agree at the table whether to use this
      or the quicker {fight}. Line up, roll for order and break ties as you do there, with three differences.

      - You need not attack the front foe. See {choose_turn}.
      - Once you have fled, you are out of this fight. You do not roll for order, and nobody can attack you or tend
        you. You join the others again when it ends.
      - If you were down when the round began, you have no turn in it, even if a friend gets you up. You roll for
        order in the next.

      Go on, round after round, until the fight ends in one of these ways.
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
        rule: Every foe is down.
      lost:
        if: count(party.standing) == 0
        text: The barrow keeps them.
        rule: Every delver is down, and nobody got away.
      fled:
        if: count(fighters) == 0
        set: {party.has_fled: no}
        text: The barrow lets them go, this time.
        rule: |
          Someone got away, and no delver is left to face the foes who still stand. Those who fled come back later to
          drag the fallen out.
      round:
        hidden: yes
        title: another round
        effects: {rounds: 1}
        then: order.choose_turn(party=party where not it.has_fled, foes=foes)
        again: {}
  choose_turn:
    title: Choose your turn
    about: Attack, tend a wound or flee.
    rule: |
      On a delver's turn, do one of three things.

      - **Strike.** Make one {attack} on any foe who is standing.
      - **Heal.** If you have a salve, {tend} on a delver who is hurt and has not fled. That may be you, or someone
        who is down.
      - **Flee,** unless you are too laden. If you flee while carrying a smoke pot, you always use it: cross it off,
        and you get away with no roll. Without one, make a {save} with Wits. If you save, you get away. If you fail,
        you stay, and your turn is over.

      A monster has no choice. It attacks the delver nearest the front who is standing and has not fled.

      Whoever is down when their turn comes does nothing, and so does anyone with no enemy left to face.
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
        hidden: yes
        if: me not in party
        then: take_turn(party=party, foes=foes)
      attacks:
        hidden: yes
        if: deed == 'attack'
        do:
          foe: {title: Foe, ask: "Whom do you attack?", from: enemies, default: first(enemies)}
        then: attack(target=foe)
      tends:
        hidden: yes
        if: deed == 'tend'
        do:
          friend: {title: Friend, ask: "Whom do you tend?", from: wounded, default: "lowest(wounded, by=it.HP)"}
        then: tend(patient=friend)
      vanishes:
        hidden: yes
        if: deed == 'flee' and 'smoke pot' in knapsack
        set: {has_fled: yes, knapsack: knapsack - 'smoke pot'}
        text: "{me} breaks a smoke pot, and is gone."
      flees:
        hidden: yes
        if: dash.outcome == 'saved'
        set: {has_fled: yes}
        text: "{me} gets away."
      cornered:
        hidden: yes
        if: deed == 'flee'
        text: "{me} finds no way out."
      waits: {hidden: yes}
