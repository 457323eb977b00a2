import gc
import pkgutil
import re
from importlib import import_module

import oracle
from oracle.engine.patterns import lazy_regex


def test_it_matches_as_a_compiled_pattern_does():
    word = lazy_regex("a(.)", re.IGNORECASE)
    assert (word.pattern, word.findall("Ab ac"), word.sub("-", "Ab")) == ("a(.)", ["b", "c"], "-")


def test_every_pattern_of_the_program_compiles():
    for module in pkgutil.walk_packages(oracle.__path__, "oracle."):
        if not module.name.endswith("__main__"):
            import_module(module.name)
    gc.unfreeze()  # A command that another test ran may have hidden them.
    kind = type(lazy_regex(""))
    patterns = [each for each in gc.get_objects() if type(each) is kind]
    assert len(patterns) > 100
    assert all(each.groups >= 0 for each in patterns)
