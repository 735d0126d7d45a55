"""The signs and names of currencies. Full names and codes are Babel's."""

from babel import Locale
from babel.numbers import get_currency_name, get_currency_symbol, get_territory_currencies

from models.values.grammar import Rules
from models.values.locales import CURRENCIES_AS_OF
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
# Where no country has a better claim to a name than the others, its first code is empty.
_NAMES: dict[str, Currency] = {
    "dollar|dollars|dollers|dlls|dlrs|buck|bucks": _DOLLARS,
    "pound|pounds": _POUNDS,
    "quid|sterling|pound sterling|pounds sterling|uk pounds|english pounds|gb pounds": ("GBP",),
    "american dollars|u.s. dollars|united states dollars|united states dollar|american dollar": ("USD",),
    "aussie dollars|aus dollars": ("AUD",),
    "nz dollars|kiwi dollars": ("NZD",),
    "hk dollars": ("HKD",),
    "taiwan dollars|taiwanese dollars": ("TWD",),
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
    "reais|reals": ("BRL",),
    "dinar|dinars": ("", "KWD", "BHD", "JOD", "IQD", "DZD", "TND", "LYD", "RSD"),
    "riyal|riyals|rial|rials": ("", "SAR", "QAR", "OMR", "IRR", "YER"),
    "shilling|shillings": ("", "KES", "TZS", "UGX", "SOS"),
    "koruna|korunas": ("CZK",),
    "hryvnia|hryvnias": ("UAH",),
    "lei|leu": ("RON", "MDL"),
    "dong": ("VND",),
    "taka": ("BDT",),
    "cedi|cedis": ("GHS",),
    "tenge": ("KZT",),
    "deutschmarks|deutsche mark|deutsche marks|german marks": ("DEM",),
    "french franc|french francs": ("FRF",),
    "peseta|pesetas": ("ESP",),
    "naira": ("NGN",),
    "ringgit": ("MYR",),
    "rupiah": ("IDR",),
    "forint|forints": ("HUF",),
    "bitcoin|bitcoins": ("XBT",),
}
_LOCAL_SIGNS = {"₡": "CRC", "₭": "LAK", "₦": "NGN", "₽": "RUB", "₺": "TRY", "₴": "UAH", "฿": "THB", "₸": "KZT"}
rules.table("SIGN", _SIGNS | {sign: (code,) for sign, code in _LOCAL_SIGNS.items()})
rules.table("CURRENCY", _NAMES)
rules.table("SLOT_CURRENCY", {"won": ("KRW",), "real": ("BRL",), "canadian": ("CAD",), "us|american": ("USD",)})
rules.table(
    "CENTS",
    {
        "cent|cents|¢": (*_DOLLARS, "EUR"),
        "pence|penny|pennies|p": ("GBP",),
        "euro cent|euro cents|eurocents": ("EUR",),
        "centime|centimes|rappen": ("CHF", "EUR"),
        "centavo|centavos": ("", *_PESOS, "BRL", "PHP"),
        "paisa|paise": ("INR", "PKR", "NPR"),
        "kopek|kopeks|kopeck|kopecks": ("RUB",),
        "fen": ("CNY",),
        "sen": ("MYR",),
    },
)
rules.table("DIMES", {"dime|dimes": ("USD", "CAD"), "jiao|mao": ("CNY",)})


def _add_currencies_in_use() -> None:
    regions = map(str, Locale("en").territories)
    for code in sorted({code for region in regions for code in get_territory_currencies(region, CURRENCIES_AS_OF)}):
        rules.table("CURRENCY", {get_currency_name(code, count, "en"): (code,) for count in (1, 2)})
        for sign in {code, f"{code}$", get_currency_symbol(code, "en")}:
            if sign.lower() not in _CODES_THAT_ARE_WORDS:
                rules.table("SIGN", {sign: (code,)})


_add_currencies_in_use()
rules.alias("CURRENCY", "SIGN")
# As in financial reports: "120 MEUR".
for _code in ("EUR", "USD", "GBP", "CHF", "SEK", "NOK", "DKK", "AUD", "CAD"):
    rules.table("SCALED_CODE", {f"k{_code}": Money(10**3, (_code,)), f"m{_code}": Money(10**6, (_code,))})
