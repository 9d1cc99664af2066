tables:
  chances:
    title: Chances
    rule: The lowest roll that means yes.
    rows: {almost sure: 11, likely: 26, even: 51, unlikely: 76, remote: 91}
  troubles:
    title: Troubles
    rule: Roll here when you leave a misfortune to fate, or want an idea for a twist.
    cells: text
    rows:
      - Someone who trusted you hears the worst of you.
      - A thing that you need breaks or goes missing.
      - The weather closes in.
      - An enemy learns where you are.
      - A bystander pays for your mistake.
      - The way back is cut off.
      - An old debt is called in.
      - A rival gets there first.
  landmarks:
    title: Landmarks
    rule: Roll here when you travel, or need a place for a scene.
    cells: text
    rows:
      - a ford with a broken rope
      - a cairn on a bare ridge
      - an empty sheepfold
      - a wood of burnt pines
      - a lake under thin ice
      - a watchtower with one lit window

actions:
  ask_fate:
    title: Ask fate
    about: Put a question that has a yes or a no, and say how likely a yes is.
    rule: >-
      When you do not know what is true, put a question that has a yes or a no. Say how likely a yes is, or call it
      even, and find its number under {chances}. Then roll a d100. A double (11, 22 and so on, or 100) adds a twist to
      either answer.
    inputs:
      likelihood: {title: Likelihood, choices: chances, default: even}
    roll: d100
    effects:
      twist: mod(roll, 11) == 0 or roll == 100
    outcomes:
      it is so:
        if: "roll >= chances[likelihood]"
        rule: If you roll that number or more, the answer is yes.
      it is not:
        at: otherwise
        rule: If you roll less, the answer is no.
