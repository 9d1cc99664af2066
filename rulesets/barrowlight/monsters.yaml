chapters:
  Friends and foes:
    - rule: |
        If you are in a hurry, play one of the delvers who come ready made: Hedda, Osk or Pell. All the rest live in
        the barrow. Everyone here starts at their Max HP. A Weapon that is a plain number always deals that much
        damage.
    - characters

characters:
  rat: {max_HP: 1, wits: 1, weapon: 1, notes: Fat on what it finds here.}
  bat: {max_HP: 1, wits: 3, armour: 2, weapon: 1, notes: It goes for the light.}
  beetle: {max_HP: 2, armour: 3, weapon: d2, notes: As big as a shield and as hard.}
  adder: {max_HP: 2, wits: 2, weapon: d4, notes: Asleep in an urn until you reach in.}
  robber: {max_HP: 4, might: 1, wits: 1, weapon: d3, notes: Here on the same errand as you.}
  skeleton: {max_HP: 3, might: 1, armour: 1, weapon: d4, notes: Still on watch.}
  hound: {max_HP: 4, might: 1, wits: 2, weapon: d4, notes: Buried at its master's feet.}
  spider: {max_HP: 3, might: 2, wits: 3, weapon: d3, notes: It drops from the lintel.}
  ghoul: {max_HP: 6, might: 2, wits: 1, weapon: d4, notes: A robber who stayed too long.}
  wight: {max_HP: 6, might: 2, armour: 2, weapon: d4, notes: Cold mail and a colder hand.}
  troll: {max_HP: 9, might: 3, weapon: d6, notes: It came in out of the sun and grew too big to leave.}
  king: {name: the Barrow King, max_HP: 8, might: 3, wits: 2, armour: 2, weapon: d6, notes: All of it is his.}
