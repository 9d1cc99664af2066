actions:
  misfortune:
    title: Meet misfortune
    about: When a move goes badly, pay for it yourself or let the story turn against you.
    inputs:
      amount: {title: Amount, type: integer, min: 1, default: 1}
    do:
      fate: {ask: "Leave the price to fate?", default: yes}
    outcomes:
      fated: {if: fate, text: "{troubles}"}
      chosen: {then: pay(amount=amount)}
  pay:
    title: Pay a cost
    hidden: yes
    inputs:
      amount: {title: Amount, type: integer, min: 1, default: 1}
    do:
      cost: {ask: "It costs you {amount} of what?", choices: [momentum, health, spirit, supply], default: momentum}
    outcomes:
      delayed: {if: cost == 'momentum', then: lose_momentum(amount=amount)}
      hurt: {if: cost == 'health', then: take_harm(amount=amount)}
      dismayed: {if: cost == 'spirit', then: take_stress(amount=amount)}
      poorer: {then: lose_supply(amount=amount)}
  drain:
    title: Lose Health or Spirit
    about: What you cannot pay comes off Momentum.
    hidden: yes
    inputs:
      meter: {title: Meter, choices: [health, spirit]}
      amount: {title: Amount, type: integer, min: 1}
    do:
      unpaid: {title: Unpaid, value: "max(0, amount - me[meter])"}
    set:
      me[meter]: me[meter] - amount
    then: {if: unpaid > 0, value: lose_momentum(amount=unpaid)}
  lose_momentum:
    title: Lose Momentum
    about: Each point past -6 is a setback.
    inputs:
      amount: {title: Amount, type: integer, min: 1, default: 1}
    do:
      unpaid: {title: Unpaid, value: "max(0, amount - momentum - 6)"}
    set: {momentum: momentum - amount}
    then: {value: setback(), times: unpaid}
  lose_supply:
    title: Lose Supply
    about: At 0 you are unprepared, and each point past that is a setback.
    inputs:
      amount: {title: Amount, type: integer, min: 1, default: 1}
    do:
      unpaid: {title: Unpaid, value: "max(0, amount - supply)"}
    set:
      supply: supply - amount
      debilities: {if: amount >= supply and 'unprepared' not in debilities, value: debilities + 'unprepared'}
    then: {value: setback(), times: unpaid}
  setback:
    title: Suffer a setback
    about: Lose 1 of whatever you still have.
    assumption: A setback never costs progress, as in Ironsworn it may.
    hidden: yes
    do:
      meter:
        ask: You must lose 1 of something else. Which?
        if: momentum > -6 or supply + spirit + health > 0
        choices: {momentum: momentum > -6, supply: supply > 0, spirit: spirit > 0, health: health > 0}
        default: "'momentum' if momentum > -6 else 'supply' if supply > 0 else 'spirit' if spirit > 0 else 'health'"
    set:
      me[meter]: me[meter] - 1
      debilities:
        if: meter == 'supply' and supply == 1 and 'unprepared' not in debilities
        value: debilities + 'unprepared'
