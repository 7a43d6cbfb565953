"""Finds the few profiles that are worth comparing with a new one, however many there are."""

from collections.abc import Iterable

from anaphor.merging.profile import Profile

_MOST = 12
"""The most profiles that are kept under one key, which bounds the comparisons for each new profile."""
_NEIGHBOURS = 6


class Index:
    """Profiles by blocking key.

    Once a key is full, as that of "John Smith" soon is, further profiles are filed under the key together with each
    of their nearest neighbours, and the latest of them under the key alone.
    """

    def __init__(self) -> None:
        self._filed: dict[str, tuple[Profile, ...]] = {}

    def add(self, profile: Profile, keys: Iterable[str]) -> None:
        """File a profile under these keys."""
        for key in keys:
            filed = self._filed.get(key, ())
            if len(filed) < _MOST or profile in filed:
                self._file(profile, key)
            else:
                for overflow in _overflows(profile, key):
                    self._file(profile, overflow)

    def _file(self, profile: Profile, key: str) -> None:
        if profile not in (filed := self._filed.get(key, ())):
            self._filed[key] = (*filed[1 - _MOST :], profile)

    def candidates(self, profile: Profile, keys: Iterable[str]) -> list[Profile]:
        """Return the profiles that share one of these keys with the given one."""
        found: list[Profile] = []
        for key in keys:
            found += (filed := self._filed.get(key, ()))
            if len(filed) == _MOST:
                found += (own for overflow in _overflows(profile, key) for own in self._filed.get(overflow, ()))
        return list(dict.fromkeys(found))


def _overflows(profile: Profile, key: str) -> list[str]:
    return [f"{key}|{neighbour}" for neighbour in ("", *profile.neighbours[:_NEIGHBOURS])]
