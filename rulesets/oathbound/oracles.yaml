tables:
  chances:
    title: Chances
    about: The least roll of a d100 that means yes.
    rows: {almost sure: 11, likely: 26, even: 51, unlikely: 76, remote: 91}
  troubles:
    title: Troubles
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
    about: Put a question that has a yes or a no, and say how likely a yes is. A double, such as 44 or 100, adds a twist.
    inputs:
      likelihood: {title: Likelihood, choices: chances, default: even}
    roll: d100
    effects:
      twist: mod(roll, 11) == 0 or roll == 100
    outcomes:
      it is so: {if: "roll >= chances[likelihood]"}
      it is not: {at: otherwise}
