values:
  extra_reach(skill_total):
    title: Share of extra reach
    about: How much higher a good roll takes you.
    rule: |
      When a high jump or a pole vault is a success or better, you gain **extra reach**: 1% of your base height for
      every 7 points by which your total beats 111. Keep the fraction, so that each point counts.
    value: (skill_total - 111) / 7 / 100
  grand_master_factor:
    title: Grand master's factor
    hidden: yes
    assumption: A grand master doubles the jump and the high jump, but not the pole vault.
    value: 2 if is_grand_master else 1

tables:
  jump_base:
    title: Base distance in feet
    about: A leap goes upward, and is measured to where your hand reaches.
    rule: |
      A leap goes upward, and is measured to where your hand reaches. Where the table divides by 2, halve your rank
      first, and then add.
    rows:
      leap: 8 + rank / 2
      standing_broad: 6 + rank / 2
      running_broad: 6 + rank

actions:
  pole_vault:
    title: Pole vault
    about: One roll to go up and, unless there is matting, another to come down.
    rule: |
      Make a skill roll to see how high you rise. You clear the barrier if you rise at least as high as it stands. If
      you rise at all, over the barrier or not, you then {drop_down} from the height you reached, and must roll to
      land. If there is matting, skip the landing.

      Unless the GM says otherwise, your pole is long enough for your best vault, and the barrier stands at your base
      height.
    inputs:
      pole:
        title: Pole
        type: number
        unit: [foot, feet]
        min: 0
        default: full_height * pole_share
      barrier:
        title: Barrier
        type: number
        unit: [foot, feet]
        min: 0
        default: base
      matting:
        title: Matting
        about: There is something soft to land on.
        type: flag
    values:
      full_height:
        title: Best vault
        rule: With a long enough pole, you can vault 10 feet, plus 1 for each rank.
        value: 10 + rank
      pole_share:
        title: Pole needed for each foot
        value: 0.6
      base:
        title: Base height
        rule: |
          This is your best vault, if you have {pole_share} feet of pole for each foot of it. With a shorter pole, it
          is the pole's length divided by {pole_share}.
        assumption: A short pole lowers the base in proportion, and a long one adds nothing.
        value: min(full_height, pole / pole_share)
      attempt: skill_roll()
      share:
        title: Share of the base
        by: roll
        rows:
          absolute_failure or worse: n/a
          failure: 0.75
          partial_success: 0.9
          near_success: 0.95
          success or better: 1 + extra_reach(attempt.total)
    roll: attempt.roll
    outcomes:
      untrained:
        if: unskilled
        rule: At rank 0, you cannot try.
        text: You do not know how to vault.
      blunder:
        rule: You never rise. The pole throws you, for {damage} damage.
        text: The pole throws you, for {damage} damage.
        effects:
          damage: 2d4
      absolute_failure:
        rule: You never rise. You sprawl, for 1d4 damage plus any surface damage.
        text: The pole skids away, and you sprawl for {damage} damage.
        effects:
          damage: 1d4 + surface_damage
      failure:
        rule: You rise to 75% of your base height.
        text: A poor plant lifts you only {feet} feet. You {'clear' if cleared else 'miss'} the barrier.
        # `&vaulted` and `&landing` name these two, so that the outcomes below can copy them.
        effects: &vaulted
          feet: base * share
          cleared: feet >= barrier
        then: &landing
          assumption: A vault is said to take two rolls, so the landing is rolled even within the safe height.
          if: not matting
          value: drop_down(height=feet, must_roll=yes)
      partial_success:
        rule: You rise to 90% of your base height.
        text: You swing up to {feet} feet, well short of your best. You {'clear' if cleared else 'miss'} the barrier.
        effects: *vaulted
        then: *landing
      near_success:
        rule: You rise to 95% of your base height.
        text: You rise to {feet} feet, just short of your best. You {'clear' if cleared else 'miss'} the barrier.
        effects: *vaulted
        then: *landing
      success:
        at: success or better
        rule: You rise to your base height, plus your extra reach.
        text: You soar to {feet} feet. You {'clear' if cleared else 'miss'} the barrier.
        effects: *vaulted
        then: *landing

  high_jump:
    title: High jump
    about: Dive over a barrier.
    rule: |
      To dive over a barrier, make a skill roll. Unless the GM says otherwise, the barrier stands at your base height.

      A partial success or better counts as a failure if it would leave you lower than the barrier. On a failure, roll
      a d2. A blunder or an absolute failure stays what it is, and needs no d2.
    inputs:
      barrier:
        title: Barrier
        type: number
        unit: [foot, feet]
        min: 0
        default: base
    values:
      base:
        title: Base height
        rule: You can dive over 5 feet, plus half a foot for each rank. A grand master doubles this.
        value: (5 + rank / 2) * grand_master_factor
      attempt: skill_roll()
      stretched:
        title: Base with extra reach
        value: base * (1 + extra_reach(attempt.total))
      reach:
        title: Reach
        assumption: The foot to spare on an absolute success is counted from the base.
        by: attempt.roll
        rows:
          failure or worse: n/a
          partial_success, near_success: base
          success: stretched
          absolute_success: max(stretched, base + 1)
    roll:
      first:
        Short of the barrier:
          assumption: A good roll that still does not reach the barrier counts as a failure.
          if: attempt.roll >= 'partial_success' and reach < barrier
          value:
            text: failure
        As rolled: attempt.roll
    outcomes:
      untrained:
        if: unskilled
        rule: At rank 0, you cannot try.
        text: You do not know how to dive over things.
      blunder:
        rule: |
          You hit the barrier, take {damage} damage and {grievous_injuries} grievous injury, and are stunned for
          {stunned_rounds} rounds.
        text: You dive into the barrier, and take {damage} damage.
        effects:
          damage: 2d6
          grievous_injuries: 1
          stunned_rounds: 2
      absolute_failure:
        rule: You clip the barrier, take {damage} damage, and are stunned for {stunned_rounds} rounds.
        text: You clip the barrier and crash, for {damage} damage.
        effects:
          damage: 2d4
          stunned_rounds: 2
      tumbled_over:
        at: failure
        if: d2 == 1
        rule: |
          If the d2 shows 1, you topple over the top, take {damage} damage, and are stunned for {stunned_rounds}
          round.
        text: You topple over the top, and take {damage} damage.
        effects:
          damage: 1d6
          stunned_rounds: 1
      aborted:
        at: failure
        rule: If it shows 2, you pull up short and lose {rounds_lost} round.
        text: You pull up at the last step.
        effects:
          rounds_lost: 1
      partial_success:
        rule: You clear your base height, and are at {initiative} initiative next round.
        text: You scrape over at {feet} feet, and land off balance.
        effects:
          cleared: yes
          feet: reach
          initiative: -2
      near_success:
        rule: You clear your base height, and are at {initiative} initiative next round.
        text: You get over at {feet} feet, with a stumble.
        effects:
          cleared: yes
          feet: reach
          initiative: -1
      success:
        rule: You clear your base height, plus your extra reach.
        text: You sail over at {feet} feet.
        effects:
          cleared: yes
          feet: reach
      absolute_success:
        rule: |
          You clear your base height, plus your extra reach or 1 foot, whichever is more. You have half a round
          left.
        text: You fly over at {feet} feet, and roll straight to your feet.
        effects:
          cleared: yes
          feet: reach
          half_round_left: yes

  jump:
    title: Jump
    about: A leap upward, or a broad jump.
    rule: Find the base distance for your kind of jump. A grand master doubles it. Then make a skill roll.
    inputs:
      kind:
        title: Kind of jump
        choices: jump_base
    values:
      base:
        title: Base distance
        value: jump_base[kind] * grand_master_factor
    roll: skill_roll().roll
    outcomes:
      untrained:
        if: unskilled
        rule: |
          At rank 0, do not roll. These rules give you no distance: the GM says how far anyone could jump.
        text: You jump no better than anyone else.
      blunder:
        rule: You trip, take {damage} damage and fall prone.
        text: You trip as you take off, and take {damage} damage.
        effects:
          damage: 1d4
          prone: yes
      absolute_failure:
        rule: You make half your base distance.
        text: You barely leave the ground, and make {feet} feet.
        effects:
          feet: base * 0.5
      failure:
        rule: You make 75% of your base distance.
        text: You mistime it, and make {feet} feet.
        effects:
          feet: base * 0.75
      partial_success:
        rule: You make 90% of your base distance.
        text: A fair jump of {feet} feet.
        effects:
          feet: base * 0.9
      near_success:
        rule: You make 95% of your base distance.
        text: A good jump of {feet} feet.
        effects:
          feet: base * 0.95
      success:
        rule: You make your full base distance.
        text: A clean jump of {feet} feet.
        effects:
          feet: base
      absolute_success:
        rule: You make 110% of your base distance.
        text: You outdo yourself, with {feet} feet.
        effects:
          feet: base * 1.1
