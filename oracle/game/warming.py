"""Loading the house reader while the player reads the opening, so that no line waits for it."""

from threading import Thread

from oracle.interpret.house import reader


def load_the_reader() -> None:
    # Not a daemon, since Python aborts if it exits while a thread is inside numpy.
    Thread(target=reader.read, args=("I open the door", "talk", {})).start()
