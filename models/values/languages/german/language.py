"""Defines German: the words that stand around values, and templates for fresh ones."""

from collections.abc import Sequence

from slotsmith.models.values.languages.common.grammar import needs_support, one_grammar
from slotsmith.models.values.languages.common.samples import draws
from slotsmith.models.values.languages.german import amounts, calendar, times
from slotsmith.models.values.languages.german.lexer import SPELLER, spelled, split
from slotsmith.models.values.languages.language import Cues, Fillers, Language
from slotsmith.models.values.parser.lexer import word_set

_FILLERS = Fillers(
    before=word_set(
        "am an ans uebers um im in fuer zum zur zu von vom ab bis der die das den dem des auf gegen etwa ungefaehr "
        "circa ca zirka rund so herum genau nur noch schon erst vielleicht bitte gern gerne besten liebsten insgesamt "
        "wir sind waeren es ist mit tisch gruppe dann also irgendwann knapp fast weitere spaetestens fruehestens ueber"
    ),
    after=word_set(
        "bitte danke etwa ungefaehr circa ca genau lang lange insgesamt dann so oder herum rum an schon noch"
    ),
    time_bounds=word_set("nach vor seit spaeter frueher als einschliesslich"),
    amount_bounds=word_set("mehr weniger als unter mindestens hoechstens maximal max nicht seit"),
    number_endings=("stel", "llionen", "lliarden"),
    never_counted=word_set("uhr prozent nicht oder bis paar bisschen wenig menge komma halb viertel hundert tausend"),
    of=word_set("von"),
    per=word_set("pro je / im am monatlich jaehrlich woechentlich taeglich"),
    names_follow_measures=True,
)
_CUES = Cues(
    at=word_set("um gegen herum @"),
    surely_at={"um", "herum"},
    counted=word_set("personen leute gaeste erwachsene kinder zimmer plaetze punkte stufen naechte tage wochen"),
    on=word_set("am den dem zum vom"),
    during=word_set("seit ab"),
    lasting=word_set("fuer dauert dauern lang"),
    function_words=word_set(
        "und oder aber bitte danke fuer mit in im am an um zu zum zur nach von bis bei beim auf ist waere geht passt "
        "ich wir es du sie dann ein eine einen den die das der ab los auf aus ankommen kommen anrufen wecken treffen "
        "reservieren buchen verschieben stellen habe haben bin sind kann koennen moechte muss erinnern"
    ),
    articles=word_set("den dem der"),
    to=word_set("bis zum"),
    between={"zwischen"},
    both={"und", "&"},
    but={"aber"},
    either={"oder"},
    change=word_set("verschiebe verschieb verschieben verlege verleg verlegen aendere aendern umbuchen"),
    replaced_by={"auf"},
    ending=word_set("abreise abreisen zurueck rueckflug rueckfahrt rueckgabe ende endet auschecken bis"),
    negation=word_set("nicht kein keine keinen nie nichts keinesfalls"),
    first_hours={
        **dict.fromkeys(word_set("wecker weck wecke wecken aufstehen aufwachen alarm fruehstueck fruehstuecken"), 1),
        **dict.fromkeys(word_set("morgens morgenzeit frueh vormittag vormittags"), 1),
        **dict.fromkeys(word_set("mittagessen brunch"), 7),
        **dict.fromkeys(word_set("abendessen abendbrot dinner abend abends nachmittag nachmittags"), 12),
    },
    clear_answers=word_set("nein jawohl nee noe"),
)
_SAMPLES = {
    **draws("de", lambda number: spelled(number).replace("ue", "ü").replace("oe", "ö").replace("ss", "ß")),
    "number": "{several}|{several}|{said}|{many}|{n}00|zweihundert|ein Dutzend|{n},5",
    "ordinal": "erste|zweiten|dritte|vierten|fünfte|zehnten|zwanzigsten",
    "percent": "{many} Prozent|{day} %|{n},{n} %",
    "date": (
        "heute|morgen|morgen|übermorgen|gestern|{weekday}|{weekday}|nächsten {weekday}|diesen {weekday}|"
        "letzten {weekday}|kommenden {weekday}|{weekday} nächster Woche|{day}. {month}|{day}. {month}|dritten {month}|"
        "{day}. {month} {year}|{day}.{hour}.|{day}.{hour}.{year}|{weekday}, den {day}. {month}|in {several} Tagen|"
        "in einer Woche|vor {several} Tagen|Heiligabend|Silvester|Ostermontag"
    ),
    "time": (
        "{said} Uhr|{said} Uhr|{late} Uhr|{late} Uhr|{late}:{minute}|{late}:{minute} Uhr|{late}.{minute} Uhr|"
        "{said} Uhr dreißig|halb {said}|Viertel nach {said}|Viertel vor {said}|zehn nach {said}|{said} Uhr abends|"
        "{said} Uhr morgens|Mitternacht|{said}"
    ),
    "datetime": "{date}|{date}|{date}|{late} Uhr|{near} um {late} Uhr|{near} um halb {said}|{named}",
    "near": "heute|morgen|{weekday}|nächsten {weekday}|{day}. {month}",
    "period": "{named}|{named}|{month} {year}|die letzten {several} Tage|{weekday} bis {weekday}|Ende {month}",
    "named": "nächste Woche|diese Woche|letzten Monat|dieses Wochenende|heute Abend|morgen früh|{weekday}nachmittag",
    "duration": "{several} Tage|{several} Nächte|{several} Stunden|{many} Minuten|eine Woche|eine halbe Stunde",
    "money": "{amount} €|{amount} Euro|{many} Euro|{amount} Franken|{amount} Dollar|{several} Euro fünfzig",
    "quantity": "{several} Kilo|{many} Kilometer|{n},{n} Liter|{day}0 g|{day} Grad",
    "boolean": "ja|ja|ja bitte|klar|natürlich|nein|nein|nein danke|lieber nicht",
    "range": "unter {money}|höchstens {money}|mindestens {said}|mehr als {money}|zwischen {n}0 und {late}0 Euro",
    "recurrence": "jeden Tag|täglich|jeden {weekday}|jeden zweiten {weekday}|alle {several} Wochen|montags|monatlich",
}
_needs_support = needs_support(
    {
        "frueh|fruehe|halb|halbe|halben|halbes|viertel|achte|achten|nacht": word_set("am der im die"),
        "we": word_set("am ans fuers dem das"),
        "mittag|abend": word_set("am zu zum gegen um ab bis vor nach fuer"),
    },
    greetings=word_set("guten gute schoenen schoenes schoene frohe"),
)


def _is_ordinary(words: Sequence[str], first: int, after: int) -> bool:
    """In "um 12.10." the last dot ends a sentence. A lone "so" is no Sunday, and "eine Uhr" is a clock."""
    is_an_hour = words[after - 1] == "." and first > 0 and words[first - 1] in _CUES.at
    return is_an_hour or " ".join(words[first:after]) in ("so", "eine uhr") or _needs_support(words, first, after)


_GRAMMAR = one_grammar(amounts.rules, times.rules, calendar.rules)
LANGUAGE = Language(
    split, _GRAMMAR, _FILLERS, _CUES, _is_ordinary, SPELLER.respelled, samples=_SAMPLES, has_homonyms=True
)
