"""Loading the house reader while the player reads the opening, so that no line waits for it."""

from threading import Thread

from oracle.engine.reading import Deed
from oracle.gm.house import reader as rulings
from oracle.interpret import thesaurus
from oracle.interpret.house import reader


def load_the_reader() -> None:
    # Not a daemon, since Python aborts if it exits while a thread is inside numpy.
    Thread(target=_read_a_line).start()


def _read_a_line() -> None:
    reader.read("I force the door", "talk", {})
    thesaurus.alike("door", "gate")
    rulings.read(Deed("I force the door", "Ilse", tags=("Athletics",)))
