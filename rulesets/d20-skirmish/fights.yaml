effects:
  rounds: {title: Rounds, combine: sum}
  deaths: {title: Heroes dead}

tables:
  encounters:
    title: Encounters
    about: Our own table, for four heroes of level 1.
    die: d8
    columns: [monster, number]
    text_columns: [monster]
    rows:
      1: [kobold, 2d4]
      2: [goblin, d4 + 2]
      3: [wolf, d4 + 1]
      4: [skeleton, d4 + 1]
      5: [zombie, d4 + 1]
      6: [orc, d3]
      7: [ghoul, d2]
      8: [ogre, 1]

actions:
  encounter:
    title: Encounter
    about: Roll for what the party meets, and fight it.
    rule: |
      When the party goes looking for trouble, roll on the {encounters} table to see what it meets, and then roll for
      how many there are. Each arrives unhurt, and a {fight} begins.
    inputs:
      party: {title: Party, type: group}
    do:
      met: encounters
      foes: new(met.monster, met.number)
      battle: fight(party=party, foes=foes)
    roll: battle.outcome
    effects: {rounds: battle.rounds, deaths: {if: battle.deaths > 0, value: battle.deaths}}
  fight:
    title: Fight
    about: Two sides take turns until one has nobody standing.
    rule: |
      Everyone rolls for initiative, the party first: a d20 plus their Dexterity modifier. The highest goes first, and
      the order holds for the whole fight. The party wins ties, and within a side a tie goes to whoever rolled first.

      The fight goes in rounds. Before each, use the first of these that fits.
    assumption: >-
      There is no map, surprise or flight: anyone can reach anyone, and an ally who can act is near every target. After
      a win, the dying are made stable and conditions run out.
    inputs:
      party: {title: Party, type: group}
      foes: {title: Foes, type: group}
      order: {type: group, default: [], hidden: yes}
    values:
      initiative:
        title: Initiative
        value: order if count(order) > 0 else in_order(party, foes, by=d20 + modifier(it.DEX))
    outcomes:
      won:
        if: count(foes.standing) == 0
        rule: |
          No foe is standing. Add up the foes' {XP} and share it equally among the living members of the party, rounding
          down. Their conditions end, and the dying become stable, with no failed death saves.
        effects: {deaths: {if: count(party.dead) > 0, value: count(party.dead)}}
        then: (party where not it.dead).recover(share=floor(foes.XP / count(party where not it.dead)))
      lost:
        if: count(party.standing) == 0
        rule: Nobody in the party is standing.
        effects: {deaths: {if: count(party.dead) > 0, value: count(party.dead)}}
      round:
        title: another round
        rule: Everyone who is not dead gets to {take_turn}, in order of initiative.
        effects: {rounds: 1}
        then: (initiative where not it.dead).take_turn(party=party, foes=foes)
        again: {order: initiative}
  take_turn:
    title: Take a turn
    about: One turn of a fight. A hero chooses what to do, a monster attacks, and the dying make a death save.
    rule: |
      1. {count_down}.
      2. If you are dying and a foe is still standing, make a {death_save}. If it brings you round, you may act at once.
      3. Wait, choose or attack, as below.
      4. {shake_off}, even if you could not act.
    inputs:
      party: {title: Party, type: group}
      foes: {title: Foes, type: group}
    values:
      allies: party if me in party else foes
      enemies: foes if me in party else party
    do:
      start: {if: count(conditions) > 0, value: count_down()}
      struggle: {if: dying and count(enemies.standing) > 0, value: death_save()}
    outcomes:
      waits:
        if: not standing or helpless or count(enemies.standing) == 0
        rule: You do nothing if you are down or helpless, or if no foe is standing.
      chooses:
        if: hero
        rule: "A hero decides what to do: see {hero_turn}."
        then: "hero_turn(allies=allies, enemies=enemies)"
      attacks:
        rule: |
          A monster makes all its {attacks}. For each, pick a standing target at random: number them, and roll a die
          with that many sides.
        then: "attack_all(allies=allies, enemies=enemies)"
    then: {if: count(conditions where it.DC > 0) > 0, value: shake_off()}
  attack_all:
    title: Make all your attacks
    about: A hero picks each target, and usually the one with the least HP who can still fight back.
    assumption: A monster picks at random among those who are standing.
    hidden: yes
    inputs:
      allies: group
      enemies: group
      sneaked: flag
    values:
      in_reach: enemies where it.standing
      picked_by_lot: {title: Whom to attack, value: one_of(in_reach)}
    do:
      chosen: {ask: "At whom?", if: hero, from: in_reach, default: "lowest(in_reach, by=it.staying_power)"}
      result: >-
        attack(target=chosen if hero else picked_by_lot, sneaked=sneaked,
        ally_near=count(allies where it != me and it.standing and not it.helpless) > 0)
    effects: {damage: result.damage}
    outcomes:
      finished: {if: passes + 1 >= attacks or count(enemies.standing) == 0}
      another: {again: {sneaked: sneaked or result.outcome != 'miss'}}
  recover:
    title: After a win
    hidden: yes
    inputs: {share: integer}
    set:
      XP: XP + share
      conditions: "[]"
      successes: {if: dying, value: 3}
      failures: 0
