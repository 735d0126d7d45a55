"""Yes and no, and answers to "how many of you?"."""

from models.values.grammar import Rules

rules = Rules()
rules.table(
    "BOOLEAN",
    {
        "yes|yeah|yea|yep|yup|yes please|aye|sure|sure thing|of course|absolutely|definitely|certainly": True,
        "ok|okay|alright|all right|agree|agreed|affirmative|correct|true|thats right|go ahead|sounds good": True,
        "please do|why not|no problem|👍|👌|✅|✔": True,
        "no|nope|nah|no thanks|no thank you|no way|not really|not at all|never|disagree|incorrect|false": False,
        "not ok|not okay|not correct|not true|of course not|absolutely not|definitely not|certainly not": False,
        "dont agree|do not agree|rather not|👎|❌": False,
    },
)
rules.table(
    "SLOT_BOOLEAN",
    {
        "y|ya|yah|right|fine|indeed|exactly|confirm|confirmed|i do|i am|it is|i think so|uh huh|on|1": True,
        "n|nay|negative|wrong|i dont|i do not|im not|i am not|it isnt|i dont think so|not now|not yet|off|0": False,
    },
)
rules.alias("BOOLEAN", "BOOLEAN 🏻|🏼|🏽|🏾|🏿|\ufe0f")
rules.alias("SLOT_BOOLEAN", "BOOLEAN ,? please|thanks|sir")


@rules.rule("SLOT_BOOLEAN", "BOOLEAN:first ,? BOOLEAN|SLOT_BOOLEAN:second")
def said_twice(first: bool, second: bool) -> bool | None:
    return first if first == second else None


_ONE = (
    "wife|husband|partner|spouse|girlfriend|boyfriend|fiance|fiancee|fiancé|fiancée|friend|colleague|coworker|boss|"
    "mother|mum|mom|father|dad|son|daughter|child|kid|baby|toddler|infant|brother|sister|cousin|aunt|uncle|niece|"
    "nephew|grandma|grandmother|grandpa|grandfather|grandson|granddaughter|guest|adult|person|other|date|client|"
    "man|woman|boy|girl|lady|teen|teenager|senior|mate|sibling|parent|hubby|nan|co-worker"
)
_SEVERAL = (
    "friends|colleagues|coworkers|sons|daughters|children|kids|babies|toddlers|infants|brothers|sisters|cousins|"
    "parents|grandchildren|guests|adults|people|persons|others|more|clients|teenagers|seniors|men|women|boys|girls|"
    "ladies|teens|mates|siblings|grandparents|co-workers"
)
rules.table("PERSON", {_ONE: 1})
rules.table("PERSONS", {_SEVERAL: 1})
rules.table("HEADS", {"me|myself|i|him|her|alone|solo|by myself|on my own": 1, "my parents|our parents|both of us": 2})
rules.table("BOOKED", {"room|rooms|table|ticket|tickets|seat|seats|night|nights|bed|beds": 1})
rules.alias("SLOT_NUMBER", "a BOOKED")
rules.alias("HEADS", "my|our|his|her|their|a|an|the best|little|young|older|younger? PERSON")


@rules.rule("HEADS", "my|our|his|her|their? WHOLE other|more|young|small|little? PERSON|PERSONS", "WHOLE of my PERSONS")
def several_people(whole: int) -> int:
    return whole


@rules.rule("SLOT_NUMBER", "no|without PERSON|PERSONS|BOOKED")
def none_of_them() -> int:
    return 0


@rules.rule("PARTY", "HEADS|PARTY:first ,? and|&|+|plus|with HEADS|PERSON|WHOLE:second")
@rules.rule("PARTY", "HEADS|PARTY:first ,? HEADS:second", "HEADS|PARTY:first , PERSON:second")
def people_added_up(first: int, second: int) -> int:
    return first + second


rules.alias("SLOT_NUMBER", "HEADS|PARTY", "us WHOLE", "HEADS alone")
