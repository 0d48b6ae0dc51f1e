"""Counts how each choice of a game is made, where it could have been made another way."""

from __future__ import annotations

from gamedef.kernel.subset.prelude import *

MOST_ANSWERS = 8


class Answer(Record):
    value: int
    count: int


class Habit(Record):
    """Of one choice."""

    games: int
    """Those in which it was on offer at a decision with more than one move."""
    offered: int
    """Decisions at which it was on offer beside another choice."""
    made: int
    last_game: int
    last_decision: int
    answers: Annotated[Array[Answer], MOST_ANSWERS]
    """The first arguments that were picked from several. A full list means too many to tell."""


class ChoiceCounts(Record):
    """They run on from game to game."""

    games: int
    decisions: int
    habits: Annotated[Array[Habit], CHOICES]


def count_choice(S: State, counts: ChoiceCounts) -> None:
    """With the move in MOVE."""
    counts.decisions += 1
    if S[MOVE_COUNT] < 2:
        return
    ways = 0
    for row in range(S[ROW_COUNT]):
        if S[ROWS + row * ROW_SIZE + ROW_CHOICE] == S[MOVE]:
            ways += S[ROWS + row * ROW_SIZE + ROW_MOVES]
    for row in range(S[ROW_COUNT]):
        habit = counts.habits[S[ROWS + row * ROW_SIZE + ROW_CHOICE]]
        habit.games += habit.last_game != counts.games
        habit.offered += habit.last_decision != counts.decisions and ways < S[MOVE_COUNT]
        habit.last_game = counts.games
        habit.last_decision = counts.decisions
    counts.habits[S[MOVE]].made += ways < S[MOVE_COUNT]
    if ways > 1:
        count_answer(counts.habits[S[MOVE]], S[MOVE + 1])


def count_answer(habit: Habit, value: int) -> None:
    for number in range(MOST_ANSWERS):
        answer = habit.answers[number]
        if not answer.count or answer.value == value:
            answer.value = value
            answer.count += 1
            return
