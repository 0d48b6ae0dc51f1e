import logging

import pytest
from lark import Lark, logger

from gamedef.language.syntax.parser import STARTS, _Blocks, grammar


def conflicts(source, caplog):
    """lark settles a shift/reduce conflict silently, unless it is debugging."""
    caplog.clear()
    with caplog.at_level(logging.DEBUG, logger.name):
        Lark(source, parser="lalr", start=STARTS, postlex=_Blocks(), debug=True)
    return [record.getMessage() for record in caplog.records if "conflict" in record.getMessage().lower()]


@pytest.mark.parametrize(("addition", "clean"), [("", True), ('%extend sum: sum "^" sum\n', False)])
def test_the_grammar_has_no_conflicts(addition, clean, caplog):
    assert (conflicts(grammar() + addition, caplog) == []) == clean
