"""Guesses each figure at the settings that were not played, from those that were: a Gaussian process.

A figure is the sum of what the numbers do with the bots as they are, and what the bots gain by learning at those
numbers. Games with borrowed networks show only the first; a training at the setting itself shows both.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
_SIZES = np.array([0.03, 0.1, 0.3, 1.0, 3.0])
"""Those tried for each part of the response, as multiples of all that the figure was seen to vary by."""
_TRAINING_LUCK = 0.3
"""How much a figure differs from one training to the next: about a point. Here all are in `Figure.room`s."""


class Model:
    """Settings are rows that run from 0 to 1. The first is the game as it stands."""

    def __init__(self, settings: Array, trained_at: Array, misses: Array, noises: Array) -> None:
        """`misses` and `noises` have a row for each figure, and a column for each setting."""
        self._settings, self._trained_at, self._origin = settings, trained_at, misses[:, :1]
        self._changes = misses - self._origin
        self._size = np.maximum(np.abs(self._changes).max(axis=1), 1.0)
        # Until a training shows otherwise, learning might make up for much of what is amiss.
        self._learning = np.maximum(0.6 * np.abs(self._origin), 0.5)
        parts = self._parts(settings, trained_at)
        noise = np.eye(len(settings)) * (noises[:, None] ** 2 + 1e-4)
        self._weights = self._fitted(parts, noise)
        self._inverse = np.linalg.inv(np.tensordot(self._weights, parts, 1) + noise)

    def guess(self, settings: Array, trained_at: Array) -> tuple[Array, Array]:
        """Each figure's miss at these settings, and the standard deviation of that guess."""
        shared = np.tensordot(self._weights, self._parts(settings, trained_at), 1)
        pull = shared @ self._inverse
        moved, moved_bots = (settings - self._settings[0]).T, (trained_at - self._settings[0]).T
        ones = np.ones(len(settings))
        alone = np.array([*(moved**2 + 0.25), ones, ones, ones, (moved_bots**2).sum(axis=0) + 0.5, ones])
        variance = self._weights @ alone - (pull * shared).sum(axis=2)
        return self._origin + (pull * self._changes[:, None]).sum(axis=2), np.sqrt(np.maximum(variance, 1e-6))

    def _parts(self, settings: Array, trained_at: Array) -> Array:
        """For each part of the response, how much of it these settings share with each that was played.

        The parts are each number alone; the numbers together; sudden steps; a constant; learning; and its luck.
        """
        start = self._settings[0]
        apart = np.abs(settings.T[:, :, None] - self._settings.T[:, None, :])
        slopes = (settings - start).T[:, :, None] * (self._settings - start).T[:, None, :]
        distance = np.sqrt((apart**2).sum(axis=0))
        bots_apart = np.linalg.norm(trained_at[:, None] - self._trained_at[None], axis=2)
        learning = (trained_at - start) @ (self._trained_at - start).T + 0.5 * _likeness(bots_apart / 0.5)
        return np.array(
            [
                *(slopes + 0.25 * _likeness(apart / 0.5)),
                _likeness(distance),
                _likeness(distance / 0.15),
                np.ones_like(distance),
                learning,
                bots_apart == 0,
            ]
        )

    def _fitted(self, parts: Array, noise: Array) -> Array:
        """The variance of each part, chosen one part at a time to make what was seen most likely."""
        weights = np.tile(self._size[:, None] ** 2, len(parts))
        weights[:, -2:-1], weights[:, -1] = self._learning**2, _TRAINING_LUCK**2
        free = len(parts) - 3
        for part in [*reversed(range(free)), *reversed(range(free))]:
            sizes = _SIZES[:, None] * self._size
            weights[:, part] = 0
            covariance = np.tensordot(weights, parts, 1) + noise + sizes[..., None, None] ** 2 * parts[part]
            solved = np.linalg.solve(covariance, self._changes[None, :, :, None])[..., 0]
            surprise = np.linalg.slogdet(covariance)[1] + (solved * self._changes).sum(axis=2)
            # A few settings can't prove that a part is missing, so the smallest sizes must earn their place.
            surprise += np.log(_SIZES / 0.3)[:, None] ** 2 / 2
            weights[:, part] = (_SIZES[surprise.argmin(axis=0)] * self._size) ** 2
        return weights


def _likeness(distance: Array) -> Array:
    """Matérn's, of order 3/2."""
    return np.asarray((1 + 3**0.5 * distance) * np.exp(-(3**0.5) * distance))
