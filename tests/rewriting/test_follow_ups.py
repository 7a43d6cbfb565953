"""Chats as their libraries give them, and follow-up questions that stand alone."""

from enum import Enum
from types import SimpleNamespace

import pytest

import anaphor

FIRST, ANSWER, LAST = "Who is Ilsa Verhoeven?", "Ilsa Verhoeven is a Dutch engineer.", "Where does she live?"
Role = Enum("Role", {"USER": "user", "ASSISTANT": "assistant"})


@pytest.mark.parametrize(
    "messages",
    [
        [("Ann", FIRST), ("Bo", ANSWER), ("Ann", LAST)],
        [
            {"role": "system", "content": "You answer briefly."},
            {"role": "user", "content": [{"type": "text", "text": FIRST}, {"type": "image_url", "image_url": {}}]},
            {"role": "assistant", "content": None, "tool_calls": [{"id": "1"}]},
            {"role": "tool", "content": '{"found": 1}'},
            {"role": "assistant", "content": ANSWER},
            {"role": "user", "content": LAST},
        ],
        [
            SimpleNamespace(type=kind, content=text)
            for kind, text in [("human", FIRST), ("ai", ANSWER), ("human", LAST)]
        ],
        [SimpleNamespace(role=Role.ASSISTANT, text=ANSWER), SimpleNamespace(role=Role.USER, text=LAST)],
    ],
)
def test_the_forms_of_messages(resolver, messages):
    assert resolver.stand_alone(messages) == "Where does Ilsa Verhoeven live?"


@pytest.mark.parametrize("messages", [[], "Where?", None, [5], [{"speaker": "Ann", "txt": "Hi"}], [("Ann", 5)]])
def test_bad_messages(messages):
    with pytest.raises(anaphor.InputError, match=r"messages: |turn 0: "):
        anaphor.stand_alone(messages)


def test_a_question_that_needs_no_context_changes_the_topic(resolver):
    other = [("user", "Who is Ann Orr?"), ("assistant", "A poet.")]
    chat = [*other, ("user", FIRST), ("assistant", ANSWER), ("user", LAST)]
    assert resolver.stand_alone(chat) == "Where does Ilsa Verhoeven live?"


@pytest.mark.parametrize("last", ["Is it raining in Leith?", "Does Ben Orr like his job?", "Thanks!", ""])
def test_a_turn_that_stands_alone_is_unchanged(resolver, last):
    assert resolver.stand_alone([("user", FIRST), ("assistant", ANSWER), ("user", last)]) == last
