"""What can happen in the story, under any rule set."""

from oracle.engine.story_events.answers import Asked, Inspired, Queried, as_question
from oracle.engine.story_events.entities import Attended, Enlisted, Entered, Moved, Placed, Rekeyed, Removed, Seen
from oracle.engine.story_events.people import Pressed, Spoke
from oracle.engine.story_events.quests import AdventureBegan, AdventureEnded, CameLate, DelveSetAside, Learned, Progressed, Tallied
from oracle.engine.story_events.records import ClockSet, ClockStopped, Counted, Forgot, Found, LoreAdded, Promised, Recorded, Renamed, SettingDropped, ThreadClosed, ThreadOpened
from oracle.engine.story_events.scenes import DaysPassed, Declared, Drew, Happened, Noted, Noticed, PremiseSet, Rolled, SceneOpened, Told, Wrote

__all__ = ["AdventureBegan", "AdventureEnded", "Asked", "Attended", "CameLate", "ClockSet", "ClockStopped", "Counted", "DaysPassed", "Declared", "DelveSetAside", "Drew", "Enlisted", "Entered", "Forgot", "Found", "Happened", "Inspired", "Learned", "LoreAdded", "Moved", "Noted", "Noticed", "Placed", "PremiseSet", "Pressed", "Progressed", "Promised", "Queried", "Recorded", "Rekeyed", "Removed", "Renamed", "Rolled", "SceneOpened", "Seen", "SettingDropped", "Spoke", "Tallied", "ThreadClosed", "ThreadOpened", "Told", "Wrote", "as_question"]
