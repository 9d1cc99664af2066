title: Wild swing
about: A feat of our own, for the fighter. Her attacks hit less often, and harder.
extends: d20-skirmish

values:
  wild_penalty: 3
  wild_damage: 6

add:
  tables.trait_list.rows.wild swing: Your attacks hit less often, and harder.
  actions.attack.values.to_hit.sum.Wild swing: {if: "'wild swing' in traits", value: -wild_penalty}
  actions.attack.values.blow.sum.Wild swing: {if: "'wild swing' in traits", value: wild_damage}
change:
  characters.fighter.traits: [defense, second wind, wild swing]
  actions.attack.rule: |
    {old}

    **Wild swing.** With this trait, take {wild_penalty} off your bonus to hit, and add {wild_damage} to your damage.

examples:
  +2 hits an ogre on a 9, for 13.5 on average or 18 on a 20:
    action: attack
    sheet: fighter
    inputs: {target: ogre}
    odds: {miss: 8/20}
    means: {damage: 8.325}
