values:
  safe_drop:
    title: Safe height
    rule: |
      Your safe height, in feet, grows with your Acrobatics rank. A master doubles it.

      - Up to rank 7: half your DEX, plus your rank
      - Ranks 8 to 11: your DEX plus your rank
      - Rank 12 and up: your DEX plus twice your rank
    value: safe_drop_by_rank * (2 if is_master else 1)
  safe_drop_by_rank:
    title: Safe height for your rank
    hidden: yes
    by: rank
    rows:
      0+: DEX / 2 + rank
      8+: DEX + rank
      12+: DEX + 2 * rank
  penalty_per_foot:
    title: Penalty for each foot too far
    value: -3

actions:
  drop_down:
    title: Drop down
    about: Land from a height. Up to your safe height there is no need to roll.
    rule: |
      Anyone can drop, even at rank 0. Take your safe height from the height of the drop: what is left is how many
      feet too far it is. If it is too far at all, make a skill roll at {penalty_per_foot} for each foot too far. For
      this penalty, a part of a foot too far counts as a whole one. Surface damage is never added to a drop.

      When another move says that you must roll to land, roll even within your safe height, where there is no penalty.
    inputs:
      height:
        title: Height
        type: number
        unit: [foot, feet]
        min: 0
      moved_half:
        title: Moved half
        about: You have used half or more of this round's movement.
        type: flag
      must_roll:
        title: Must roll
        about: Roll even within your safe height.
        type: flag
    values:
      excess:
        title: Feet too far
        value: max(0, height - safe_drop)
      height_penalty:
        title: Penalty for height
        assumption: Part of a foot counts as a foot.
        value: penalty_per_foot * ceil(excess)
      impact:
        title: Damage
        by: roll
        rows:
          blunder: 3d6
          absolute_failure: 3d4
          failure: 2d4
          partial_success: 1d4
          near_success: 1
          success or better: n/a
    roll: skill_roll(penalty=height_penalty).roll
    effects:
      safe_height: safe_drop
    outcomes:
      safe:
        if: height <= safe_drop and not must_roll
        rule: Within your safe height, you need not roll. You land as on a success.
        text: You drop {height} feet and land lightly.
        effects:
          half_round_left: not moved_half
      blunder:
        rule: |
          You come down head first. You take {damage} damage and {grievous_injuries} grievous injuries, and lie prone
          and unconscious for {unconscious_minutes} minutes.
        text: You come down head first, take {damage} damage and black out.
        effects:
          damage: impact
          grievous_injuries: 2
          unconscious_minutes: 10
          prone: yes
      absolute_failure:
        rule: |
          You slam into the ground. You take {damage} damage and {grievous_injuries} grievous injury, and lie prone
          and stunned for {stunned_rounds} rounds.
        text: You slam into the ground, take {damage} damage and lie stunned.
        effects:
          damage: impact
          grievous_injuries: 1
          stunned_rounds: 1d4
          prone: yes
      failure:
        rule: |
          Your legs give way. You take {damage} damage, fall prone, lose {rounds_lost} round, and need {actions_lost}
          action to get up.
        text: Your legs give way. You take {damage} damage, and need an action to get up.
        effects:
          damage: impact
          prone: yes
          rounds_lost: 1
          actions_lost: 1
      partial_success:
        rule: You land heavily. You take {damage} damage, and are at {initiative} initiative next round.
        text: You land heavily and take {damage} damage, but keep your feet.
        effects:
          damage: impact
          initiative: -2
      near_success:
        rule: The landing jars you. You take {damage} damage, and are at {initiative} initiative next round.
        text: The landing jars you for {damage} damage.
        effects:
          damage: impact
          initiative: -1
      success:
        rule: |
          You land cleanly and unhurt, with half a round left unless you had already used half your movement or more.
        text: You land cleanly.
        effects:
          half_round_left: not moved_half
      absolute_success:
        rule: You land like a cat, unhurt, with half a round left however far you had moved.
        text: You land like a cat, already moving.
        effects:
          half_round_left: yes

  swing:
    title: Swing
    about: Cross a gap on an anchored rope, and let go.
    rule: You can cross a gap on an anchored rope. The swing itself needs no roll.
    assumption: The landing is always rolled.
    inputs:
      height:
        title: Height
        about: Where you let go of the rope.
        type: number
        unit: [foot, feet]
        min: 0
        default: 0
    outcomes:
      untrained:
        if: unskilled
        rule: At rank 0, you cannot try.
        text: You do not know how to swing and land.
      swung:
        rule: |
          {drop_down} from the height at which you let go of the rope. You must roll to land.
        text: You swing across and let go.
        then: drop_down(height=height, must_roll=yes)
