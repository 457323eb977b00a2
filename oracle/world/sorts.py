"""The traits that a thing has by its name alone, where nobody has given it any."""

from functools import lru_cache

from oracle.engine.names import singular

_WORDS = {
    "fixed": """door gate trapdoor hatch wall floor ceiling roof beam stair staircase loft hearth
        fireplace chimney table bar counter shelf bed altar pillar statue well pit bridge window
        wheel mill watermill millrace river tree wardrobe boat ship house inn cellar room tower
        console chandelier barn shed hut cottage warehouse stable fountain vat cabinet cupboard safe
        drawer gallery doorway fence railing stall stove oven forge anvil throne portcullis shutter
        grate lever switch panel button passage tunnel track trail path road stream pond pool
        workbench rack trough crane bush hedge campfire fire haystack woodpile tent bonfire
        compartment niche alcove exit entrance opening hole crack terminal machine valve keyhole
        mast""",
    "building": "barn shed hut cottage warehouse stable house inn mill watermill tower cellar room"
    " loft tent boat ship gallery bridge road path trail passage tunnel river stall pond",
    "door": "door gate trapdoor hatch grate portcullis shutter window airlock grille",
    "container": """chest box safe drawer crate locker cabinet coffer casket cupboard trunk
        strongbox barrel wardrobe coffin sarcophagus case suitcase jar urn cask desk keg lockbox
        footlocker hamper bag sack pack backpack satchel pouch purse basket bucket pot cauldron vat
        cart wagon handcart trough knapsack haversack saddlebag tin""",
    "lidless": """bag sack pack backpack satchel pouch purse basket bucket pot cauldron vat cart
        wagon handcart trough knapsack haversack saddlebag""",
    "light": """brazier lantern lamp candelabrum campfire cookfire torch stove candle fireplace
        hearth fire flashlight taper pipe beacon bonfire oven forge sconce match flare cigarette
        cigar headlamp light""",
    "burns": """cart wagon table crate bench hay straw curtain tapestry shelving shelf chair prop
        bracken brush reed awning stall sail net tent thatch sack coffin banner rope bookcase pew
        deadfall woodpile wheel hedge barn shed hut cottage warehouse stable house inn mill boat
        ship door gate desk bed chest box barrel stool oil letter note book ledger map paper scroll
        journal diary cloak coat blanket rug carpet haystack bridge fence ladder
        keg rigging""",
    "proof": "stone rock boulder anvil statue coin well river stream pond pool snow ice water wall",
    "heavy": """cart wagon barrel table crate bench cask log statue sarcophagus locker handcart
        chest anvil bookcase boat skiff sledge cabinet pew trough dumpster desk boulder vat brazier
        cauldron wardrobe cupboard millstone""",
    "solid": """millstone cart wagon barrel table crate bench cask log statue sarcophagus locker
        handcart chest anvil bookcase skiff cabinet pew trough dumpster desk boulder prop pillar
        column oak willow pine tree post signpost milestone cairn stalagmite angel gate fence
        railing console stall altar wall well coffin heap vat mast keg""",
    "breaks": """railing prop urn shelving shelf chair fence window stall ladder jar pipe console
        door gate stool signpost boardwalk bench mirror panel stalagmite trellis crate shutter
        chandelier""",
    "footing": """bridge gallery boardwalk plank planking scaffold scaffolding balcony walkway
        catwalk gangplank raft pier jetty platform""",
    "narrow": "doorway archway arch gateway passage tunnel stair staircase stairway",
    "fragile": "lantern lamp bottle flask vial jar jug mirror potion oil grenade bomb egg",
    "worn": """cloak coat jacket hat hood cap helmet helm mask glove boot shoe robe dress gown
        uniform armor armour mail ring amulet necklace pendant belt scarf shirt apron disguise suit
        habit crown spectacle goggle vest tunic cape mantle shawl veil wig bracelet circlet livery
        gauntlet clothe medallion locket brooch""",
    "food": """ration food bread cheese apple meat wine ale beer water whisky rum brandy stew soup
        loaf pie cake fish biscuit sausage jerky fruit mead cider tea coffee milk honey berry""",
    "heals": "potion elixir salve medkit stim stimpack tonic poultice draught",
    "spent": """torch candle oil match flare scroll powder incense herb antidote bandage grenade
        bomb poison""",
    "service": """drink round room meal bed passage ale beer supper dinner breakfast lunch pint
        coffee ticket night whisky""",
    "writing": "ledger book letter note journal diary scroll sign notice inscription log map paper "
    "tablet record file report message poster manifest catalogue document logbook notebook page",
}
_SETS = {trait: frozenset(words.split()) for trait, words in _WORDS.items()}
STATES = {
    "open": "open", "closed": "closed", "shut": "closed", "locked": "locked", "sealed": "locked",
    "lit": "lit", "unlit": "unlit", "broken": "broken", "burning": "burning", "burnt": "burnt",
    "overturned": "overturned", "barred": "barred", "ajar": "open",
}  # fmt: skip
"""The state that each word gives to a thing that it describes."""
_AFTER_THE_NOUN = (" of ", " with ", " in ", " on ", " from ", " for ", " (", ", ")


def _noun_in(name: str) -> str:
    name = name.lower()
    for joint in _AFTER_THE_NOUN:
        name = name.partition(joint)[0]
    return singular(name.rpartition(" ")[2])


@lru_cache(maxsize=5000)
def traits_of(name: str) -> tuple[str, ...]:
    """What cannot be told to be fixed or heavy is portable."""
    noun, filling = _noun_in(name), _noun_in(name.partition(" of ")[2])
    traits = [trait for trait, words in _SETS.items() if noun in words]
    # A flask of oil burns, and a bottle of wine can be drunk.
    traits += [trait for trait in ("burns", "food", "heals", "spent") if filling in _SETS[trait]]
    if {"fixed", "heavy", "footing", "narrow"}.isdisjoint(traits):
        traits.append("portable")
    return tuple(dict.fromkeys(trait for trait in traits if trait not in ("fixed", "building")))


def is_a_service(name: str) -> bool:
    """A room or a round of drinks is paid for, and not carried off."""
    return _noun_in(name) in _SETS["service"]


def is_a_building(name: str) -> bool:
    """One goes into it or along it, and not just over to it."""
    return _noun_in(name) in _SETS["building"]


def states_in(phrase: str) -> tuple[str, tuple[str, ...]]:
    """ "Open chest" as a chest that is open."""
    *before, noun = phrase.split() or [""]
    states = tuple(STATES[word.lower()] for word in before if word.lower() in STATES)
    return " ".join((*(word for word in before if word.lower() not in STATES), noun)), states
