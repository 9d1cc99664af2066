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
  those who are down cannot attack:
    action: attack
    sheet: {max_HP: 6, HP: 0, might: 3}
    inputs: {target: rat}
    odds: {hit: 0}
  Osk reaches past the troll:
    action: fight_it_out
    inputs: {party: [osk], foes: [troll, rat]}
    # Order 7, 1 and 2; Osk kills the rat; the troll misses; Osk is first again, and saves with 8.
    dice: [6, 1, 1, 3, 3, 1, 1, 2, 6, 1, 3, 4]
    answers: [attack, rat, flee]
    expect: {outcome: fled, rounds: 2, damage: 1}
    after: {foes.1.HP: 9, foes.2.HP: 0, party.1.has_fled: no}
  Pell gets a friend back on their feet:
    action: fight_it_out
    inputs: {party: [{max_HP: 5, HP: 0, weapon: 1}, pell], foes: [rat]}
    # Pell heals 3; the rat misses; next round the friend is first, and hits.
    dice: [6, 1, 3, 1, 1, 6, 1, 1, 3, 4]
    answers: [tend, attack]
    expect: {outcome: won, rounds: 2, healing: 3}
    after: {party.1.HP: 3, party.2.salves: 2}
  always attacking the first foe is the plain fight:
    action: fight_it_out
    inputs: {party: [hedda, osk], foes: [troll]}
    odds: {won: 84.5886%, fled: 0}
  with a smoke pot, you fall only if the rat is first (15 in 36) and hits (21 in 36):
    action: fight_it_out
    inputs: {party: [{max_HP: 1, wits: 1, knapsack: [smoke pot]}], foes: [rat]}
    least: lost
    for: party
    odds: {lost: 35/144, fled: 109/144}
  two rats and their hoard:
    action: press_on
    inputs: {party: [hedda]}
    # A monster, the room, rats, two of them; two rounds; the third treasure; the candle.
    dice: [1, 2, 1, 2, 6, 1, 1, 3, 3, 1, 1, 1, 6, 1, 3, 3, 1, 3, 4]
    expect: {path: [monster, won, taken, done], rounds: 2}
    after: {party.1.knapsack: [silver cup], candle: 5}
  with room for one thing of two, you keep the better:
    action: take_hoard
    sheet: {salves: 4, knapsack: [crowbar]}
    dice: [1, 5]
    after: {knapsack: [crowbar, old crown]}
  one of each treasure:
    action: sell_treasure
    sheet: {knapsack: [jet ring, boar tusk, silver cup, garnet pin, gilt helm, old crown]}
    expect: {worth: 60}
  gear is not sold with the treasure:
    action: sell_treasure
    sheet: {silver: 1, knapsack: [jet ring, crowbar, jet ring]}
    after: {silver: 7, knapsack: [crowbar]}
  a smoke pot costs 4:
    action: buy_gear
    sheet: {silver: 9}
    inputs: {wares: smoke pot}
    after: {silver: 5, knapsack: [smoke pot]}
  salves take up room:
    action: buy_gear
    sheet: {silver: 9, salves: 3, knapsack: [jet ring*3]}
    inputs: {wares: crowbar}
    expect: {outcome: no room}
  a spare candle is used up:
    action: light_spare
    sheet: {candle: 1, knapsack: [spare candle*2]}
    after: {candle: 6, knapsack: [spare candle]}
