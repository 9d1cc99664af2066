effects:
  healing: {title: Healing, combine: sum}

actions:
  tend:
    title: Tend a wound
    about: Use up a salve to give anyone d4 HP, even yourself or someone who is down.
    inputs:
      patient: {title: Patient, type: character, default: me}
    outcomes:
      no salve: {if: salves == 0}
      unhurt: {if: patient.HP == patient.max_HP}
      tended:
        effects: {healing: d4}
        set:
          salves: salves - 1
          patient.HP: patient.HP + healing
        text: "{patient} now has {patient.HP} HP."
  catch_breath:
    title: Catch your breath
    hidden: yes
    effects: {healing: 1}
    set: {HP: HP + healing}
  rest:
    title: Rest
    about: Everyone gets 1 HP back, and the candle burns.
    inputs:
      party: {title: Party, type: group}
    outcomes:
      too dark: {if: candle == 0, text: Nobody can rest here without a light.}
      rested:
        then: [party.catch_breath(), burn()]
