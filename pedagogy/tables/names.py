"""What the name of a row or a column hints at, in English and Spanish. No hint decides alone."""

import re
from functools import lru_cache


def pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


# Columns

_UNIT = (
    "site|plot|station|sample|subject|patient|participant|respondent|student|case|individual"
    "|record|specimen|quadrat|transect|sitio|parcela|estaci[oó]n|muestra|sujeto|paciente"
    "|participante|encuestado|alumno|estudiante|individuo|caso|registro|transecto"
)
_NUMBER = r"no\.?|nr|n[uú]m\.?|number|n[º°]|#"
# These name things whatever their numbers, such as 550.10.
IDENTIFIER = pattern(
    rf"#?(({_UNIT})[ _.-]?(id|name|code)|(otu|asv|feature)[ _.-]?id)|id[ _.-]?({_UNIT})"
    r"|unnamed: 0(\.\d+)?"
)
# These do if their numbers are whole, or never change. The last two head mothur's tables.
CODE = pattern(
    rf"(.*[ _.-])?(id|code)|(id|c[oó]digo|code)([ _.-].*)?|(?-i:.*[a-z]I[Dd])|date|fecha"
    rf"|({_UNIT})([ _.-]?({_NUMBER}))?|zip|postcode|label|num(otu|asv)s"
)
# These do if no number comes twice: otherwise they may head a count.
TALLY = pattern(
    rf"(?!(?-i:NO)$)({_NUMBER})|index|[ií]ndice|row|fila|obs|level_\d|unnamed: \d+|\.\.\.\d+"
)
# These do if a few whole numbers come again and again.
GROUP = pattern(
    "group|grupo|class|clase|cluster|treatment|tratamiento|block|bloque|batch|lote|rep(licate)?"
    "|r[eé]plica|h[aá]bitat|sexo?|gender|g[eé]nero|regi[oó]n|zon[ae]|type|tipo|month|mes|year|año"
)
YEAR = pattern(r"(?<![^\W_]|/)(?<!p[eo]r[ _])(?<!al[ _])(year|yr|año|anio)(?![^\W\d_])")
# Under these, 1, 2, 3… may well be measurements.
QUANTITY = pattern(
    r"(?![ni]$)[a-z]|(var|sp|[a-z])_?\d+|.*[(\[].+[)\]]|(dos(e|is)|time|tiempo|age|edad|depth"
    r"|profundidad|level|nivel|rank|score|nota|hours?|horas?|days?|d[ií]as?|weeks?|semanas?|years"
    r"|años|height|altura|weight|peso|length|longitud|size|distanc(e|ia)|temp\w*)([ _,].*)?"
)
MARGIN = pattern(r"total|(?<![^\W_])(sum|suma|all|overall|mean|media|avg|average|promedio)\b")
TAXA = pattern(r"#?(otu|asv|feature|tax[oa]n?)([ _.-]?id)?")


@lru_cache(maxsize=1000)
def may_hint(stem: str) -> bool:
    whole = (p.fullmatch(stem + end) for p in (IDENTIFIER, CODE, TALLY, GROUP) for end in ("", "0"))
    return bool(any(whole) or YEAR.search(stem) or MARGIN.search(stem))


def hinted(names: list[str]) -> list[int]:
    """The columns whose names may hint at something. Thousands of OTU1, OTU2… are tried as one."""
    stems = [name.rstrip("0123456789") for name in names]
    found = set(filter(may_hint, set(stems)))
    return [j for j, stem in enumerate(stems) if stem in found] if found else []


# Rows

_TOTAL = r"((grand?|sub)[ -]?)?total(e?s)?|sumas?|sum"
_STATISTIC = (
    r"means?|medi(as?|ana?)|average|promedios?|st\.? ?d(ev)?|(standard|std\.?) (dev|err)\w*"
    r"|desv\w*\.?( t[ií]p\w*| est\w*)?|varian(ce|za)|m[ií]nim(um|o)|m[aá]xim(um|o)"
    r"|skew(ness)?|asimetr[ií]a|[kc]urtosis|error (t[ií]pico|est[aá]ndar)"
    r"|(ci|ic) ?9\d|9\d ?% ?(ci|ic)"
)
# Max may be a person, and DE or SE a country.
_SHORT = r"s\.?[de]|sem|d\.?[et]|ee|c\.?v|iqr|avg|var|m[ií]n|m[aá]x|n|count|recuento|rang[eo]|all"
_MEAN = "mean|media|average|promedio"
TOTAL = pattern(rf"\W*({_TOTAL})[\W\d]*")
TOTAL_OF = pattern(rf"\W*({_TOTAL})\b.*|.*\b({_TOTAL})\W*")
STATISTIC = pattern(rf"\W*({_STATISTIC}|mod[ae])\W*")
MEAN_OF = pattern(rf"({_MEAN})( [^\W\d]+){{1,2}}|([^\W\d]+ ){{1,2}}({_MEAN})")
SUMMARY = pattern(
    rf"\W*({_SHORT}|mod[ae])[\W\d]*|\W*({_TOTAL}|{_STATISTIC})\b.*|.* ({_TOTAL}|{_STATISTIC})\W*"
)
