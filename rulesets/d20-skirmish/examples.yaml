examples:
  +5 hits a goblin's 15 on a 10, for 7.5 on average or 12 on a 20:
    action: attack
    sheet: fighter
    inputs: {target: goblin}
    odds: {miss: 9/20, hit: 1/2, critical: 1/20}
    means: {damage: 4.35}
  with advantage both dice must miss:
    action: attack
    sheet: fighter
    inputs: {target: goblin, advantage: yes}
    odds: {miss: 81/400, critical: 39/400}
  chain mail, a shield and defense make 19, so an ogre needs a 13:
    action: attack
    sheet: ogre
    inputs: {target: fighter}
    odds: {miss: 12/20}
  a critical hit doubles the dice of a sneak attack, but not the bonus:
    action: attack
    sheet: rogue
    inputs: {target: ogre, ally_near: yes}
    dice: [20, 3, 4, 5, 6]
    expect: {outcome: critical, damage: 21}
  an ogre's critical hit is 4d8 + 4:
    action: attack
    sheet: ogre
    inputs: {target: hill_giant}
    dice: [20, 1, 2, 3, 4]
    expect: {damage: 14}
  a mace does double to a skeleton:
    action: attack
    sheet: cleric
    inputs: {target: skeleton}
    dice: [9, 3]
    after: {target.HP: 3}
  a sword does half to a specter, rounded down:
    action: attack
    sheet: fighter
    inputs: {target: specter}
    dice: [7, 4]
    expect: {damage: 3}
  shield turns a 16 aside from Armor Class 12:
    action: attack
    sheet: ogre
    inputs: {target: wizard}
    dice: [10]
    answers: [yes]
    expect: {outcome: miss}
    after: {target.slots: [1], target.conditions: [shielded]}
  a ghoul's claws paralyze:
    action: attack
    sheet: ghoul
    inputs: {target: rogue}
    dice: [10, 1, 1, 7]
    after: {target.HP: 6, target.conditions: [{paralyzed: {DC: 10}}]}
  conditions run out:
    action: count_down
    sheet: {max_HP: 5, conditions: [dodging, {poisoned: {rounds: 3}}]}
    after: {conditions: [{poisoned: {rounds: 2}}]}
  a zombie shrugs off 5 damage on a 7:
    action: take_damage
    sheet: zombie
    inputs: {HP: 3, amount: 5}
    odds: {clings on: 7/10, killed: 3/10}
  16 damage kills a wizard of 8 Hit Points outright:
    action: take_damage
    sheet: wizard
    inputs: {amount: 16}
    expect: {outcome: killed}
  a death save with one failure and two successes behind it:
    action: death_save
    sheet: rogue
    inputs: {HP: 0, failures: 1, successes: 2}
    odds: {revives: 1/20, stable: 1/2, sinks: 8/20, dies: 1/20}
  a proficient save at +4:
    action: save
    sheet: fighter
    inputs: {ability: CON, DC: 15}
    odds: {saved: 1/2}
  one goblin saves against burning hands:
    action: cast
    sheet: wizard
    inputs: {spell: burning hands, targets: [goblin, goblin]}
    dice: [2, 3, 4, 11, 10]
    after: {targets.1.HP: 3, targets.2.HP: 0, slots: [1]}
  a higher slot adds a dart:
    action: cast
    sheet: wizard
    inputs: {spell: magic missile, targets: [ogre], slots: [2]}
    means: {damage: 14}
  18 points of sleep take a kobold and a goblin, and leave too few for a wolf:
    action: cast
    sheet: wizard
    inputs: {spell: sleep, targets: [wolf, goblin, kobold]}
    dice: [4, 4, 4, 3, 3]
    after: {targets.1.conditions: [], targets.2.conditions: [asleep], targets.3.conditions: [asleep]}
  a potion brings a friend round:
    action: drink
    sheet: rogue
    inputs: {patient: {level: 1, max_HP: 8, HP: 0, failures: 2}}
    dice: [1, 3]
    after: {patient.HP: 6, patient.failures: 0, pack: [rapier, shortbow, leather armor]}
  a thug attacks twice, with no advantage when alone:
    action: take_turn
    sheet: thug
    inputs: {party: [fighter], foes: [me]}
    dice: [1, 15, 2, 1, 16, 3]
    after: {party.1.HP: 3}
