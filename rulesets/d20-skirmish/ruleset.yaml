title: Skirmish on a d20
about: >-
  Four heroes, a dozen monsters and the fights between them, after the fifth edition SRD. Roll a d20 and add a
  bonus; meet the Armor Class to hit, or the DC to save. Play a fight turn by turn, or ask for its odds.
source: >-
  This work includes material taken from the System Reference Document 5.1 ("SRD 5.1") by Wizards of the Coast LLC and
  available at https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is licensed under the Creative
  Commons Attribution 4.0 International License available at https://creativecommons.org/licenses/by/4.0/legalcode.
  We have shortened its rules and put them in our own words.
license: CC-BY-4.0

chapters:
  How to play:
    - rule: |
        Each player takes one of the four heroes at the back of this book, and a game master runs the monsters. You need
        a pencil, paper, and dice with 4, 6, 8, 10, 12 and 20 sides. "2d6 + 3" means: roll two six-sided dice, add them
        up, and add 3. For a d2 or a d3, roll a d4 or a d6, halve it, and round up.

        Nearly everything comes down to one roll: a d20 plus a bonus, which must meet or beat a number. For an attack,
        that number is the target's {AC}. For anything else it is a difficulty class, or DC.

        Wounds come off your HP. You are **standing** while you have any left. At 0 HP a monster is dead, and a hero is
        **down**. To start playing, roll an {encounter}. Where a rule leaves you a choice,
        its *usual play* is a sound one.
    - modifier
    - d20_with
    - check
    - save
  Fights: [encounter, encounters, fight, take_turn, hero_turn, act, second_wind]
  Attacks: [attack, attack_roll]
  Wounds and rest: [take_damage, death_save, heal, short_rest, long_rest]
  Conditions: [condition_list, gain, resist, count_down, shake_off]
  Magic: [cast, magic, spell_list, raise_shield]
  Gear: [equipment, worn_AC, buy, drink]
  Reading a sheet: [hero, inputs, trait_list, damage_types, XP_by_challenge]
  Heroes and monsters: [characters]

include:
  - creatures.yaml
  - checks.yaml
  - equipment.yaml
  - attacks.yaml
  - wounds.yaml
  - conditions.yaml
  - spells.yaml
  - casting.yaml
  - turns.yaml
  - fights.yaml
  - resting.yaml
  - heroes.yaml
  - monsters.yaml
  - examples.yaml
