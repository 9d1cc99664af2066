tables:
  rope_gain:
    title: Extra feet for each rank
    about: Look up the lesser of your Acrobatics and Rope Mastery ranks.
    rows:
      under 6: 1
      6+: 2
      10+: 3
      15+: 4
  wall_running:
    title: Wall running
    about: Look up the lesser of your Acrobatics and Climbing ranks.
    columns: [share of TMR, rounds]
    rows:
      under 10: n/a
      10+: [1/4, 1]
      12+: [1/2, 2]
      15+: [1, 3]

actions:
  rope_travel:
    title: Rope travel
    about: Swing from anchor to anchor, with Rope Mastery. There is no roll.
    rule: With Rope Mastery, you can swing from anchor to anchor without a roll.
    inputs:
      anchors:
        title: Anchors
        about: There are things to fix a rope to.
        rule: You need things to fix the rope to, such as beams or branches.
        type: flag
        default: yes
    values:
      lesser:
        title: Lesser rank
        value: min(rank, rope_mastery)
    outcomes:
      able:
        if: anchors and lesser >= 1
        rule: |
          Multiply the lesser rank by the extra feet in the table, and add your TMR. You travel that far each round.
        text: You swing along at {feet_per_round} feet a round.
        effects:
          feet_per_round: TMR + rope_gain[lesser] * lesser
      unable:
        rule: You cannot do it if either rank is 0, or if there is nothing to fix the rope to.
        text: You need both skills, and something to fix the rope to.

  wall_run:
    title: Wall run
    about: Run along a wall, with Climbing. There is no roll.
    rule: With Climbing, you can run along a wall without a roll.
    inputs:
      holds:
        title: Holds
        about: The wall gives your feet some purchase.
        rule: The wall must give your feet some purchase.
        type: flag
        default: yes
      run_up:
        title: Run-up
        rule: You need room to get up speed first.
        type: flag
        default: yes
    values:
      lesser:
        title: Lesser rank
        value: min(rank, climbing)
    outcomes:
      master:
        title: with mastery
        assumption: A master does it from a standing start, and for as long as they like.
        if: is_master
        rule: A master runs at full TMR for any length of time, and needs neither holds nor a run-up.
        text: You stroll along the wall at {feet_per_round} feet a round.
        effects:
          feet_per_round: TMR
      able:
        if: holds and run_up and lesser >= 10
        rule: |
          With holds, a run-up and rank 10 or more in both skills, the table gives your pace and how long you keep it
          up.
        text: You run along the wall at {feet_per_round} feet a round.
        effects:
          feet_per_round: TMR * wall_running[lesser]['share of TMR']
          rounds: wall_running[lesser]['rounds']
      unable:
        rule: If you lack any of the three, you cannot do it.
        text: You need holds, a run-up, and high ranks in both skills.

  water_leap:
    title: Water leap
    about: Burst out of the water, with Diving. There is no roll.
    rule: With Diving, you can burst out of the water without a roll.
    outcomes:
      able:
        if: diving >= 6 and rank >= 1
        rule: With Diving 6 or more and any Acrobatics, you leap 1 foot for each rank of the lower skill.
        text: You leap {feet} feet clear of the water.
        effects:
          feet: min(diving, rank)
      unable:
        rule: Otherwise you cannot get clear of the water.
        text: You cannot get clear of the water.
