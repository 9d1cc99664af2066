title: Athletics on a d20
about: >-
  Climbing, falling, jumping, running, swimming and riding. Roll a d20, add your bonus, and see how far
  above or below the DC you land.
source: >-
  The numbers are those of the Athletics skill in Mutants & Masterminds, third edition, by Green Ronin
  Publishing. The words are our own, and Rulewright is not affiliated with Green Ronin.

include:
  - checks.yaml
  - distances.yaml
  - climbing.yaml
  - falling.yaml
  - moving.yaml
  - examples.yaml

chapters:
  The basics:
    - rule: |
        You need a twenty-sided die (d20) and three figures from your character: Athletics, Acrobatics and speed rank.
        One player, the GM, describes the scene. Most tasks have a difficulty class, or **DC**, which is the total that
        you must reach. Whatever is a matter of yes or no, such as a harness, a helper or training in Acrobatics, counts
        as no unless someone says that it is so.
    - athletics
    - circumstance
    - speed
    - acrobatics
    - acrobatics_trained
    - athletics_bonus
    - check
    - degrees_of_success
    - degrees_of_failure
  Climbing:
    - rule: Before a climb, settle these with the GM.
    - inputs
    - climb_dc
    - surface_dc
    - brace_dc
    - slippery_dc
    - climb_bonus
    - slow_pace
    - climb
    - hold_on
    - slip
    - ascend
  Falling: [fall]
  Getting about: [jump, run, swim, ride]
  Ranks and distances: [distance]

inputs:
  athletics:
    title: Athletics
    about: Your own bonus, from your character sheet.
    type: integer
    default: 0
  circumstance:
    title: Circumstance
    about: The GM's modifier to each of your Athletics rolls.
    type: integer
    default: 0
  speed:
    title: Speed rank
    about: Your rank of speed over the ground.
    type: integer
    min: -3
    max: 29
    default: 0
  acrobatics:
    title: Acrobatics
    about: Your total Acrobatics bonus, for breaking a fall.
    type: integer
    default: 0
  acrobatics_trained:
    title: Trained in Acrobatics
    rule: Only the trained can break a fall.
    type: flag

values:
  athletics_bonus:
    title: Athletics bonus
    rule: |
      Add the GM's circumstance modifier, if there is one, to your Athletics. Use that bonus on every Athletics
      check you make.
    sum:
      Athletics: athletics
      Circumstance: circumstance

effects:
  dc:
    title: DC
  total:
    title: Total
  degrees:
    title: Degrees
    about: Of success above 0, of failure below.
  feet:
    title: Distance
    unit: [foot, feet]
  speed_rank:
    title: Speed rank
  moves:
    title: Move actions
  vulnerable:
    title: Vulnerable
  holding_breath:
    title: Holding breath
  fell:
    title: Fell
  helper_fell:
    title: Helper fell
  damage_rank:
    title: Damage rank
  prone:
    title: Prone
