"""Defines French: the words that stand around values, and templates for fresh ones."""

from collections.abc import Sequence

from slotsmith.models.values.languages.common.cldr import weekday_names
from slotsmith.models.values.languages.common.grammar import needs_support, one_grammar
from slotsmith.models.values.languages.common.samples import draws
from slotsmith.models.values.languages.french import amounts, calendar, times
from slotsmith.models.values.languages.french.lexer import SPELLER, split
from slotsmith.models.values.languages.language import Cues, Fillers, Language
from slotsmith.models.values.parser.lexer import word_set

_WEEKDAYS = tuple(weekday_names("fr"))
_FILLERS = Fillers(
    before=word_set(
        "a au aux courant le la les l de du d des en dans pour vers sur jusqu pendant durant avec environ autour "
        "alentours environs peu pres presque juste seulement exactement plutot disons nous on sommes serons sera est c "
        "table groupe total partir compter tout toute moment"
    ),
    after=word_set(
        "s il vous te plait svp stp merci environ exactement au total en tout a peu pres la meme et quelques"
    ),
    time_bounds=word_set("avant apres depuis pas plus tard tot"),
    amount_bounds=word_set("plus moins maximum minimum max pas depuis"),
    number_endings=tuple(word_set("ieme iemes zaine zaines taine taines llion llions lliard lliards llier lliers")),
    never_counted=word_set(
        "h heure heures pas ou brin virgule cent cents mille demi demie quart moins dizaine vingtaine"
    ),
    of=word_set("de d"),
    per=word_set("par / la le l mensuels annuels"),
)
_CUES = Cues(
    at=word_set("a vers @"),
    counted=word_set("personnes adultes enfants chambres places couverts nuits jours semaines"),
    on=word_set("le du au"),
    during=word_set("en depuis"),
    lasting=word_set("pendant durant dure durer en de d pour"),
    function_words=word_set(
        "et ou mais si pour avec dans en a au aux de du d le la les l chez est serait merci s svp stp je j on nous il "
        "ca c jusqu vers un une"
    ),
    articles=word_set("le la l"),
    to=word_set("a au jusqu"),
    between={"entre"},
    both={"et", "&"},
    but={"mais"},
    either={"ou"},
    change=word_set("deplace deplacer deplacez decale decaler decalez reporte reporter change changer avance repousse"),
    ending=word_set("depart repars repartir retour revenir rentre rentrer restitution fin termine jusqu"),
    negation=word_set("pas jamais rien"),
    first_hours={
        **dict.fromkeys(word_set("reveil reveille reveiller reveillez alarme lever matin matinee"), 1),
        **dict.fromkeys(word_set("brunch"), 7),
        **dict.fromkeys(word_set("diner souper soir soiree apero"), 12),
    },
    clear_answers=word_set("oui ouais"),
    bare_hours=False,
)
_SAMPLES = {
    **draws("fr", amounts.spelled),
    "number": "{several}|{several}|{said}|{many}|{n}00|deux cents|une douzaine|{n},5",
    "ordinal": "premier|première|deuxième|troisième|dixième|1er|{late}e",
    "percent": "{many} pour cent|{day} %|{n},{n} %",
    "date": (
        "aujourd'hui|demain|demain|après-demain|hier|{weekday}|{weekday}|{weekday} prochain|ce {weekday}|"
        "{weekday} dernier|{nth} {month}|{nth} {month}|1er {month}|{day} {month} {year}|{digits}|"
        "{weekday} {day} {month}|dans {several} jours|dans une semaine|il y a {several} jours|Noël"
    ),
    "time": (
        "{said} heures|{said} heures|{late}h|{late}h{minute}|{hour}h{minute}|{late} h {minute}|{late}:{minute}|"
        "{said} heures et demie|{said} heures et quart|{said} heures moins le quart|{said} heures trente|"
        "{said} heures du matin|{several} heures du soir|midi|minuit"
    ),
    "datetime": "{date}|{date}|{date}|{late}h{minute}|{near} à {late}h|{near} à {said} heures|{named}",
    "near": "aujourd'hui|demain|{weekday}|{weekday} prochain|{day} {month}",
    "period": "{named}|{named}|{month} {year}|les {several} derniers jours|du {weekday} au {weekday}|fin {month}",
    "named": "la semaine prochaine|cette semaine|le mois dernier|ce week-end|ce soir|demain matin|{weekday} soir",
    "duration": "{several} jours|{several} nuits|{several} heures|{many} minutes|une semaine|une demi-heure",
    "money": "{amount} €|{amount} euros|{many} euros|{amount} $|{many} dollars|{several} euros cinquante",
    "quantity": "{several} kilos|{many} kilomètres|{n},{n} litres|{day}0 g|{day} degrés",
    "boolean": "oui|oui|d'accord|bien sûr|volontiers|non|non|non merci|pas du tout",
    "range": "moins de {money}|au plus {money}|au moins {said}|plus de {money}|entre {n}0 et {late}0 euros",
    "recurrence": "tous les jours|chaque {weekday}|tous les lundis|un {weekday} sur deux|toutes les {several} semaines",
}
_needs_support = needs_support(
    {
        "second|seconde|premier|premiere": word_set("le la au du mon ma"),
        "demi|demie|mat|nuit|we|wk|week": frozenset(),
    },
    greetings=word_set("bon bonne joyeux joyeuses"),
)


def _is_ordinary(words: Sequence[str], first: int, after: int) -> bool:
    """Says whether the words only look like a value.

    In "une réunion de 2 heures demain", the hours are a length, and make no moment with the day.
    """
    is_length = (
        first > 0 and words[first - 1] in _CUES.lasting and words[first + 1 : first + 2] in (["heures"], ["heure"])
    )
    goes_on = after - first > 2 and words[first + 2] in ("demain", "aujourd", "le", "ce", "cet", *_WEEKDAYS)
    return (is_length and goes_on) or _needs_support(words, first, after)


_GRAMMAR = one_grammar(amounts.rules, times.rules, calendar.rules)
LANGUAGE = Language(
    split, _GRAMMAR, _FILLERS, _CUES, _is_ordinary, SPELLER.respelled, samples=_SAMPLES, has_homonyms=True
)
