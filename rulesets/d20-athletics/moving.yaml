tables:
  jump_divisor:
    title: Divisor for the jump
    rows:
      running_long: 1
      standing_long: 2
      running_vertical: 5
      standing_vertical: 10
  water_dc:
    title: Water
    rows:
      calm: 0
      rough: +5
      stormy: +10

actions:
  jump:
    title: Jump
    about: A jump by muscle alone.
    rule: |
      Make an Athletics check, which may be routine. There is no DC. Divide your total by the number for your kind
      of jump, keeping any fraction: you jump that many feet. A total below 0 counts as 0. A super-powered leap
      follows the rules of its power instead.
    inputs:
      kind:
        title: Kind of jump
        rule: A long jump goes across, and a vertical one up.
        choices: jump_divisor
        default: running_long
      # `&routine` names this input, so that the actions below can copy it.
      routine: &routine
        title: Routine
        about: Count the die as 10.
        type: flag
    values:
      effort:
        title: Athletics total
        value: max(0, check(bonus=athletics_bonus, dc=0, routine=routine).total)
    effects:
      feet: effort / jump_divisor[kind]
    text: You jump {feet} feet.

  run:
    title: Run
    about: A free action, to go faster for one round.
    rule: |
      To put on a burst of speed, make an Athletics check against DC 15 as a free action. It may be routine. Each
      move then covers the distance for your speed rank in {distance}.
    inputs:
      routine: *routine
    roll: check(bonus=athletics_bonus, dc=15, routine=routine).outcome
    effects:
      feet: distance[speed_rank]
    outcomes:
      faster:
        at: success
        rule: Your speed is 1 rank higher for this round.
        text: You put on a burst, and cover {feet} feet with each move this round.
        effects:
          speed_rank: speed + 1
      normal:
        title: usual pace
        at: failure
        rule: You keep your usual speed rank.
        text: You keep to your usual {feet} feet a move.
        effects:
          speed_rank: speed

  swim:
    title: Swim
    about: One move action through water.
    rule: |
      Swimming takes a move action. Make an Athletics check, which may be routine. The DC is 10, adjusted for the
      water, +5 if you are towing someone who cannot swim, and +5 for each extra rank of speed.
    inputs:
      water:
        title: Water
        rule: The GM says how rough it is.
        choices: water_dc
        default: calm
      rescuing:
        title: Rescuing
        about: You are towing someone who cannot swim.
        type: flag
      routine: *routine
    values:
      swim_dc:
        title: Swimming DC
        sum:
          Base: 10
          Water: water_dc[water]
          Rescuing:
            if: rescuing
            value: +5
          Haste: haste_dc
    roll:
      title: Degrees
      value: check(bonus=athletics_bonus, dc=swim_dc, routine=routine).degrees
    effects:
      dc: swim_dc
    outcomes:
      swam:
        at: 0+
        rule: On a success, you swim as far as one move of climbing would take you.
        text: You swim {feet} feet.
        effects:
          feet: slow_pace
      stuck:
        at: -1
        rule: With one degree of failure, you tread water and get nowhere.
        text: You tread water and get nowhere.
      under:
        title: went under
        at: -2 or less
        rule: With two or more degrees of failure, you sink and must hold your breath.
        text: The water closes over your head.
        effects:
          holding_breath: yes

  ride:
    title: Ride
    about: Keep your seat, or get a mount to do something hard.
    rule: |
      To keep your seat, or to get a mount to do something hard, make an Athletics check against a DC that the GM
      sets. It may be routine.
    inputs:
      dc:
        title: DC
        about: The GM sets it.
        type: integer
      routine: *routine
    values:
      attempt: check(bonus=athletics_bonus, dc=dc, routine=routine)
    roll: attempt.outcome
    effects:
      total: attempt.total
      degrees: attempt.degrees
    outcomes:
      success:
        rule: You stay in the saddle, and your mount does as you ask.
        text: You and your mount move as one.
      failure:
        rule: Your mount has other ideas. The GM says what it does, and whether you fall off.
        text: Your mount has other ideas.
