title: Acrobatics on a d100
about: >-
  Vaults, drops, jumps and balance. Roll a d100, add your skill, and read the total on a ladder of
  seven steps.
source: >-
  The numbers are those of the Acrobatics skill in the house system of the Champions of the Empire
  campaign. The words are our own, and Rulewright is not affiliated with its authors.

include:
  - skill.yaml
  - dropping.yaml
  - jumping.yaml
  - footwork.yaml
  - other-skills.yaml
  - examples.yaml

chapters:
  The basics:
    - rule: |
        You need percentile dice (d100), a few d4s and d6s, and a coin for a d2 (heads is 1, tails is 2). Keep all
        fractions unless a rule says otherwise.

        This is one skill from a larger game. Grievous injuries, being stunned or prone, initiative, strikes, actions
        and rounds are that game's terms, and work as it says.

        From your character and the GM, you need these:
    - inputs
    - skill
    - die
    - skill_roll
    - result
    - unskilled
    - is_master
    - is_grand_master
  Dropping: [safe_drop, drop_down, swing]
  Jumping: [jump, extra_reach, high_jump, pole_vault]
  Footwork: [free_move, balance]
  With other skills: [rope_travel, wall_run, water_leap]

inputs:
  DEX:
    title: DEX
    about: Your Dexterity.
    rule: Your Dexterity, which feeds your skill and your safe height.
    type: integer
    min: 1
  rank:
    title: Acrobatics rank
    rule: Where a rule says only "rank", it means this one.
    type: integer
    min: 0
    default: 0
  TMR:
    title: TMR
    about: How far you move in a round.
    rule: How far you move in a round.
    type: number
    unit: [foot, feet]
    min: 0
  rope_mastery:
    title: Rope Mastery rank
    rule: It lets you travel by rope.
    type: integer
    min: 0
    default: 0
  climbing:
    title: Climbing rank
    rule: It lets you run along walls, and counts toward being a master.
    type: integer
    min: 0
    default: 0
  diving:
    title: Diving rank
    rule: It lets you leap out of water.
    type: integer
    min: 0
    default: 0
  profession:
    title: Profession rank
    rule: It counts only toward being a master or a grand master.
    type: integer
    min: 0
    default: 0
  martial_artist:
    title: Martial artist
    about: Only a single-classed one counts.
    rule: You count as one only if you have no other class.
    type: flag
  modifier:
    title: GM's modifier
    about: Added to every skill roll of the action and of what follows from it.
    rule: The GM may make a move easier or harder. The same modifier counts on the landing.
    type: integer
    default: 0
  surface_damage:
    title: Surface damage
    about: The GM's addition for landing on something hard.
    rule: The GM may add this for hard ground, but only where a result mentions it.
    type: number
    min: 0
    default: 0

values:
  unskilled:
    title: Untrained
    rule: At rank 0 you are untrained. You may roll to land from a drop, but for no other move.
    assumption: >-
      Only dropping has a rule for those without the skill, so at rank 0 the other moves are not
      rolled at all.
    value: rank == 0
  is_master:
    title: Master
    rule: |
      To be a master, you must be a single-classed martial artist with rank 15 or more in both Acrobatics and
      Climbing, and rank 12 or more in your profession.
    value: martial_artist and rank >= 15 and climbing >= 15 and profession >= 12
  is_grand_master:
    title: Grand master
    rule: A master with at least rank 16 in Acrobatics and rank 15 in their profession is a grand master as well.
    value: is_master and rank >= 16 and profession >= 15

effects:
  total:
    title: Total
  feet:
    title: Distance
    unit: [foot, feet]
  feet_per_round:
    title: Pace
    unit: [foot a round, feet a round]
  rounds:
    title: Lasts
    unit: [round, rounds]
  next_roll_in:
    title: Next roll in
    unit: [round, rounds]
  cleared:
    title: Cleared the barrier
  safe_height:
    title: Safe height
    unit: [foot, feet]
  damage:
    title: Damage
    combine: sum
  grievous_injuries:
    title: Grievous injuries
    combine: sum
  fell:
    title: Fell
  prone:
    title: Prone
  unconscious_minutes:
    title: Unconscious
    unit: [minute, minutes]
  stunned_rounds:
    title: Stunned
    unit: [round, rounds]
  rounds_lost:
    title: Rounds lost
  actions_lost:
    title: Actions lost
  attacks_lost:
    title: Attacks lost
  initiative:
    title: Initiative
    about: It applies to the next round.
  half_round_left:
    title: Half a round left
  strike_bonus:
    title: Strike bonus
