# The steps of the guide, in order. `yaml` is what each adds.
- title: Add a move
  words: Under `actions`, give it a name in line with `rest`, and say what it rolls.
  yaml: |-
    face_danger:
      roll: 2d6 + nerve
- title: Say what can happen
  words: Under `roll`, and in line with it, list its outcomes. Enter on an empty line steps back out.
  yaml: |-
    outcomes:
      safe:
        at: 8+
        text: You come through.
      hurt:
        at: otherwise
        text: It costs you.
- title: Make it cost Health
  words: "`set` changes the sheet. Put it in the last outcome, in line with its `at`."
  yaml: |-
    set:
      health: health - 2
- title: Play it
  words: Your move works. Change a number and watch its odds, or take it to the table, where the wounds stay.
  yaml: ""
