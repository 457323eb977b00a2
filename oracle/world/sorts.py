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
        mast boom capstan winch hoist pulley conveyor reactor bulkhead airlock portcullis column
        arch altar font dais stage ramp ledge cliff chasm gorge ravine shaft sluice furnace kiln
        boiler pump hydrant lamppost booth kiosk turret millwheel waterwheel cookfire firepit train
        turnstile ditch moat canal windlass""",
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
        cigar headlamp light chandelier furnace kiln floodlight spotlight streetlight firepit
        candelabra""",
    "burns": """cart wagon table crate bench hay straw curtain tapestry shelving shelf chair prop
        bracken brush reed awning stall sail net tent thatch sack coffin banner rope bookcase pew
        deadfall woodpile wheel hedge barn shed hut cottage warehouse stable house inn mill boat
        ship door gate desk bed chest box barrel stool oil letter note book ledger map paper scroll
        journal diary cloak coat blanket rug carpet haystack bridge fence ladder
        keg rigging bale cask piano sofa couch mattress drape hammock cobweb web pallet loom
        bookshelf wardrobe cabinet scaffold scaffolding tarpaulin tarp canopy stagecoach carriage
        screen hayloft tablecloth""",
    "proof": """stone rock boulder anvil statue coin well river stream pond pool snow ice water wall
        riverbank slope""",
    "heavy": """cart wagon barrel table crate bench cask log statue sarcophagus locker handcart
        chest anvil bookcase boat skiff sledge cabinet pew trough dumpster desk boulder vat brazier
        cauldron wardrobe cupboard millstone piano sofa couch bookshelf shelving rack bale drum keg
        cannon trolley gurney forklift jukebox fridge refrigerator sled wheelbarrow pallet loom
        lectern stagecoach carriage motorcycle barrow grindstone canoe rowboat""",
    "solid": """millstone cart wagon barrel table crate bench cask log statue sarcophagus locker
        handcart chest anvil bookcase skiff cabinet pew trough dumpster desk boulder prop pillar
        column oak willow pine tree post signpost milestone cairn stalagmite angel gate fence
        railing console stall altar wall well coffin heap vat mast keg bar counter piano sofa couch
        bookshelf rack bale drum cannon trolley gurney forklift jukebox fridge refrigerator car
        truck van bus taxi jeep tractor stagecoach carriage fountain throne workbench tomb tombstone
        gravestone headstone obelisk monolith plinth pedestal barricade sandbag generator reactor
        boiler furnace machine engine turbine pod container booth kiosk lamppost capstan crane rock
        stump haystack woodpile loom lectern font cauldron bed wardrobe cupboard press pump tank
        windlass battlement parapet palisade waterwheel hoist winch train turnstile forge oven stove
        grindstone canoe rowboat""",
    "breaks": """railing prop urn shelving shelf chair fence window stall ladder jar pipe console
        door gate stool signpost boardwalk bench mirror panel stalagmite trellis crate shutter
        chandelier rack bookshelf skylight screen aquarium terminal vase amphora boom trapdoor
        banister balustrade rail icicle stalactite beam rafter""",
    "high": """gallery balcony catwalk gantry loft hayloft mezzanine rigging scaffold scaffolding
        ledge dais stage stair staircase stairway rampart battlement parapet walkway crane platform
        pulpit escalator rafter""",
    "deep": """well pit chasm gorge ravine cliff shaft ditch moat canal pool pond river stream lava
        crevasse abyss millrace sewer cistern trench hatch track""",
    "vents": "pipe valve boiler tank conduit duct hydrant extinguisher sluice geyser vent canister",
    "arms": "cannon ballista catapult turret harpoon mortar",
    "rings": "bell gong horn alarm siren klaxon intercom radio telephone console terminal",
    "footing": """bridge gallery boardwalk plank planking scaffold scaffolding balcony walkway
        catwalk gangplank raft pier jetty platform gantry footbridge drawbridge ice""",
    "narrow": "doorway archway arch gateway passage tunnel stair staircase stairway",
    "fragile": "lantern lamp bottle flask vial jar jug mirror potion oil grenade bomb egg dynamite",
    "worn": """cloak coat jacket hat hood cap helmet helm mask glove boot shoe robe dress gown
        uniform armor armour mail ring amulet necklace pendant belt scarf shirt apron disguise suit
        habit crown spectacle goggle vest tunic cape mantle shawl veil wig bracelet circlet livery
        gauntlet clothe medallion locket brooch crampon skate spur""",
    "food": """ration food bread cheese apple meat wine ale beer water whisky rum brandy stew soup
        loaf pie cake fish biscuit sausage jerky fruit mead cider tea coffee milk honey berry""",
    "prize": """idol purse gem jewel jewellery coin gold silver crown chalice goblet relic locket
        necklace amulet pearl ruby emerald diamond strongbox lockbox casket briefcase wallet cash
        money treasure statuette figurine key map ledger scroll payroll takings""",
    "heals": "potion elixir salve medkit stim stimpack tonic poultice draught",
    "spent": """torch candle oil match flare scroll powder incense herb antidote bandage grenade
        bomb poison""",
    "service": """drink round room meal bed passage ale beer supper dinner breakfast lunch pint
        coffee ticket night whisky""",
    "writing": "ledger book letter note journal diary scroll sign notice inscription log map paper "
    "tablet record file report message poster manifest catalogue document logbook notebook page",
}
_SETS = {trait: frozenset(words.split()) for trait, words in _WORDS.items()}
_ROOTED = frozenset(("fixed", "heavy", "footing", "narrow", "high", "deep", "arms"))
_UNRECORDED = ("fixed", "building", "prize")
_WET = frozenset(("rain", "water", "wet", "sodden"))
_MINERAL = frozenset(("stone", "marble", "granite", "iron", "steel", "bronze", "brass", "metal"))
_PIPED = frozenset(("coolant", "steam", "gas", "water", "fuel", "drain", "sewer", "hissing"))
FUELS = ("oil", "grease", "tar", "pitch", "petrol", "gasoline", "fuel", "kerosene", "paraffin",
         "brandy", "whisky", "whiskey", "rum", "moonshine", "fat")  # fmt: skip
LIQUIDS = (*FUELS, "water", "ale", "beer", "wine", "soup", "stew", "acid", "dye", "coolant")
_ELECTRIC = ("light", "flashlight", "headlamp", "floodlight", "spotlight", "streetlight")
STATES = {
    "open": "open", "closed": "closed", "shut": "closed", "locked": "locked", "sealed": "locked",
    "lit": "lit", "unlit": "unlit", "broken": "broken", "burning": "burning", "burnt": "burnt",
    "overturned": "overturned", "barred": "barred", "ajar": "open",
}  # fmt: skip
"""The state that each word gives to a thing that it describes."""
_AFTER_THE_NOUN = (" of ", " with ", " in ", " on ", " from ", " for ", " (", ", ")


def noun_in(name: str) -> str:
    name = name.lower()
    for joint in _AFTER_THE_NOUN:
        name = name.partition(joint)[0]
    return singular(name.rpartition(" ")[2])


@lru_cache(maxsize=5000)
def traits_of(name: str) -> tuple[str, ...]:
    """What cannot be told to be fixed or heavy is portable."""
    noun, filling = noun_in(name), noun_in(name.partition(" of ")[2])
    traits = [trait for trait, words in _SETS.items() if noun in words]
    # A flask of oil burns, and a bottle of wine can be drunk.
    traits += [trait for trait in ("burns", "food", "heals", "spent") if filling in _SETS[trait]]
    is_fuel = filling in _SETS["burns"] or noun == "oil"  # Whatever it is kept in.
    is_mineral = not (is_fuel or _MINERAL.isdisjoint(name.lower().split()[:-1]))
    if is_mineral and "burns" in traits:
        traits.append("proof")
    if is_mineral or not _WET.isdisjoint(name.lower().split()):
        traits = [trait for trait in traits if trait != "burns"]
    if filling == "dynamite":
        traits.append("fragile")
    if noun == "pipe" and (name.endswith("s") or not _PIPED.isdisjoint(name.lower().split())):
        traits = ["fixed", "breaks", "vents"]  # Any other pipe may be one to smoke.
    if _ROOTED.isdisjoint(traits):
        traits.append("portable")
    return tuple(dict.fromkeys(trait for trait in traits if trait not in _UNRECORDED))


def holds_fuel(name: str) -> bool:
    return any(word in FUELS for word in name.lower().split())


def is_a_flame(name: str) -> bool:
    """A light that could set fire to something."""
    return noun_in(name) not in _ELECTRIC


def is_a_prize(name: str) -> bool:
    """It is known to be small, and worth making off with."""
    return any(noun_in(name) in _SETS[sort] for sort in ("prize", "heals", "writing"))


def is_a_service(name: str) -> bool:
    """A room or a round of drinks is paid for, and not carried off."""
    return noun_in(name) in _SETS["service"]


def is_a_building(name: str) -> bool:
    """One goes into it or along it, and not just over to it."""
    return noun_in(name) in _SETS["building"]


def states_in(phrase: str) -> tuple[str, tuple[str, ...]]:
    """ "Open chest" as a chest that is open."""
    *before, noun = phrase.split() or [""]
    states = tuple(STATES[word.lower()] for word in before if word.lower() in STATES)
    return " ".join((*(word for word in before if word.lower() not in STATES), noun)), states
