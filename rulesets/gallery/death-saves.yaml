title: Death saves
about: Roll a d20 each round until you have three successes or three failures. It shows a loop with counters.
source: The mechanic is from Dungeons & Dragons, fifth edition, by Wizards of the Coast.

actions:
  cling_to_life:
    title: Cling to life
    rule: >-
      While you lie dying, roll a {die} each round, and keep a tally of successes and failures. You need 10 or more for
      a success, unless your table has agreed on another number.
    inputs:
      success_from:
        title: Lowest success
        type: integer
        min: 2
        max: 20
        default: 10
      successes: &tally
        type: integer
        min: 0
        default: 0
        hidden: yes
      failures: *tally
    values:
      die:
        title: Save
        value: d20
      needed:
        title: Marks that settle it
        value: 3
    outcomes:
      dead:
        if: failures >= needed
        rule: Once you have {needed} failures, you slip away.
        text: You slip away.
      stable:
        if: successes >= needed
        rule: Once you have {needed} successes, you are out cold, but out of danger.
        text: You are out cold, but out of danger.
      revived:
        if: die == 20
        rule: On a 20, you wake at once, and roll no more.
        text: Your eyes snap open.
      holding_on:
        if: die >= success_from
        rule: On any other success, mark it and go on.
        again:
          successes: successes + 1
      fading:
        rule: On a lower roll, mark a failure and go on. A 1 counts as two.
        again:
          failures: failures + (2 if die == 1 else 1)

examples:
  a 1 counts twice:
    action: cling_to_life
    dice: [1, 12, 9]
    expect: {outcome: dead}
  by the book:
    action: cling_to_life
    odds: {dead: 3239/8000, stable: 331/800, revived: 1451/8000}
  when a 10 is not enough:
    action: cling_to_life
    inputs: {success_from: 11}
    odds: {dead: 7681/16000}
