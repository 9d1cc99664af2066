title: Gritty falls
about: A long drop is harder to land, and hurts more for every 5 feet beyond the safe height.
extends: d100-acrobatics

change:
  values.penalty_per_foot: -5
  actions.drop_down.values.impact: old + floor(excess / 5)
  actions.drop_down.outcomes.blunder.rule: |
    You come down head first. You take 3d6 damage, and 1 more for every full 5 feet too far. You suffer
    {grievous_injuries} grievous injuries, and lie prone and unconscious for {unconscious_minutes} minutes.
  actions.drop_down.outcomes.absolute_failure.rule: |
    You slam into the ground. You take 3d4 damage, and 1 more for every full 5 feet too far. You suffer
    {grievous_injuries} grievous injury, and lie prone and stunned for {stunned_rounds} rounds.
  actions.drop_down.outcomes.failure.rule: |
    Your legs give way. You take 2d4 damage, and 1 more for every full 5 feet too far. You fall prone, lose
    {rounds_lost} round, and need {actions_lost} action to get up.
  actions.drop_down.outcomes.partial_success.rule: |
    You land heavily. You take 1d4 damage, and 1 more for every full 5 feet too far. You are at {initiative}
    initiative next round.
  actions.drop_down.outcomes.near_success.rule: |
    The landing jars you. You take 1 damage, and 1 more for every full 5 feet too far. You are at {initiative}
    initiative next round.

examples:
  10 feet too far is 2 more damage:
    action: drop_down
    inputs: {DEX: 18, rank: 6, height: 25}
    dice: [40, 2, 3]
    expect: {outcome: failure, damage: 7}
