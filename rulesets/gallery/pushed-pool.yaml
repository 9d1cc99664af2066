title: Pushed pool
about: >-
  Roll some d6 and count the sixes. Then you may push: reroll the misses once, at a cost. It shows a
  question that comes after the dice.
source: "The mechanic is a simpler form of the one in Mutant: Year Zero, by Free League Publishing."

inputs:
  grit:
    title: Grit
    about: What pushing wears away. With none left, you cannot push.
    type: integer
    min: 0
    stops: yes
    default: 3

effects:
  strain:
    title: Strain

actions:
  attempt:
    title: Make an attempt
    rule: |
      Roll your pool of d6s, and count the sixes. You need one, unless the task calls for more.

      If you have any Grit left, you may then **push**, once. Keep your sixes, and roll all the other dice again. New
      sixes count too, but each 1 among the new dice costs you 1 Grit, down to 0, whether you succeed or not.
    inputs:
      dice:
        title: Dice
        type: integer
        min: 1
        max: 10
      needed:
        title: Sixes needed
        type: integer
        min: 1
        default: 1
    do:
      opening:
        title: First roll
        value: dice(dice, 6)
      sixes:
        title: Sixes
        value: count(opening == 6)
      push:
        title: Push
        about: Reroll every die that is not a six. Each 1 among the new dice costs 1 grit.
        ask: You need {needed} and have {sixes}. Push?
        if: sixes < dice and grit > 0
        default: sixes < needed
      rerolled:
        title: Pushed dice
        value: dice(dice - sixes if push else 0, 6)
    roll:
      title: Sixes in all
      value: sixes + count(rerolled == 6)
    effects:
      strain: count(rerolled == 1)
    set:
      grit: grit - strain
    outcomes:
      success:
        if: roll >= needed
        rule: If you end with as many sixes as you need, you pull it off.
        text: You pull it off.
      failure:
        at: otherwise
        rule: With fewer, it is beyond you.
        text: It is beyond you.

examples:
  a push finds a six, and a 1:
    action: attempt
    inputs: {dice: 3}
    dice: [2, 4, 1, 6, 1, 3]
    answers: [yes]
    expect: {outcome: success, strain: 1}
    after: {grit: 2}
  a six is kept:
    action: attempt
    inputs: {dice: 3, needed: 2}
    dice: [6, 4, 1, 6, 3]
    answers: [yes]
    expect: {outcome: success, strain: 0}
  never pushing:
    action: attempt
    inputs: {dice: 3, push: no}
    odds: {success: 91/216}
  pushing after a failure:
    action: attempt
    inputs: {dice: 3}
    odds: {success: 31031/46656}
    means: {strain: 125/432}
  with two needed, each die has two tries at a six:
    action: attempt
    inputs: {dice: 3, needed: 2}
    best: success
    odds: {success: 5203/23328}
