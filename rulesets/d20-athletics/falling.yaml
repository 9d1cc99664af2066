inputs:
  height:
    title: Height
    about: How far above the ground you are now.
    type: number
    unit: [foot, feet]
    min: 0
    default: 0

actions:
  fall:
    title: Fall
    about: Hit the ground, or break the fall with Acrobatics.
    rule: |
      Find the rank of your height in {distance}. A height between two rows takes the higher rank. The fall's damage
      rank is 4 plus twice that rank, but never less than 0 or more than 16.

      If there is any damage and you are trained in Acrobatics, roll a check against DC 5 with your Acrobatics bonus
      alone. Each degree of success takes 1 off the damage rank. A failure changes nothing.
    values:
      height_rank:
        title: Distance rank of the fall
        about: A height between two ranks has the higher one.
        value: key_at_least(distance, min(height, longest_distance))
      impact:
        title: Damage rank of the fall
        value: clamp(4 + 2 * height_rank, 0, 16)
      broken:
        title: Ranks taken off by Acrobatics
        if: acrobatics_trained
        value: max(0, check(bonus=acrobatics, dc=5).degrees)
    outcomes:
      harmless:
        if: impact == 0
        rule: If the damage rank is 0 from the start, you land prone but unhurt.
        text: You land in a heap, unhurt.
        effects:
          prone: yes
      tumbled:
        if: broken >= impact
        rule: If Acrobatics takes away all of the damage, you land on your feet, unhurt.
        text: You roll with the landing and come up on your feet.
      hurt:
        rule: Otherwise you land prone, and must resist damage of the rank that is left.
        text: You hit the ground, and must resist damage of rank {damage_rank}.
        effects:
          damage_rank: impact - broken
          prone: yes
