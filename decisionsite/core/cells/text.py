"""When two texts are the same, and when a text says nothing."""

import re
import unicodedata

_LOOK_ALIKES = str.maketrans("’‘ʼ`‐‑‒–—−“”", "''''------\"\"", "\u00ad\u200b\u200e\u200f\u2060\ufeff")
_ACCENTS = re.compile("[\u0300-\u036f]")
_WORDS = re.compile(r"[^\W_]+")
_SURNAME_FIRST = re.compile(r"([^,\d]+),([^,\d]+)")
_BLANKS = frozenset(
    {"", "-", "--", "---", "?", ".", "-99", "n/a", "n.a.", "na", "nan", "null", "nil", "none", "(blank)"}
    | {"no preference", "no preferences", "no choice", "no answer", "not applicable", "unrated", "unranked"}
    | {
        "not ranked",
        "not interested",
        "keine",
        "keine angabe",
        "keine präferenz",
        "aucun",
        "aucune",
        "sans préférence",
    }
    | {"ninguno", "ninguna", "sin preferencia", "geen", "geen voorkeur", "nessuno", "nessuna", "nenhum"}
)


def single_spaced(text: str) -> str:
    return " ".join(text.split())


def folded(text: str) -> str:
    """Drop case and accents, so that "zoe" finds Zoë."""
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())


def alphabetical(text: str) -> str:
    """Give a key that sorts as people do.

    >>> sorted(["P10", "p2", "Zoe", "Émile"], key=alphabetical)
    ['Émile', 'p2', 'P10', 'Zoe']
    """
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), folded(text))


def name_key(text: str) -> str:
    """Give what two spellings of one name share, whatever their case, spacing or Unicode form.

    >>> name_key(" ZOË  O’Neil ") == name_key("Zoe\\u0308 o'neil"), name_key("Zoë") == name_key("Zoe")
    (True, False)
    """
    if not text.isascii():
        text = unicodedata.normalize("NFKC", unicodedata.normalize("NFKD", text).casefold())
        text = text.translate(_LOOK_ALIKES)
    return single_spaced(text.lower())


def natural_order(name: str) -> str:
    """
    >>> natural_order("Okafor, Ines"), natural_order("1, 2")
    ('Ines Okafor', '1, 2')
    """
    parts = _SURNAME_FIRST.fullmatch(name) if "," in name else None
    return f"{parts[2].strip()} {parts[1].strip()}" if parts else name


def heading_key(text: str) -> str:
    """Give a heading's words, without accents or punctuation.

    >>> heading_key(" Prénom_de l’Étudiant: ")
    'prenom de l etudiant'
    """
    return " ".join(_WORDS.findall(folded(text)))


def is_blank(text: str) -> bool:
    """Tell whether a cell is empty or says so. Look for a real name first: a level may be called “none”.

    >>> is_blank("No preference"), is_blank("-99"), is_blank("0")
    (True, True, False)
    """
    return name_key(text) in _BLANKS
