title: Bog lurker
about: A monster of our own, which takes the ogre's place among the encounters.
extends: d20-skirmish

characters:
  bog_lurker: {
    CR: 2, AC: 13, max_HP: 45, STR: 16, CON: 14, resistances: [fire],
    attacks: 2, damage_dice: 1d8 + 3, damage_type: slashing, inflicts: poisoned, save_DC: 12,
    notes: It waits under the peat with only its eyes showing. Its claws fester.}

change:
  tables.encounters.rows.8: [bog_lurker, 1]

examples:
  its Strength and Challenge give it +5, so it hits Armor Class 14 on a 9:
    action: attack
    sheet: bog_lurker
    inputs: {target: rogue}
    odds: {miss: 8/20}
