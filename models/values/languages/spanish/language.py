"""Defines Spanish: the words that stand around values, and templates for fresh ones."""

from slotsmith.models.values.languages.common.grammar import needs_support, one_grammar
from slotsmith.models.values.languages.common.samples import draws
from slotsmith.models.values.languages.language import Cues, Fillers, Language
from slotsmith.models.values.languages.spanish import amounts, calendar, times
from slotsmith.models.values.languages.spanish.lexer import SPELLER, split
from slotsmith.models.values.parser.lexer import word_set

_FILLERS = Fillers(
    before=word_set(
        "a alas al pal el la las los de del en para por sobre hacia desde hasta durante con eso como unos unas tipo "
        "casi solo aproximadamente alrededor cerca justo exactamente quizas somos seremos seriamos son es mesa grupo "
        "total cualquier tiempo momento partir mejor pues otros otras todo toda"
    ),
    after=word_set(
        "por favor porfa gracias aproximadamente aprox mas o menos exactamente en total pico y seguidos mismo"
    ),
    time_bounds=word_set("antes despues no tardar"),
    amount_bounds=word_set("mas menos maximo minimo mucho"),
    number_endings=("avo", "avos", "ava", "avas", "esimo", "esimos", "esima", "esimas", "llones", "cenas"),
    never_counted=word_set("am pm no o poco poca monton coma punto ciento mil millones media medio cuarto hace"),
    of={"de"},
    per=word_set("por al / la mensuales anuales semanales diarios"),
)
_CUES = Cues(
    at=word_set("las la alas @"),
    surely_at={"a las", "alas", "sobre las", "hacia las"},
    counted=word_set("personas adultos ninos habitaciones mesas entradas plazas noches dias semanas"),
    on=word_set("el del al dia"),
    during=word_set("en desde durante"),
    lasting=word_set("durante por dura"),
    function_words=word_set(
        "y o pero si por para con en a al de del el la los las que es esta estaria gracias me te nos se hasta desde "
        "mas aproximadamente porfa tengo tenemos quiero hay mi un una"
    ),
    articles=word_set("el la las"),
    to=word_set("a al hasta"),
    between={"entre"},
    both={"y", "&"},
    but={"pero"},
    either={"o"},
    change=word_set("cambia cambiar cambiame cambiala cambialo mueve mover pasa pasar aplaza aplazar retrasa adelanta"),
    ending=word_set("salida salir salimos vuelta volver vuelvo regreso regresar devolucion termina hasta"),
    negation=word_set("no nunca nada"),
    first_hours={
        **dict.fromkeys(word_set("alarma despertador despiertame despierta despertar despertarme levantarme"), 1),
        **dict.fromkeys(word_set("desayuno desayunar mananita madrugada"), 1),
        **dict.fromkeys(word_set("almuerzo almorzar comer comida"), 7),
        **dict.fromkeys(word_set("cena cenar cenamos noche tarde copas"), 12),
    },
)
_SAMPLES = {
    **draws("es", amounts.spelled),
    "number": "{several}|{several}|{said}|{many}|{n}00|doscientos|una docena|dos mil",
    "ordinal": "primero|primera|segunda|tercer|quinto|décimo|{n}º",
    "percent": "{many} por ciento|{day} %|{day}%",
    "date": (
        "hoy|mañana|mañana|pasado mañana|ayer|{weekday}|{weekday}|próximo {weekday}|este {weekday}|{weekday} pasado|"
        "{weekday} que viene|{nth} de {month}|{nth} de {month}|primero de {month}|{day} de {month} de {year}|{digits}|"
        "{weekday} {day} de {month}|día {nth}|en {several} días|dentro de una semana|hace {several} días|Nochebuena"
    ),
    "time": (
        "{said}|{said}|{late}:{minute}|{hour}:{minute}|{said} y media|{said} y cuarto|{said} menos cuarto|"
        "{said} y diez|{said} en punto|{said} de la mañana|{said} de la tarde|{several} de la noche|{hour} p. m.|"
        "{late} h|mediodía|medianoche"
    ),
    "datetime": "{date}|{date}|{date}|{late}:{minute}|{near} a las {said}|{near} a las {late}:{minute}|{named}",
    "near": "hoy|mañana|{weekday}|próximo {weekday}|{day} de {month}",
    "period": "{named}|{named}|{month} de {year}|últimos {several} días|de {weekday} a {weekday}|finales de {month}",
    "named": "la semana que viene|esta semana|el mes pasado|este fin de semana|esta noche|{weekday} por la tarde",
    "duration": "{several} días|{several} noches|{several} horas|{many} minutos|una semana|media hora|hora y media",
    "money": "{amount} €|{amount} euros|{many} euros|${day}0|{many} dólares|{n}00 pesos",
    "quantity": "{several} kilos|{many} kilómetros|medio litro|{day}0 g|{day} grados",
    "boolean": "sí|sí|claro|vale|por supuesto|no|no|no gracias|mejor no",
    "range": "menos de {money}|como mucho {money}|al menos {said}|más de {money}|entre {n}0 y {late}0 euros",
    "recurrence": "todos los días|cada día|cada {weekday}|todos los lunes|cada {several} semanas|los martes|cada mes",
}
_is_ordinary = needs_support(
    {
        "una|tarde|noche|segunda": word_set("la"),
        "segundo|primero|uno": word_set("el al del numero solo para son somos"),
        "medio|media|cuarto|cuarta|ciento|un cuarto": frozenset(),
    },
    greetings=word_set("buen buena feliz"),
)
_GRAMMAR = one_grammar(amounts.rules, times.rules, calendar.rules)
LANGUAGE = Language(
    split, _GRAMMAR, _FILLERS, _CUES, _is_ordinary, SPELLER.respelled, samples=_SAMPLES, has_homonyms=True
)
