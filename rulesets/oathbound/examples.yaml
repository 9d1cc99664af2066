examples:
  a watchful healer:
    action: make_hero
    answers: [wits, edge+iron, healer]
    after: {wits: 3, edge: 2, iron: 2, heart: 1, shadow: 1, knacks: [healer]}
  a stat of 2 scores from 3 to 8:
    action: action_roll
    inputs: {stat: 2}
    odds: {strong hit: 139/600, weak hit: 131/300, miss: 199/600}
  a tie does not beat a die, and no score passes 10:
    action: action_roll
    inputs: {stat: 3, adds: 2}
    dice: [6, 10, 10]
    expect: {outcome: miss, twist: yes}
  Momentum of -4 cancels a 4:
    action: action_roll
    inputs: {stat: 2, momentum: -4}
    dice: [4, 2, 5]
    expect: {outcome: miss}
  burning at every chance makes each score at least 7:
    action: action_roll
    inputs: {stat: 2, momentum: 7}
    best: strong hit
    odds: {strong hit: 229/600}
  wounded, Ylva burns down to 1 and then gains 1:
    action: dare
    sheet: ylva
    inputs: {stat: wits, momentum: 8, debilities: [wounded]}
    dice: [2, 5, 7]
    answers: [yes]
    expect: {outcome: strong hit}
    after: {momentum: 2}
  a vow makes a track:
    action: swear
    sheet: ylva
    inputs: {vow: Find my brother, rank: formidable}
    dice: [4, 3, 9]
    expect: {outcome: weak hit}
    after: {momentum: 3, vows: [{Find my brother: {rank: formidable, ticks: 0}}]}
  31 ticks are 7 boxes, which beat a die 6 times in 10:
    action: progress_roll
    inputs: {ticks: 31}
    odds: {strong hit: 36%, weak hit: 48%, miss: 16%}
  a failed vow that is held to gets harder:
    action: fulfil
    sheet: ylva
    inputs: {vows: [{Find my brother: {ticks: 24}}], vow: Find my brother}
    dice: [6, 9]
    answers: [yes]
    after: {experience: 0, vows: [{Find my brother: {rank: formidable, ticks: 4}}]}
  forsaking a formidable vow costs 3 Spirit:
    action: forsake
    sheet: ylva
    inputs: {vows: [{Find my brother: {rank: formidable}}], vow: Find my brother}
    dice: [3, 4, 8]
    after: {spirit: 2, vows: []}
  harm runs over into Momentum, and a miss wounds:
    action: take_harm
    sheet: ylva
    inputs: {amount: 3, health: 1}
    dice: [1, 7, 9]
    after: {health: 0, momentum: -1, debilities: [wounded]}
  the last meal:
    action: camp
    sheet: ylva
    inputs: {supply: 1, health: 2}
    dice: [6, 2, 3]
    answers: [sleep+meal]
    after: {health: 4, supply: 0, debilities: [unprepared]}
  a likely thing:
    action: ask_fate
    inputs: {likelihood: likely}
    odds: {it is so: 3/4}
