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
