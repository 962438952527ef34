"""What the cells and headings of people's tables say, before any is read as a number."""

import re
from unicodedata import normalize

from adaline_gui.model.numbers import NUMBER

TARGET_NAMES = ("d", "t", "target", "class", "label")
BIAS_NAMES = ("x0", "bias")
INPUT_NAME = re.compile(r"(?:x|in|input|entrada|feature)[ _]?\d+")
# These head a target too, but `y` can as well be the second of two coordinates.
OUTPUT_NAME = re.compile(
    r"(?P<stem>d|t|y|yd|z|o|out|output|target|label|class|desired|salida|sa[ií]da)"
    r"[ _]?(?P<number>\d*)"
)
ID_NAME = re.compile(
    r"(?:\w+[ _])?(?:id|no|nr|n[oº°]|#)\.?"
    r"|(?:(?:id|sample|record|case|row|pattern)(?: code)?[ _]?)?(?:number|num)"
    r"|index|idx|sample|record|case|row|pattern|obs|amostra|muestra|s\.? ?no\.?|unnamed: 0"
)
MISSING = frozenset(("", "?", "NA", "N/A", "n/a", "na", "NaN", "nan", "NULL", "null"))

_LIKE_A_NUMBER = re.compile(
    r"\s*[+\-−–]?(?:[.,]?\d(?:(?:[\d.,'\xa0\u202f]|e[+\-−–]?|\s*/\s*[+\-−–]?)*\d)?\.?|nan|inf"
    r"|[1-9]\d{0,2}(?: \d{3})+(?:[.,]\d+)?)\s*",
    re.IGNORECASE,
)
_GROUPED = re.compile(r"\s*[+\-−–]?[1-9]\d{0,2}(?:(?:,\d{3})+\.\d+|(?:[. ]\d{3})+,\d+)\s*")
# #DIV/0!, #¿NOMBRE?, #N/D, Err:502, #####; and #N/A in the languages where it has no such mark.
_SHEET_ERROR = re.compile(
    r"#[¡¿]?[^\W\d_][\w./ ]*[!?]|#[^\W\d_]+/\w+|#(?:NV|YOK|HIÁNYZIK|NEN[ÍI]_\w+|NEDOSTUPN\w+)"
    r"|(?:Err|Fehler):\d{3}|#{3,}"
)
_UNIT = re.compile(r"[(\[].*[)\]]|[kcmµ]?(?:m|g|s|l|V|A|W|N|Hz|Pa)(?:[²³23]|/\w+)?|°\w|units?")
_KNOWN_NAME = re.compile(rf"x\d+|bias|{'|'.join(TARGET_NAMES)}")


def folded(heading: str) -> str:
    """A heading as it is compared: `X₁` is x1."""
    return normalize("NFKC", heading).casefold().strip()


def trimmed(row: list[str]) -> list[str]:
    """Without the blank cells at its end."""
    end = len(row)
    while end and not row[end - 1].strip():
        end -= 1
    return row[:end]


def looks_numeric(cell: str) -> bool:
    """Whether a cell is meant as a number, though it may prove to be a bad one."""
    return _LIKE_A_NUMBER.fullmatch(cell) is not None


def is_one_number(line: str) -> bool:
    """Whether any commas or spaces in a line can all belong to one number: 0,5 or 1,250.5."""
    return bool(NUMBER.fullmatch(line) or _GROUPED.fullmatch(line))


def is_sheet_error(cell: str) -> bool:
    cell = cell.strip()
    if cell.startswith("#") and cell != cell.upper():  # it is a comment, such as #done!
        return False
    return _SHEET_ERROR.fullmatch(cell) is not None


def stands_for_a_number(cell: str) -> bool:
    """A number, or the mark that is left where one is missing or could not be worked out."""
    cell = cell.strip()
    if not cell:
        return False
    return looks_numeric(cell) or cell in MISSING or is_sheet_error(cell)


def is_known_name(cell: str) -> bool:
    return _KNOWN_NAME.fullmatch(folded(cell)) is not None


def is_name(cell: str) -> bool:
    """Whether a cell could be a heading, and is not from a row of units under the headings."""
    return any(map(str.isalpha, cell)) and not _UNIT.fullmatch(cell)


def not_a_formula(text: str) -> str:
    """A spreadsheet runs a cell that starts with one of these, unless an apostrophe comes first."""
    runs = len(text) > 1 and text[0] in "=+-@\t\r" and not NUMBER.fullmatch(text)
    return f"'{text}" if runs else text
