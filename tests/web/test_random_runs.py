"""Seeded runs of what people do at a table. After each step, every open tab must agree with a model."""

import re
from pathlib import Path
from random import Random

import pytest
import yaml
from playwright.sync_api import expect

from support import seeds
from web.quarrel import NAMES, SCENE, Model, files

UNDONE = re.compile("Not applied|Undone")


class Run:
    """Each step is done both on the page and in the model."""

    def __init__(self, random, at, new_visit, author):
        self.random, self.at, self.new_visit, self.author = random, at, new_visit, author
        self.model, self.other = Model(), None
        # The die of a roll that waits at its question, and the edge of the rules that it began under.
        self.die = self.edge = None

    def roll(self):
        at, model = self.at, self.model
        if self.die:
            return
        model.actor = self.random.choice([model.actor, *NAMES])
        for label, name in (("Who acts", model.actor), ("Foe", model.foe)):
            at.field(label).select_option(label=name)
        real, face = self.random.random() < 0.5, self.random.randint(1, 4)
        at.field("Real dice").set_checked(real)
        at.press("Roll")
        if real:
            expect(at.page.locator("#die")).to_be_focused()
            at.keys.type(f"{face}\n")
        expect(at.page.locator(".asks")).to_have_text(re.compile(rf"You rolled {face if real else '[1-4]'}\."))
        self.die = int(re.search(r"\d", at.page.locator(".asks").text_content()).group())
        self.edge = model.edge

    def answer(self):
        self.roll()
        push = self.random.random() < 0.5
        self.at.press(re.compile(r"^Yes\b" if push else r"^No\b"), self.at.page.locator(".question"))
        self.model.shove(self.die, self.edge, push)
        self.die = None

    def cancel(self):
        self.roll()
        self.at.press("Cancel")
        self.die = None

    def undo(self):
        self.finish()
        if not any(map(self.model.can_undo, self.model.log)):
            self.answer()
            self.check()
        place, roll = self.random.choice([one for one in enumerate(self.model.log) if self.model.can_undo(one[1])])
        self.at.press("Undo", self.at.rolls.nth(place))
        self.model.undo(roll)

    def edit(self):
        self.finish()
        owner, score = place = self.random.choice(list(self.model.scores))
        value = self.model.scores[place] + self.random.randint(1, 30)
        self.open_card(owner)
        self.at.type(score, str(value), self.at.card(owner))
        self.at.keys.press("Tab")
        self.model.set(place, value)
        if owner != SCENE and self.random.random() < 0.5:
            self.at.unfold(owner, self.at.card(owner))

    def reload(self):
        self.at.page.reload()

    def change_tab(self):
        self.at, self.other = self.other or self.new_visit(self.at.page.url, self.at.page.context), self.at
        self.at.page.bring_to_front()

    def new_version(self):
        """By a new link on the site, or a saved file under `serve`. It may be the same as an earlier one."""
        self.model.edge = self.random.choice([edge for edge in range(3) if edge != self.model.edge])
        self.author.publish(self.model.edge, self.at)

    def finish(self):
        if self.die:
            self.answer()
            self.check()

    def open_card(self, owner):
        if not self.at.card(owner).locator("input:visible").count():
            self.at.unfold(owner, self.at.card(owner))

    def check(self):
        expect(self.at.form).to_contain_text(f"The edge is {self.model.edge}.")
        for at in filter(None, (self.at, self.other)):
            expect(at.page.locator(".asks")).to_have_text([f"You rolled {self.die}. Push?"] if self.die else [])
            self.check_cards(at)
            self.check_log(at)
            self.check_dock(at)

    def check_cards(self, at):
        expect(at.page.locator(".cards [id^=card-]")).to_have_count(len(NAMES))
        for (owner, score), value in self.model.scores.items():
            card = at.card(owner)
            expect(card).to_contain_text(score)
            control = at.field(score, card)
            if not control.count():
                expect(card).to_contain_text(re.compile(rf"{score} {value}(?!\d)"))
            elif (owner, value) == (SCENE, 1):
                # An empty field stands for the default.
                expect(control).to_have_value(re.compile("^1?$"))
            else:
                expect(control).to_have_value(str(value))

    def check_log(self, at):
        expect(at.rolls).to_have_count(len(self.model.log))
        for place, roll in enumerate(self.model.log):
            entry = at.rolls.nth(place)
            for change in roll.changes.items():
                expect(entry).to_contain_text(told(*change))
            (expect(entry).not_to_contain_text if roll.stands else expect(entry).to_contain_text)(UNDONE)
            if (can_undo := self.model.can_undo(roll)) is not None:
                expect(entry.get_by_role("button", name="Undo")).to_have_count(int(can_undo))

    def check_dock(self, at):
        """It may say nothing, but what it says is true."""
        latest = self.model.log[0].changes if self.model.log and self.model.log[0].stands else {}
        true = "|".join(rf"{before} → {after}" for before, after in latest.values()) or "never"
        claims = at.dock.locator(".latest").filter(has_not_text=UNDONE)
        expect(claims.filter(has_text=re.compile(rf"(?<![\d-])(?!{true})-?\d+ →"))).to_have_count(0)

    def check_saved_sheets(self):
        for name in NAMES:
            self.open_card(name)
            sheet = yaml.safe_load(Path(self.at.download("Save sheet", self.at.card(name)).path()).read_text())
            assert [sheet["grit"], sheet["luck"]] == [self.model.scores[name, score] for score in ("Grit", "Luck")]


def told(place, change):
    return re.compile(rf"{place[1]} {change[0]} → {change[1]}(?!\d)")


class Saver:
    def __init__(self, at):
        self.save = at.save

    def publish(self, edge, _):
        for name, text in files(edge).items():
            self.save(name, text)


class Sender(Saver):
    """An author in a browser of her own."""

    def __init__(self, at):
        super().__init__(at)
        self.at = at

    def link(self, edge):
        expect(self.at.form).to_contain_text(f"The edge is {edge}.")
        self.at.open("Share")
        expect(self.at.field("Link")).to_have_value(re.compile("link="))
        link = self.at.field("Link").input_value()
        self.at.open("Play")
        return link

    def publish(self, edge, player):
        super().publish(edge, player)
        player.page.goto(self.link(edge))


# A run shuffles these, so that each is sure to be in it.
STEPS = [Run.roll, Run.answer, Run.undo, Run.edit, Run.reload, Run.change_tab, Run.new_version] * 2 + [Run.cancel]


@pytest.mark.parametrize("seed", seeds(1))
@pytest.mark.parametrize("back_end", ["serve", "site"])
def test_the_sheets_and_what_is_said_of_them_follow_the_model(back_end, seed, visit_on, new_visit):
    random = Random(f"{back_end} {seed}")
    at = visit_on(back_end, files(0))
    author = Saver(at) if back_end == "serve" else Sender(at)
    if back_end == "site":
        at = new_visit(author.link(0))
    at.seat(*NAMES)
    run = Run(random, at, new_visit, author)
    for step in random.sample(STEPS, len(STEPS)):
        print(step.__name__, run.model)
        step(run)
        run.check()
    run.finish()
    run.check_saved_sheets()
