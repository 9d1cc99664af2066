tables:
  pace_share:
    title: Share of TMR
    rows:
      narrow: 1/2
      tightrope: 1/4

actions:
  free_move:
    title: Free move
    about: Shift in combat, at no cost in attacks or initiative.
    rule: |
      In combat, anyone may step {free_step} feet at no cost in attacks or initiative. To go further for free, make
      a skill roll.
    values:
      free_step:
        title: Anyone's free step
        value: 5
      full_stride:
        title: Full stride
        value: free_step + 1.5 * rank
    roll: skill_roll().roll
    outcomes:
      untrained:
        if: unskilled
        rule: At rank 0, do not roll. You move {free_step} feet.
        text: You take the {feet} feet that anyone may.
        effects:
          feet: free_step
      blunder:
        rule: You fall prone, lose your attacks, and take 1d6 damage plus any surface damage.
        text: You go down hard, take {damage} damage and lose your attacks.
        effects:
          damage: 1d6 + surface_damage
          prone: yes
          attacks_lost: yes
      absolute_failure:
        rule: You stumble on the spot and lose your attacks.
        text: You tangle your feet and lose your attacks.
        effects:
          attacks_lost: yes
      failure:
        rule: You move {free_step} feet. Anything more is a normal move.
        assumption: A failure keeps the free step that anyone has.
        text: You manage {feet} feet. Anything more is a normal move.
        effects:
          feet: free_step
      partial_success:
        rule: You move {free_step} feet, plus 1 for every 2 full ranks.
        assumption: Half of an odd rank is rounded down.
        text: You scramble {feet} feet.
        effects:
          feet: free_step + floor(rank / 2)
      near_success:
        rule: You move {free_step} feet, plus 1 for each rank.
        text: You tumble {feet} feet.
        effects:
          feet: free_step + rank
      success:
        rule: You move {free_step} feet, plus 1½ for each rank.
        text: You spring {feet} feet.
        effects:
          feet: full_stride
      absolute_success:
        rule: You move as on a success, and strike at +{strike_bonus}.
        text: You whirl {feet} feet, and strike at +{strike_bonus} from where nobody expects you.
        effects:
          feet: full_stride
          strike_bonus: 10

  balance:
    title: Balance
    about: Walk a ledge, a beam or a tightrope.
    rule: |
      On a narrow ledge, a beam or a tightrope, your pace each round is a share of your TMR. Make a skill roll.
      If you get moving, you roll again after as many rounds as your rank.

      On a tightrope, the roll is at -25. A balancing pole gives back 1½ points for each of its first 10 feet. Drop
      any fraction from the penalty that is left. This penalty does not carry over to a landing.
    inputs:
      footing:
        title: Footing
        rule: A ledge or a beam is narrow.
        choices: pace_share
        default: narrow
      pole:
        title: Balancing pole
        type: number
        unit: [foot, feet]
        min: 0
        default: 0
      height:
        title: Height
        type: number
        unit: [foot, feet]
        min: 0
      speed_share:
        title: Share of speed
        about: What the GM leaves you of your pace, in wind or on a slack rope.
        rule: In wind or on a slack rope, the GM may multiply your pace by a fraction. At 1 you keep all of it.
        type: number
        min: 0
        max: 1
        default: 1
      choice:
        title: Reward
        about: What you take on an absolute success.
        ask: "Acrobat's choice: skip your next roll, or go at double speed?"
        choices: [skip_roll, double_speed]
        default: skip_roll
    values:
      pace:
        title: Pace
        value: TMR * pace_share[footing] * speed_share
      rope_penalty:
        title: Tightrope penalty
        assumption: >-
          The penalties are points, not percent. Each foot of pole counts the same, and the result is
          rounded toward zero.
        if: footing == 'tightrope'
        value: trunc(-25 + 1.5 * min(pole, 10))
    roll: skill_roll(penalty=rope_penalty).roll
    outcomes:
      untrained:
        if: unskilled
        rule: At rank 0, you cannot try.
        text: You do not dare to step out.
      blunder:
        rule: |
          You strike the edge for {grievous_injuries} grievous injury, and fall. {drop_down} from the height of your
          footing, rolling only if that is more than your safe height.
        text: You strike the edge as you go over.
        effects:
          fell: yes
          grievous_injuries: 1
        then: drop_down(height=height)
      absolute_failure:
        rule: |
          You overbalance. {drop_down} from the height of your footing, rolling only if that is more than your safe
          height.
        text: You overbalance.
        effects:
          fell: yes
        then: drop_down(height=height)
      failure:
        rule: You sway on the spot, and roll again next round.
        text: You sway on the spot, and must roll again next round.
        effects:
          feet_per_round: 0
          next_roll_in: 1
      partial_success:
        rule: You move at half your pace.
        text: You inch along at {feet_per_round} feet a round.
        effects:
          feet_per_round: pace * 0.5
          next_roll_in: rank
      near_success:
        rule: You move at three quarters of your pace.
        text: You pick your way at {feet_per_round} feet a round.
        effects:
          feet_per_round: pace * 0.75
          next_roll_in: rank
      success:
        rule: You move at your full pace.
        text: You walk steadily at {feet_per_round} feet a round.
        effects:
          feet_per_round: pace
          next_roll_in: rank
      absolute_success:
        rule: |
          Choose one: move at your full pace and skip your next roll, so that you go twice as long without one, or
          move at double your pace.
        text: It might as well be a road. You go {feet_per_round} feet a round.
        effects:
          feet_per_round: pace * (2 if choice == 'double_speed' else 1)
          next_roll_in: rank * (2 if choice == 'skip_roll' else 1)
