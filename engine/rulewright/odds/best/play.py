"""The odds of one cell under best play."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from typing import Any

from rulewright.model.characters import SCENE, Group, Who, figure_in, with_values
from rulewright.model.rules import ME, STANDING, PlainValue
from rulewright.model.values import Thing
from rulewright.notation.words import fold_name
from rulewright.odds.answers import Figures, exact_odds
from rulewright.odds.best.goals import Goal, goal_called, sides_in
from rulewright.odds.best.policy import Chooser, Policy, mean_visits
from rulewright.odds.best.ties import within_reach
from rulewright.odds.budget import OverBudget
from rulewright.odds.explore.decisions import taken_from
from rulewright.odds.from_there import FromThere
from rulewright.odds.graph.builder import Graph
from rulewright.odds.graph.solutions import OnAGraph
from rulewright.odds.graph.states import Exits, State, survey
from rulewright.odds.graph.successors import TRACKER
from rulewright.odds.options import Aim
from rulewright.odds.questions import TURNS_LEFT, GoalOdds, NextQuestion, NothingToPlay, QuestionOdds, Situation
from rulewright.odds.result import Odds
from rulewright.odds.solver import Solver
from rulewright.problems import Mistake
from rulewright.problems.wording import listed
from rulewright.running.answering import NoUsualAnswer, Standing
from rulewright.running.machine import Continuation
from rulewright.running.offers import spelt
from rulewright.running.participants import Participants
from rulewright.running.result import plain


class BestPlay:
    def __init__(self, solver: Solver, participants: Participants | None, aim: Aim, there: FromThere | None) -> None:
        self.solver, self.aim, self.there = solver, aim, there
        if not participants or participants.run.action not in solver.analysis.questions:
            raise NothingToPlay(
                "This asks no question, so there is nothing to play.", "Leave `--best` or `--least` out."
            )
        self.participants, self.run, self.action = participants, participants.run, participants.run.action
        self.goal: Goal = goal_called(solver.analysis, self.action, participants, aim.goal)
        inputs = zip(solver.programs[self.action].inputs, solver.begin(self.run, participants.world)[1], strict=True)
        # One that the action never reads has no questions.
        unread = {key: Group() for key, one in self.action.inputs.items() if one.holds_characters}
        self.characters = {ME.key: self.run.me, **unread} | {
            one.key: who for one, who in inputs if one.holds_characters
        }
        self.characters |= {step.key: step for step in participants.awaited}
        place = solver.analysis.rules.place_of(SCENE, STANDING)
        fixed = participants.world[place.sheet][place.slot].fixed
        self.standing = Standing(fixed, sides_in(self.action, self.characters, aim), set())
        self.world = with_values(participants.world, [(place, self.standing)])

    def odds(self, wanted: Figures) -> Odds:
        """Raises OverBudget, or a Mistake that some play could meet."""
        solver, goal, wanted = self.solver, self.goal, self._with_the_goal(wanted)
        query = wanted.query(solver.analysis, self.action)
        query = query._replace(together=True, tracked=fold_name(goal.name)) if goal.is_tracked else query
        solution = OnAGraph(solver.graphs_for(self.action, query, is_finite=True), self._played, solver.joiner)
        visits = mean_visits(solution.start, solution.components or [], solver.budget)
        odds = exact_odds(solver, self.run, self.participants, wanted, query, solution)
        odds = replace(odds, questions=self._questions(solution.start, visits), next=self._next(solution.start))
        figures = goal.value_in(odds), self._usual(), bool(self.standing.bystanders)
        return replace(odds, goal=GoalOdds(goal.name, goal.kind, self.aim.is_least, *figures))

    def _usual(self) -> Fraction | None:
        """With a limit of work of its own. None where a default is missing, or the usual answers cannot be solved."""
        solver, wanted = self.solver, self._with_the_goal(Figures((), False, frozenset()))
        query = wanted.query(solver.analysis, self.action)

        def usual() -> Odds:
            solution = self.there.solution(solver, self.participants.world, query) if self.there else None
            return exact_odds(solver, self.run, self.participants, wanted, query, solution)

        solver.budget.renew(solver.budget.whole)
        with suppress(NoUsualAnswer, Mistake, OverBudget):
            return self.goal.value_in(usual())
        return None

    def _with_the_goal(self, wanted: Figures) -> Figures:
        key = fold_name(self.goal.name)
        if self.goal.kind == "effect" and key not in wanted.effects:
            return wanted._replace(effects=(*wanted.effects, key))
        if self.goal.kind == "place" and wanted.places is not None:
            return wanted._replace(places=wanted.places | {key})
        return wanted

    def _played(self, graph: Graph) -> State:
        """The start of the graph, once each decision in it has only its best answer left."""
        solver, self._graph = self.solver, graph
        if self.there:
            start = self.there.start(graph, self.world)
        else:
            start = graph.start(self.run._replace(inputs=solver.begin(self.run, self.world)[1]), self.world)
        components = survey(start, solver.budget, None) or []
        if not (graph.decisions or self.there):
            self._refuse_if_nobody_plays()
        position = cache(lambda offer, answer: None if answer is None else list(offer.answers()).index(answer))
        turns = {
            state: Chooser(one.side, position(one.offer, one.usual)) for state, (one, _) in graph.decisions.items()
        }
        self._policy = Policy(turns, cache(partial(self.goal.payoff, joiner=solver.joiner)), solver.budget)
        self._policy.solve(components)
        self._options = {state: state.exits.transitions for state in turns}
        for state, answer in self._policy.chosen.items():
            state.exits = Exits([state.exits.transitions[answer]], 1, 0)
        return start

    def _refuse_if_nobody_plays(self) -> None:
        questions = self.solver.analysis.questions[self.action]
        others = [name for name in self.characters if name != ME.key and name not in map(fold_name, self.aim.for_)]
        if self.standing.bystanders or questions.keys() <= self.standing.fixed.keys():
            hint = "Leave out an answer that you gave by name, or say with `--for` whose questions to play."
            if self.standing.bystanders and others:
                hint = f"Say whose questions to play, with {listed([f'--for {name}' for name in others], 'or')}."
            raise NothingToPlay(f"No question is left to play for {listed(self.aim.for_ or [ME.key])}.", hint)

    def _questions(self, start: State, visits: dict[State, float]) -> dict[str, QuestionOdds]:
        found: dict[str, QuestionOdds] = {}
        answers = cache(lambda offer: tuple(map(offer.spelt, offer.answers())))
        best, chosen, places = self._policy.best, self._policy.chosen, self.participants.places
        leads = {state: [ways[at].targets[0] for at in best[state]] for state, ways in self._options.items()}
        may_not_end = within_reach(start, leads)
        owners = {name: owner.name for name in places if (owner := self.participants.owner_of(name))}
        for state, (decision, (here, world)) in self._graph.decisions.items():
            if state in may_not_end:
                at, offer, offered = decision.at, decision.offer, answers(decision.offer)
                if (name := f"{at.action.name}.{at.step.name}") not in found:
                    text, lowers = at.question.text.span.text, taken_from(self.solver.analysis, at)
                    found[name] = QuestionOdds(text, [], offer.kind, bool(offer.take), owners, lowers)
                ways = zip(best[state], leads[state], strict=True)
                found[name].situations.append(
                    Situation(
                        decision.who.name,
                        decision.side != (-1 if self.aim.is_least else 1),
                        {formula: plain(value) for formula, value in decision.reads},
                        self._sheets_in(world),
                        offered,
                        tuple([offered[one] for one in best[state]]),
                        offered[chosen[state]],
                        visits.get(state, 0.0),
                        tuple([offered[one] for one, later in ways if one == chosen[state] or not may_not_end[later]]),
                        tuple(map(spelt, offer.items)) if offer.take else (),
                        self._known_at(here),
                    )
                )
        return found

    def _known_at(self, here: Continuation | None) -> dict[str, PlainValue]:
        """Where a caller has a figure of the same name, the nearer one hides it."""
        known, turns = dict[str, PlainValue](), 0
        while here and here.at is not TRACKER:
            inputs = zip(self.solver.programs[here.run.action].inputs, here.run.inputs, strict=True)
            for thing, value in (*here.memory.live.items(), *inputs):
                if isinstance(thing, Thing) and isinstance(value, int | Fraction | str) and not isinstance(value, Who):
                    known.setdefault(thing.name, plain(value))
            turns += len(here.turns)
            here = here.caller
        return known | {TURNS_LEFT: turns}

    def _sheets_in(self, world: Any) -> dict[str, Any]:
        held = ((name, figure_in(world, place)) for name, place in self.participants.places.items())
        return {name: plain(value) for name, value in held if value is not None}

    def _next(self, start: State) -> NextQuestion | None:
        if not (self.there and self.there.question):
            return None
        (way,) = start.exits.transitions
        (state,), so_far = way.targets, self.goal.payoff(way.reward, self.solver.joiner)
        decision, _ = self._graph.decisions[state]
        offer, worth = decision.offer, self._policy.worth
        options = zip(offer.answers(), self._options[state], strict=True)
        name = f"{decision.at.action.name}.{decision.at.step.name}"
        worths = {offer.spelt(one): so_far + worth[way.targets[0]] for one, way in options}
        best = tuple(map(list(worths).__getitem__, self._policy.best[state]))
        return NextQuestion(name, self.there.question, worths, best, decision.side)
