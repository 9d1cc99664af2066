"""A tiny game, and a model of a table that plays it. The model shares nothing with the engine or the page."""

from dataclasses import dataclass, field

NAMES = ("Ida", "Tam")
SCENE = "The scene"


def files(edge):
    """Each `edge` is another version of the same game."""
    return {
        "quarrel.yaml": f"""
            title: Quarrel
            inputs:
              grit: {{title: Grit, type: integer, default: 50}}
              luck: {{title: Luck, type: integer, default: 20}}
              noise: {{title: Noise, type: integer, default: 1, shared: yes}}
            characters:
              ida: {{name: Ida, grit: 60, luck: 30}}
              tam: {{name: Tam, grit: 70, luck: 40}}
            actions:
              shove:
                title: Shove
                about: The edge is {edge}.
                inputs:
                  foe: {{title: Foe, type: character}}
                do:
                  die: d4
                  push: {{ask: "You rolled {{die}}. Push?", default: no}}
                set:
                  foe.grit: foe.grit - die - {edge} - 10 * push
                  luck: {{if: push, value: luck - 1}}
                  noise: {{if: die == 4, value: noise + 1}}
            """
    }


@dataclass
class Roll:
    # (owner, score): (before, after)
    changes: dict
    stands: bool = True
    # Whether anything else has since changed one of those scores.
    is_overtaken: bool = False


@dataclass
class Model:
    edge: int = 0
    actor: str = "Ida"
    scores: dict = field(
        default_factory=lambda: {
            ("Ida", "Grit"): 60,
            ("Ida", "Luck"): 30,
            ("Tam", "Grit"): 70,
            ("Tam", "Luck"): 40,
            (SCENE, "Noise"): 1,
        }
    )
    # Newest first.
    log: list = field(default_factory=list)

    @property
    def foe(self):
        return next(name for name in NAMES if name != self.actor)

    def set(self, place, value):
        self.scores[place] = value
        for roll in self.log:
            roll.is_overtaken |= place in roll.changes

    def shove(self, die, edge, push):
        shifts = {
            (self.foe, "Grit"): -die - edge - 10 * push,
            (self.actor, "Luck"): -push,
            (SCENE, "Noise"): die == 4,
        }
        changes = {place: (self.scores[place], self.scores[place] + by) for place, by in shifts.items() if by}
        for place, (_, after) in changes.items():
            self.set(place, after)
        self.log.insert(0, Roll(changes))

    def undo(self, roll):
        for place, (before, _) in roll.changes.items():
            self.set(place, before)
        roll.stands = False

    def can_undo(self, roll):
        """None where either is right: its scores were changed, and are again as it left them."""
        if not roll.stands or any(self.scores[place] != after for place, (_, after) in roll.changes.items()):
            return False
        return None if roll.is_overtaken else True
