"""Amounts of money. The names and codes of currencies are Babel's."""

import re

from babel import Locale
from babel.numbers import get_currency_name, get_currency_symbol, get_territory_currencies

from models.values.grammar import Cell, Rules
from models.values.locales import CURRENCIES_AS_OF, Notation
from models.values.measures import Currency, Money

_DOLLARS = ("USD", "CAD", "AUD", "NZD", "SGD", "HKD", "TWD", "JMD", "TTD", "BSD", "BBD", "BZD", "FJD", "NAD", "XCD")
_PESOS = ("MXN", "ARS", "CLP", "COP", "DOP", "UYU", "CUP")
_POUNDS = ("GBP", "EGP", "GIP", "FKP", "LBP")
_CODES_THAT_ARE_WORDS = {"all", "bam", "bob", "cop", "cup", "gel", "mad", "mop", "pen", "ron", "sos", "top", "try"}

rules = Rules()
_SIGNS: dict[str, Currency] = {
    "$": _DOLLARS + _PESOS,
    "£": _POUNDS,
    "¥|￥": ("JPY", "CNY"),
    "rs|rs.|₹": ("INR", "PKR", "LKR", "NPR"),
    "kr|kr.": ("SEK", "NOK", "DKK", "ISK"),
    "us$|u.s.$": ("USD",),
    "c$|can$": ("CAD",),
    "au$": ("AUD",),
    "s$": ("SGD",),
    "mex$": ("MXN",),
    "rmb": ("CNY",),
    "₿|btc": ("XBT",),
}
_NAMES: dict[str, Currency] = {
    "dollar|dollars|dollers|buck|bucks": _DOLLARS,
    "pound|pounds": _POUNDS,
    "quid|sterling|pound sterling|pounds sterling": ("GBP",),
    "american dollars|u.s. dollars|united states dollars": ("USD",),
    "peso|pesos": (*_PESOS, "PHP"),
    "rupee|rupees": ("INR", "PKR", "LKR", "NPR"),
    "franc|francs": ("CHF", "XOF", "XAF"),
    "krona|kronor": ("SEK", "ISK"),
    "krone|kroner": ("NOK", "DKK"),
    "dirham|dirhams": ("AED", "MAD"),
    "ruble|rubles|rouble|roubles": ("RUB", "BYN"),
    "yuan|renminbi|kuai": ("CNY",),
    "yen": ("JPY",),
    "lira": ("TRY",),
    "rand": ("ZAR",),
    "baht": ("THB",),
    "zloty|zlotys|zł": ("PLN",),
    "shekel|shekels": ("ILS",),
    "reais": ("BRL",),
    "naira": ("NGN",),
    "ringgit": ("MYR",),
    "rupiah": ("IDR",),
    "forint|forints": ("HUF",),
    "bitcoin|bitcoins": ("XBT",),
}
_LOCAL_SIGNS = {"₡": "CRC", "₭": "LAK", "₦": "NGN", "₽": "RUB", "₺": "TRY", "₴": "UAH", "฿": "THB", "₸": "KZT"}
rules.table("SIGN", _SIGNS | {sign: (code,) for sign, code in _LOCAL_SIGNS.items()})
rules.table("CURRENCY", _NAMES)
rules.table("CENTS", {"cent|cents|¢": (*_DOLLARS, "EUR"), "pence|penny|pennies|p": ("GBP",), "euro cents": ("EUR",)})


def _add_currencies_in_use() -> None:
    regions = map(str, Locale("en").territories)
    for code in sorted({code for region in regions for code in get_territory_currencies(region, CURRENCIES_AS_OF)}):
        rules.table("CURRENCY", {get_currency_name(code, count, "en"): (code,) for count in (1, 2)})
        for sign in {code, f"{code}$", get_currency_symbol(code, "en")}:
            if sign.lower() not in _CODES_THAT_ARE_WORDS:
                rules.table("SIGN", {sign: (code,)})


_add_currencies_in_use()
rules.alias("CURRENCY", "SIGN")


@rules.digits
def pence_in_digits(word: str, _: Notation) -> Cell:
    return {"SMALL_CHANGE": Money(int(word[:-1]) / 100, ("GBP",))} if re.fullmatch(r"\d+p", word) else {}


@rules.rule("SUM", "SIGN:currency AMOUNT|SPACED:amount", "AMOUNT|SPACED:amount -? CURRENCY", "a CURRENCY")
@rules.rule("SLOT_MONEY", "CURRENCY AMOUNT")
def amount_of_a_currency(currency: Currency, amount: float = 1) -> Money:
    return Money(amount, currency)


@rules.rule("SUM", "COUPLE:amount of CURRENCY", "FRACTION:amount of? a CURRENCY")
def part_of_a_currency(amount: float, currency: Currency) -> Money:
    return Money(amount, currency)


@rules.rule(
    "SUM",
    "SIGN:currency NUMERAL LETTER_SCALE:scale",
    "NUMERAL LETTER_SCALE:scale CURRENCY",
    "NUMERAL SIGN:currency SCALE",
)
def millions_of_a_currency(numeral: float, scale: int, currency: Currency) -> Money:
    return Money(numeral * scale, currency)


@rules.rule("SUM", "SIGN AMOUNT CURRENCY")
def sign_and_name(sign: Currency, amount: float, currency: Currency) -> Money | None:
    """ "$20 CAD", and "$20 dollars"."""
    return Money(amount, currency) if currency[0] in sign else None


@rules.rule("SMALL_CHANGE", "AMOUNT -? CENTS")
def cents_alone(amount: float, cents: Currency) -> Money:
    return Money(amount / 100, cents)


@rules.rule("MONEY", "SUM:money and|,? SMALL_CHANGE")
def sum_and_cents(money: Money, small_change: Money) -> Money | None:
    return Money(money.amount + small_change.amount, money.currency) if small_change.amount < 1 else None


@rules.rule("MONEY", "a|CARDINAL CURRENCY WHOLE:cents")
def sum_and_bare_cents(currency: Currency, cents: int, cardinal: float = 1) -> Money | None:
    """ "Four pounds fifty"."""
    return Money(cardinal + cents / 100, currency) if 10 <= cents < 100 and cardinal % 1 == 0 else None


@rules.rule("MONEY", "−|minus SUM:money")
def debt(money: Money) -> Money:
    return Money(-money.amount, money.currency)


@rules.rule("MONEY", "SIGN -|− AMOUNT")
def debt_after_the_sign(sign: Currency, amount: float) -> Money:
    return Money(-amount, sign)


@rules.rule("MONEY", "a grand", "AMOUNT grand")
def thousands_of_no_currency(amount: float = 1) -> Money:
    return Money(amount * 1000, ())


@rules.rule("SLOT_MONEY", "NUMBER|SPACED:amount")
def bare_amount(amount: float) -> Money:
    return Money(amount, ())


rules.table("MONEY", {"a fiver|fiver": Money(5, ("GBP",)), "a tenner|tenner": Money(10, ("GBP",))})
rules.alias("MONEY", "SUM|SMALL_CHANGE")
