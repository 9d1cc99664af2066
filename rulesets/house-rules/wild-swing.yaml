title: Wild swing
about: A feat of our own, for the fighter. Her attacks are at -3 to hit, and deal 6 more damage.
extends: d20-skirmish

add:
  tables.trait_list.rows.wild swing: Your attacks are at -3 to hit, and deal 6 more damage.
  actions.attack.values.to_hit.sum.Wild swing: {if: "'wild swing' in traits", value: -3}
  actions.attack.values.blow.sum.Wild swing: {if: "'wild swing' in traits", value: 6}
change:
  characters.fighter.traits: [defense, second wind, wild swing]

examples:
  +2 hits an ogre on a 9, for 13.5 on average or 18 on a 20:
    action: attack
    sheet: fighter
    inputs: {target: ogre}
    odds: {miss: 8/20}
    means: {damage: 8.325}
