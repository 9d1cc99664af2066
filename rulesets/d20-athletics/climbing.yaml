inputs:
  surface:
    title: Surface
    rule: What you are climbing sets the DC.
    choices: surface_dc
  brace:
    title: Brace
    about: What you can push against. A chimney has two walls that face each other.
    choices: brace_dc
    default: none
  slippery:
    title: Slippery
    rule: The worse the grip, the higher the DC.
    choices: slippery_dc
    default: dry
  length:
    title: Length of the climb
    rule: The whole climb, from end to end. Going up from the ground, it is the height of the top.
    type: number
    unit: [foot, feet]
    min: 0
    default: 30
  faster:
    title: Extra speed ranks
    about: Climb or swim faster, against a higher DC.
    type: integer
    min: 0
    max: 2
    default: 0
  guarded:
    title: Guarded
    about: Climb without being vulnerable, against a higher DC.
    rule: You may keep your guard up as you climb, so as not to be vulnerable, at a higher DC.
    type: flag
  extra_dc:
    title: Extra DC
    about: The GM's adjustment, for a surface that is not listed.
    type: integer
    default: 0
  missing_tools:
    title: Missing tools
    rule: The GM says whether the climb needs tools that you lack.
    type: flag
  harness:
    title: Safety harness
    rule: If you wear one, it holds you when you slip.
    type: flag
  wall_crawling:
    title: Wall-crawling
    about: You have a power that holds you to sheer walls.
    type: flag
  helper:
    title: Helper
    about: Someone is within arm's reach.
    rule: Someone within arm's reach can try to catch you.
    type: flag
  helper_athletics:
    title: Helper's Athletics
    rule: The bonus that they roll with to catch you.
    type: integer
    default: 0

tables:
  surface_dc:
    title: Surface
    about: Uneven is a rock face, and rough a brick wall. A smooth surface cannot be climbed by skill.
    rows:
      ladder: 0
      knotted_rope: 5
      rope: 10
      uneven: 15
      rough: 20
      smooth: n/a
  brace_dc:
    title: Brace
    rows:
      none: 0
      corner: -5
      chimney: -10
  slippery_dc:
    title: Slippery
    rows:
      dry: 0
      slightly: +2
      very: +5

values:
  climb_dc:
    title: Climbing DC
    rule: |
      Start with the DC of the surface, and adjust it for anything you can brace against and for how slippery it is.
      Then add:

      - -5 if the whole climb is less than 10 feet
      - +5 for each extra rank of speed
      - +5 if you keep your guard up
      - whatever the GM adds for an unusual surface

      The DC can go below 0.
    sum:
      Surface: surface_dc[surface]
      Brace: brace_dc[brace]
      Slippery: slippery_dc[slippery]
      Short climb:
        if: length < 10
        value: -5
      Haste: haste_dc
      Guarded:
        if: guarded
        value: +5
      Extra DC: extra_dc
  haste_dc:
    title: DC for haste
    hidden: yes
    value: faster * 5
  climb_bonus:
    title: Climber's bonus
    rule: Use your Athletics bonus, at -5 if you lack the tools that the climb needs.
    sum:
      Athletics bonus: athletics_bonus
      Missing tools:
        assumption: This counts on every roll of the climber's, catching included, and on none of the helper's.
        if: missing_tools
        value: -5
  slow_pace:
    title: Feet climbed or swum in a move
    rule: |
      You climb and swim 2 ranks slower than your speed rank. To hurry, take back one or both as extra ranks of
      speed, at a higher DC. Look up the rank in {distance} to see how far one move takes you.
    value: distance[speed - 2 + faster]
  sheer:
    title: Sheer surface
    hidden: yes
    value: surface == 'smooth'

actions:
  climb:
    title: Climb
    about: One move action up, down or across.
    rule: |
      Climbing up, down or across takes a move action, and the roll and the distance are the same whichever way you
      go. Make a check with your climber's bonus against the climbing DC. It may be routine. Whatever you roll, you
      are vulnerable unless you keep your guard up.
    inputs:
      routine:
        title: Routine
        about: Count the first die as 10.
        type: flag
    values:
      attempt: check(bonus=climb_bonus, dc=climb_dc, routine=routine)
    outcomes:
      # `&sheer_surface` names these two outcomes, so that the actions below can copy them.
      <<: &sheer_surface
        wall_crawl:
          if: sheer and wall_crawling
          rule: On a smooth surface, a wall-crawling power follows its own rules. Do not roll.
          text: Your power holds you to the wall, and its own rules apply.
        impossible:
          if: sheer
          rule: |
            Without such a power, a smooth surface gives you no hold. Do not roll. If you are already high up, the GM
            says what becomes of you.
          text: There is nothing to hold on to.
      climbed:
        if: attempt.outcome == 'success'
        rule: On a success, you climb as far as one move takes you.
        text: You climb {feet} feet.
        effects:
          dc: climb_dc
          vulnerable: not guarded
          feet: slow_pace
      stuck:
        assumption: Nobody slips from the ground.
        if: attempt.degrees == -1 or height == 0
        rule: With one degree of failure, or any failure while still on the ground, you stay where you are.
        text: You find no way on, and stay where you are.
        effects:
          dc: climb_dc
          vulnerable: not guarded
      slipped:
        rule: With two or more degrees of failure, you lose your grip. See {slip}.
        text: You lose your grip.
        effects:
          dc: climb_dc
          vulnerable: not guarded
        then: slip()

  hold_on:
    title: Hold on
    about: Keep your place after you fail a resistance check while climbing.
    rule: |
      If you fail a resistance check while climbing, roll a check with your climber's bonus against the climbing DC.
    assumption: A harness and catching work here just as they do in a climb.
    outcomes:
      <<: *sheer_surface
      held:
        if: check(bonus=climb_bonus, dc=climb_dc).outcome == 'success'
        rule: On a success, you keep your place.
        text: You cling on.
        effects:
          dc: climb_dc
      slipped:
        rule: On any failure, you are shaken loose. See {slip}.
        text: You are shaken loose.
        effects:
          dc: climb_dc
        then: slip()

  slip:
    title: Slip
    about: The moment between losing your grip and falling.
    rule: |
      When you lose your grip, go down this list until something stops you. The DC to catch you is the climbing DC +
      10, and neither check can be routine.
    assumption: The climber tries first, then the helper, and each tries once.
    values:
      catch_dc:
        title: DC to catch
        value: climb_dc + 10
      rescue: check(bonus=helper_athletics, dc=catch_dc)
    outcomes:
      secured:
        if: harness
        rule: If you wear a safety harness, it holds you. Nobody rolls.
        text: The harness takes your weight.
      caught:
        if: check(bonus=climb_bonus, dc=catch_dc).outcome == 'success'
        rule: Roll a check with your climber's bonus. On a success, you catch yourself.
        text: You snatch a new hold.
      rescued:
        if: helper and rescue.outcome == 'success'
        rule: |
          A helper within arm's reach rolls a check with their own Athletics and none of your modifiers. On a
          success, they catch you.
        text: Your helper grabs you in time.
      both_fell:
        if: helper and rescue.degrees <= -2
        rule: If the helper has two or more degrees of failure, you both fall. See {fall}.
        text: Your helper lunges for you, and you both go down.
        effects:
          fell: yes
          helper_fell: yes
        then: fall()
      fell:
        rule: With no helper, or one degree of failure from the helper, you fall alone. See {fall}.
        text: Nothing stops you.
        effects:
          fell: yes
        then: fall()

  ascend:
    title: Ascend
    about: A whole climb, move after move, until you top out, fall or run out of time.
    rule: |
      To play out a whole climb straight up, {climb} one move at a time, rolling each check. Start from the height you
      are at, and keep track of it. The length of the climb is the height of the top above the ground.
    inputs:
      max_moves:
        title: Most moves
        rule: Agree beforehand how many moves you have time for.
        type: integer
        min: 1
        max: 100
        default: 20
    values:
      move: climb()
    outcomes:
      <<: *sheer_surface
      top:
        title: reached the top
        if: height >= length
        rule: You are at the top as soon as your height reaches the length of the climb, even on your last move.
        text: You stand at the top after move {moves}.
        effects:
          moves: passes
      gave_up:
        if: passes >= max_moves
        rule: If your moves run out first, you stop where you are.
        text: You run out of moves, {height} feet up.
        effects:
          moves: passes
      fell:
        if: move.fell
        rule: A fall ends the climb. You fall from the height at which you began that move.
        text: You fall from {height} feet on move {moves}.
        effects:
          moves: passes + 1
          damage_rank:
            if: move.damage_rank > 0
            value: move.damage_rank
      climbing_on:
        rule: |
          Otherwise add the distance you climbed, and make your next move. Being stuck or caught costs the move, but
          no height.
        again:
          height: height + move.feet
