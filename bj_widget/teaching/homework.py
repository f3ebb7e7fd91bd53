"""A quiz as its teacher set it: which questions, and how each is identified."""

import hashlib
import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from itertools import chain, cycle
from random import Random
from typing import Any, NamedTuple, TypeAlias

from ..core.rules import Rules, stored_rules
from ..game.shoe import one_of
from ..text.inputs import choice, flag, read_text, whole_number
from ..text.words import listed, present, quoted
from . import odds_questions, rule_questions
from .question import Facts, Question, ask_own, hand_of, has_its_key, without_its_key


class Kind(NamedTuple):
    deal: Callable[[Random, Rules], Facts]
    ask: Callable[[Facts, Rules], Question]


KINDS_OF_QUESTION = {
    "totals": Kind(rule_questions.deal_total, rule_questions.ask_total),
    "outcomes": Kind(rule_questions.deal_finished_round, rule_questions.ask_outcome),
    "dealer": Kind(rule_questions.deal_dealer, rule_questions.ask_dealer),
    "payouts": Kind(rule_questions.deal_payout, rule_questions.ask_payout),
    "legal moves": Kind(rule_questions.deal_legal_move, rule_questions.ask_legal_move),
    "chances": Kind(odds_questions.deal_chance, odds_questions.ask_chance),
    "expected value": Kind(odds_questions.deal_expected_value, odds_questions.ask_expected_value),
    "best move": Kind(odds_questions.deal_best_move, odds_questions.ask_best_move),
    "count": Kind(odds_questions.deal_count, odds_questions.ask_count),
}

# These are not dealt for a quiz.
_OTHERS = {
    "own": ask_own,
    "countdown": odds_questions.ask_count,
    "decks": odds_questions.ask_decks,
    "true count": odds_questions.ask_true_count,
    "index play": odds_questions.ask_index_play,
}


def new_question(kind: str, random: Random, rules: Rules) -> Question:
    return question_from({"kind": kind} | KINDS_OF_QUESTION[kind].deal(random, rules), rules)


def question_from(facts: Facts, rules: Rules) -> Question:
    ask = _OTHERS.get(facts["kind"]) or KINDS_OF_QUESTION[facts["kind"]].ask
    return ask(facts, rules)


MOST_QUESTIONS, USUAL_QUESTIONS, MOST_TRIES = 1_000, 10, 10
# The seeds that deal a function's question in advance, for a sealed quiz.
_VERSIONS = [f"version {number}" for number in range(1, 41)]
_MOST_DEALS = 60  # To find a question that has not been asked. After that, there may be none.

Topic: TypeAlias = str | Question | Callable[[Random], Question]


class QuestionId(NamedTuple):
    """A question's id, which survives reordering: the second "chances", or a teacher's id."""

    topic: str
    own: bool
    nth: int = 1


class _Source(NamedTuple):
    question_id: QuestionId
    deal: Callable[[Random], Question]
    fixed: Facts | None = None  # If it is the same for everyone.
    versions: Sequence[Facts] = ()  # A sealed function's, which were dealt in advance.
    function_name: str = ""


def topic_of(facts: Facts) -> tuple[str, bool]:
    """The first two parts of a `QuestionId`."""
    if facts["kind"] != "own":
        return facts["kind"], False
    return facts.get("id") or _wording(facts), True


class Homework:
    """A quiz's definition. If `is_sealed`, a teacher's own topics are the facts from `sealed`."""

    def __init__(
        self,
        topics: Sequence[object],
        questions: object,
        name: object,
        rules: Rules,
        tries: object = 1,
        *,
        publish_answers: object = False,
        is_sealed: bool = False,
    ) -> None:
        self.rules, self.tries = rules, whole_number(tries, "tries", 1, MOST_TRIES)
        self.is_sealed = is_sealed
        self.needs_sealing = not (flag(publish_answers, "publish_answers") or is_sealed)
        title = self._given_name = None if name is None else _read_name(name)
        asked = (
            None if questions is None else whole_number(questions, "questions", 1, MOST_QUESTIONS)
        )
        self._topics = _read_topics(topics, rules, is_sealed)
        plan, times = _plan(self._topics, asked), Counter[QuestionId]()
        self._sources: dict[QuestionId, _Source] = {}
        for source in plan:
            times[source.question_id] += 1
            self._sources[source.question_id._replace(nth=times[source.question_id])] = source
        self.question_ids = list(self._sources)
        self.number_of = {each: number for number, each in enumerate(self._sources, 1)}
        self._by_wording: dict[str, list[QuestionId]] = defaultdict(list)
        for question_id, source in self._sources.items():
            wording = _wording(source.fixed) if source.fixed else source.function_name
            self._by_wording[wording].append(question_id)
        self.name = title or _title(plan, rules)

    def deal(
        self,
        question_id: QuestionId,
        student: str,
        asked: Collection[Facts],
        extra: int | None = None,
    ) -> tuple[Question, str]:
        """A question that is none of those `asked`, and the seed that dealt it."""
        source = self._sources[question_id]
        place = (
            f"{question_id.topic} {question_id.nth}"
            if question_id.own
            else self.number_of[question_id]
        )
        first = f"{student}\n{place if extra is None else f'extra {extra}'}"
        repeats = {_gist(facts) for facts in asked}
        for attempt in range(1 if source.fixed else _MOST_DEALS):
            seed = f"{first}\n{attempt}" if attempt else first
            if source.versions:  # Each was dealt by a seed of its own, which is the one to save.
                seed = one_of(self._random(seed), _VERSIONS)
            question = self._deal(source, seed)
            if _gist(question._facts) not in repeats:
                break
        return question, seed

    def as_set_now(
        self, question_id: QuestionId, facts: Facts, rules: Rules, seed: str | None
    ) -> tuple[QuestionId, Facts] | None:
        """An answered question's id and facts in the current quiz, or None if it is not there."""
        question_id = self._question_id_now(question_id, facts) if question_id.own else question_id
        if (source := self._sources.get(question_id)) is None:
            return None
        if source.fixed:
            old, new = (set(each.get("choices", ())) for each in (facts, source.fixed))
            return None if old and new and old.isdisjoint(new) else (question_id, source.fixed)
        if source.versions and seed not in _VERSIONS:  # It was answered before it was sealed.
            return question_id, facts
        if question_id.own:
            now = self._deal(source, seed)._facts
            return (question_id, now) if _is_the_same_question(now, facts) else None
        if rules != self.rules and _as_shown(facts, rules) != _as_shown(facts, self.rules):
            return None
        return question_id, facts

    def _question_id_now(self, question_id: QuestionId, facts: Facts) -> QuestionId:
        """Its current id: it may have gained an `id`, or been reordered among same-worded ones."""
        alike = self._by_wording.get(question_id.topic, [])
        same_choices = [
            each
            for each in alike
            if (self._sources[each].fixed or facts).get("choices") == facts.get("choices")
        ]
        if len(same_choices) == 1 and "choices" in facts and "id" not in facts:
            return same_choices[0]
        if question_id in self._sources:
            return question_id
        alike = alike or self._by_wording.get(_wording(facts), [])
        return next((each for each in alike if each.nth == question_id.nth), question_id)

    def dealt(self, facts: Facts, rules: Rules, seed: str) -> bool:
        """Whether this seed deals these cards."""
        kind = facts["kind"]
        return {"kind": kind} | KINDS_OF_QUESTION[kind].deal(self._random(seed), rules) == facts

    def sealed(self) -> dict[str, object]:
        """What `Quiz.sealed` takes: plain values, with no answer, working or code."""
        if self._given_name is None and any(source.question_id.own for source in self._topics):
            raise ValueError('has a quiz with no name. Give it one: name="homework 1"')
        topics: list[object] = []
        for source in self._topics:
            if source.fixed:
                topics.append(without_its_key(source.fixed))
            elif source.question_id.own:
                topics.append([without_its_key(self._deal(source, s)._facts) for s in _VERSIONS])
            else:
                topics.append(source.question_id.topic)
        rules = stored_rules(self.rules)
        return {
            "name": self.name,
            "rules": rules,
            "questions": len(self.question_ids),
            "topics": topics,
        }

    def _deal(self, source: _Source, seed: str | None) -> Question:
        if source.versions:
            return question_from(source.versions[_VERSIONS.index(str(seed))], self.rules)
        return source.deal(self._random(seed))

    def _random(self, seed: str | None) -> Random:
        return Random(f"{self.name}\n{seed}")


def _wording(facts: Facts) -> str:
    cards = " against ".join(present(facts.get("hand", ""), facts.get("dealer", "")))
    return f"{facts['text']} ({cards})" if cards else str(facts["text"])


def _is_the_same_question(now: Facts, before: Facts) -> bool:
    """Whether a function's question has only been reworded or had its key corrected."""
    if _wording(now) == _wording(before):
        return True
    if has_its_key(now) and has_its_key(before):
        return bool(now["answer"] == before["answer"])
    numbers = [re.findall(r"\d+|\b[AJQK][shdc]\b", _wording(each)) for each in (now, before)]
    fewer, more = sorted(numbers, key=len)
    rest = iter(more)
    return bool(fewer) and all(number in rest for number in fewer)  # In the same order.


def _gist(facts: Facts) -> object:
    """A key for detecting repeated questions. It ignores suits and the order of the cards."""
    cards = {
        name: sorted(card.value for card in hand_of(facts[name]))
        for name in ("hand", "dealer", "cards")
        if name in facts
    }
    return repr(sorted((facts | cards).items()))


def _as_shown(facts: Facts, rules: Rules) -> tuple[object, ...]:
    question = question_from(facts, rules)
    return question._asks, question._rule, question.choices


def _source_of(topic: Any, rules: Rules) -> _Source:
    if isinstance(topic, Question):
        question = topic
        return _Source(QuestionId(*topic_of(question._facts)), lambda _: question, question._facts)
    if callable(topic):
        name = _called(topic, Random(0))._facts.get("id") or getattr(topic, "__name__", "")
        if not name:
            raise ValueError(f"{quoted(topic)} has no name, so give its Question an id.")
        return _Source(
            QuestionId(name, True),
            lambda random: question_from(_called(topic, random)._facts | {"id": name}, rules),
            function_name=getattr(topic, "__name__", ""),
        )
    kind = choice(topic, "kind of question", KINDS_OF_QUESTION)
    new_question(kind, Random(0), rules)  # So that one these rules cannot have is refused now.
    return _Source(QuestionId(kind, False), lambda random: new_question(kind, random, rules))


def _sealed_source(topic: Facts | list[Facts], rules: Rules) -> _Source:
    versions = topic if isinstance(topic, list) else []
    first = question_from(topic[0] if isinstance(topic, list) else topic, rules)
    question_id = QuestionId(*topic_of(first._facts))
    return _Source(question_id, lambda _: first, None if versions else first._facts, versions)


def _called(function: Callable[[Random], object], random: Random) -> Question:
    question = function(random)
    if not isinstance(question, Question):
        raise TypeError(f"A function in a quiz must return a Question, not {quoted(question)}.")
    return question


def _check_functions(topics: Sequence[object], sources: list[_Source]) -> None:
    """Each function needs a unique name, and must give the same question for the same seed."""
    by_name: dict[QuestionId, object] = {}
    for topic, source in zip(topics, sources, strict=True):
        if not callable(topic):
            continue
        name = quoted(source.question_id.topic)
        if by_name.setdefault(source.question_id, topic) is not topic:
            raise ValueError(
                f"Two functions are called {name}, so their answers would be "
                "mixed up. Give each one's Question an id."
            )
        if any(source.deal(Random(n))._facts != source.deal(Random(n))._facts for n in range(8)):
            raise ValueError(
                f"{name} gives different questions for one seed, so it could "
                "not be marked again. Take every random choice from its argument: rng.choice(...)."
            )


def _read_topics(topics: Sequence[Any], rules: Rules, is_sealed: bool) -> list[_Source]:
    if not topics:
        raise ValueError(
            f"Say what to ask about: {listed(list(map(repr, KINDS_OF_QUESTION)), 'or')}."
        )
    if len(topics) > MOST_QUESTIONS:
        raise ValueError(f"A quiz has {MOST_QUESTIONS:,} questions at most, not {len(topics):,}.")
    sources = [
        (_sealed_source if is_sealed and not isinstance(topic, str) else _source_of)(topic, rules)
        for topic in topics
    ]
    _check_functions(topics, sources)
    return sources


def _plan(sources: list[_Source], asked: int | None) -> list[_Source]:
    """The question order: each of a teacher's own once, and the built-in kinds round-robin."""
    kinds = [source for source in sources if not source.question_id.own]
    own = len(sources) - len(kinds)
    length = asked or (max(USUAL_QUESTIONS, len(sources)) if kinds else own)
    if length < own or (length > own and not kinds):
        raise ValueError(
            f"questions is {length}, but there are {own} of your own, each asked once."
        )
    plan: list[_Source] = []
    room = length - own
    for source in chain(sources, cycle(kinds)):
        if len(plan) == length:
            break
        if source.question_id.own or room > 0:
            room -= not source.question_id.own
            plan.append(source)
    return plan


def _read_name(name: object) -> str:
    if not (title := read_text(name, "A quiz's name", 200).strip()):
        raise ValueError("A quiz's name cannot be empty.")
    return title


def _title(plan: list[_Source], rules: Rules) -> str:
    """Different for different quizzes, since it is what their answers are saved under."""
    kinds = [source.question_id.topic for source in plan if not source.question_id.own]
    own = [source.fixed or source.question_id.topic for source in plan if source.question_id.own]
    title = ", ".join(dict.fromkeys(kinds)) or "questions"
    if not own and rules == Rules() and len(plan) == USUAL_QUESTIONS:
        return title
    details = json.dumps([own, len(plan), stored_rules(rules)])
    return f"{title} #{hashlib.sha256(details.encode()).hexdigest()[:4]}"
