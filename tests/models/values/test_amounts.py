import pytest

from tests.models.values.phrases import each_phrase, in_locale, resolved

NUMBERS = {
    "number_in_digits": {"1,200|1200": "1200", "2.5|2,5": "2.5", "-3|minus three": "-3", "1,00,000": "100000"},
    "spaced_thousands": {"12 500": "12500"},
    "scientific_notation": {"2.5e3": "2500"},
    "tens_and_ones": {"forty-two|forty two": "42"},
    "times_a_scale": {"1.2k": "1200", "half a dozen": "6", "a couple of hundred": "200"},
    "words_times_a_scale": {"twenty five hundred": "2500"},
    "scaled_and_the_rest": {"a hundred and nine": "109", "one million two hundred thousand": "1200000"},
    "scaled_and_a_fraction": {"a million and a half": "1500000"},
    "spoken_decimal": {"three point one four": "3.14"},
    "parts_of_one": {"three quarters|3/4": "0.75"},
    "whole_and_fraction": {"two and a half|2 1/2|2½": "2.5"},
    "people_added_up": {"me and my wife|my partner and I": "2", "2 adults and 3 kids|me plus four|2 men 3 women": "5"},
    "words that count": {"a couple|both": "2", "a|just me|a single|a room": "1", "none|no kids|no one": "0"},
    "edges": {"4 people|for four|party of 4|the four of us|x4|4 large pizzas": "4"},
    "no number": {"a few|no idea|several|7pm|3 May|2 or 3|1st|1/0|1 2 3|for|20%": None},
}
MONEY = {
    "amount_of_a_currency": {"200 bucks|$200|USD 200|two hundred dollars|$200 a month": "200 USD", "£1.2k": "1200 GBP"},
    "millions_of_a_currency": {"€3m": "3000000 EUR"},
    "sign_and_name": {"$20 CAD|20 Canadian dollars": "20 CAD"},
    "cents_alone": {"50p|fifty pence": "0.5 GBP"},
    "sum_and_cents": {"ten euros and 20 cents": "10.2 EUR"},
    "sum_and_bare_cents": {"four pounds fifty": "4.5 GBP", "a dollar fifty": "1.5 USD"},
    "debt": {"-£5|£-5": "-5 GBP"},
    "bare_amount": {"200": "200 None", "2 grand": "2000 None"},
    "no money": {"dollars|20 apples|cheap|5 kg": None},
}
QUANTITIES = {
    "amount_of_a_unit": {"2.5 kg|two and a half kilos|2.5kg of rice": "2.5 kilogram", "half a litre": "0.5 liter"},
    "temperatures": {"21°C|21 degrees celsius|21 C": "21 celsius"},
    "unit_and_subunit": {"2 lb 8 oz": "2.5 pound", "5 ft 6|5'6\"": "5.5 foot"},
    "no quantity": {"5|kilos|5 cats|7pm": None},
}


@each_phrase(NUMBERS)
def test_numbers(words, expected):
    assert resolved(words, "number") == expected


@each_phrase({"ordinals": {"3rd|the third one|third floor|3": "3", "thirty-second": "32", "last|2.5": None}})
def test_ordinals(words, expected):
    assert resolved(words, "ordinal") == expected


@each_phrase({"percentages": {"15%|fifteen per cent|15% off|15": "15", "half a percent": "0.5", "15 cats": None}})
def test_percentages(words, expected):
    assert resolved(words, "percent") == expected


@each_phrase(MONEY)
def test_money(words, expected):
    assert resolved(words, "money") == expected


@each_phrase(QUANTITIES)
def test_quantities(words, expected):
    assert resolved(words, "quantity") == expected


@each_phrase(
    {"answers": {"yes please|Yep!|ok, sure|y": "True", "no thanks|not really": "False", "maybe|not sure": None}}
)
def test_booleans(words, expected):
    assert resolved(words, "boolean") == expected


@pytest.mark.parametrize(
    ("locale", "kind", "words", "expected"),
    [
        ("de-DE", "number", "1.200", "1200"),
        ("de-DE", "number", "1,200", "1.2"),
        ("de-DE", "number", "dreiundzwanzig", "23"),
        ("fr-FR", "money", "vingt-cinq euros", "25 EUR"),
        ("en-AU", "money", "$5", "5 AUD"),
        ("en-GB", "money", "5 dollars", "5 USD"),
        ("en-GB", "phone", "020 7946 0123", "+442079460123"),
        ("en-GB", "phone", "oh two oh seven nine four six double oh one two", "+442079460012"),
        ("en-US", "phone", "(202) 555-0143", "+12025550143"),
        ("en-US", "phone", "0044 20 7946 0123", "+442079460123"),
        ("en-US", "phone", "020 7946 0123", None),
        ("en-US", "phone", "555", None),
        ("en-US", "phone", "44 20 7946 0123", "+442079460123"),
        ("en-US", "phone", "49 30 90 18", None),
        ("en-US", "email", "Jo.Ann@Example.org.", "Jo.Ann@example.org"),
        ("en-US", "email", "jo at example dot org", "jo@example.org"),
        ("en-US", "email", "jo@example", None),
        ("en-US", "url", "(https://example.org/a?b=1).", "https://example.org/a?b=1"),
        ("en-US", "url", "jo@example.org", None),
    ],
)
def test_locales_and_contacts(locale, kind, words, expected):
    assert resolved(words, kind, in_locale(locale)) == expected
