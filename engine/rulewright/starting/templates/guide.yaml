# The steps of the guide, in order. `yaml` is what each adds, with the author's names for $bonus and $reserve.
- title: Add a move
  words: Under `actions`, give it a name in line with the action that is there, and say what it rolls.
  yaml: |-
    face_danger:
      roll: 2d6 + $bonus
- title: Say what can happen
  words: Under `roll`, and in line with it, list its outcomes, until every roll has one. Enter on an empty line steps back out.
  yaml: |-
    outcomes:
      safe:
        at: 10+
        text: You come through.
      shaken:
        at: 7-9
        text: You only just make it.
      hurt:
        at: otherwise
        text: It costs you.
- title: Make it cost Health
  words: >-
    Put these in the last outcome, in line with its `at`. `do` names a number, and `set` changes the sheet.
    Its `text` can then be `You lose {cost} Health.`, so the number is written once.
  yaml: |-
    do:
      cost: 2
    set:
      $reserve: $reserve - cost
- title: Play it
  words: Your move works. Change a number and watch its odds, or take it to the table, where the wounds stay. To rename a score, put the caret in it and press Explain.
  yaml: ""
