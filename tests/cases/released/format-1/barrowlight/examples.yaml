examples:
  a big sexton:
    action: make_delver
    dice: [3, 3, 4, 5]
    expect: {text: "You were a sexton, and have 9 silver to show for it."}
    after: {might: 2, wits: 0, max_HP: 6, HP: 6, armour: 1, salves: 1, silver: 9}
  Pell saves with Wits on 26 of the 36 rolls:
    action: save
    sheet: pell
    inputs: {score: wits}
    odds: {saved: 13/18}
  Hedda falls into a pit:
    action: hazard
    sheet: hedda
    inputs: {score: wits}
    dice: [3, 4, 2]
    expect: {outcome: failed}
    after: {HP: 4}
  hit points stop at 0:
    action: attack
    sheet: osk
    inputs: {target: skeleton}
    dice: [3, 4, 6]
    expect: {outcome: hit, damage: 6}
    after: {target.HP: 0}
  the adder bites first, and only once:
    action: fight
    inputs: {party: [hedda], foes: [adder]}
    dice: [4, 3, 5, 4, 3, 2, 3, 2]
    expect: {outcome: won, rounds: 1}
    after: {party.1.HP: 3, foes.1.HP: 0}
  Hedda alone against a ghoul:
    action: fight
    inputs: {party: [hedda], foes: [ghoul]}
    odds: {won: 68.6510%}
  Hedda and Osk against a troll:
    action: fight
    inputs: {party: [hedda, osk], foes: [troll]}
    odds: {won: 84.5886%}
  a salve heals no further than Max HP:
    action: tend
    sheet: pell
    inputs: {patient: {max_HP: 5, HP: 3}}
    dice: [4]
    expect: {outcome: tended}
    after: {salves: 2, patient.HP: 5}
  a rest in a draught:
    action: rest
    inputs: {party: [{max_HP: 5, HP: 0}, hedda], candle: 3}
    dice: [1]
    expect: {outcome: rested}
    after: {party.1.HP: 1, party.2.HP: 6, candle: 1}
  the roof falls on two:
    action: explore
    inputs: {party: [hedda, pell]}
    dice: [3, 1, 3, 3, 2, 3, 3, 4]
    expect: {outcome: trap, damage: 2}
    after: {party.1.HP: 4, party.2.HP: 4, candle: 5}
  a rich grave:
    action: search
    sheet: pell
    dice: [4, 4, 6, 1, 2]
    expect: {outcome: found, worth: 23}
    after: {silver: 23, candle: 5}
  in 36 searches Pell finds 30 things and 15 more, worth 8 on average:
    action: search
    sheet: pell
    means: {worth: 10}
