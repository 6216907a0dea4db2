"""Plain lines from Markdown, wiki markup, HTML and text copied out of a PDF.

A table's cells come out parted by tabs, and a heading with HEADING before it.
"""

import html
import re

from engine.core.phrases import plain_dashes

HEADING = "§"
_LINES = re.MULTILINE | re.IGNORECASE
_REWRITES = tuple(
    (re.compile(pattern, _LINES), replacement)
    for pattern, replacement in (
        (r"\r\n?|[\v\f\x85\u2028\u2029]", "\n"),
        (r"\x1b\[[\d;]*m|\xad\n?|[\0-\x08\x0e-\x1f\x7f\u200b-\u200d\ufeff]", ""),
        (r"[^\S\n\t]", " "),
        (r"</t[dh]>\s{0,200}<t[dh]\b[^<>]{0,200}>", "\t"),
        (r"<h\d\b[^<>]{0,200}>", f"\n{HEADING}"),
        (r"<br ?/?>|</(?:tr|p|div|li|h\d)>", "\n"),
        (r"</?[a-z][a-z\d]{0,9}(?: [^<>]{0,200}|/)?>|\[/?[biu]\]", ""),
        (r"\[\[(?:[^\[\]|]{0,200}\|)?([^\[\]|]{0,200})\]\]", r"\1"),
        (r"\[([^\[\]]{1,200})\]\((?:http|/|#)[^()]{0,300}\)", r"\1"),
        # After a number, stars mark the Basic game's special abilities.
        (r"(?<![\w*])(\*{1,3}|__?)(?=[^\s*])([^\n*]{1,200})(?<! )\1", r"\2"),
        (r"'{3,}|`+|\\(?=[#*+\[\].-])|(?<![\w*])[*_]++(?=[^\s\d])|(?<![\d\s*_])[*_]++(?!\w)", ""),
        (r"^(?:> ?)+|^ {0,8}[-*+•▶►▪] +(?=[^\W\d]|#)", ""),
        (r"^#{1,6} +(?!(?:at|att|attacks|of attacks|app|appearing)\b)|^={2,6}(?=[^=\n])", HEADING),
        (r"(?<![ =]) ?={2,6}$", ""),
        (r"^\{\|.*\n|^\|[-}+](?!\d).*\n?|^[-|:= ]{3,}+$\n?", ""),
        (r"\{\{[^{}|\n]{0,60}|\}\}", "\n"),
        (r"(?:\n|(?<!\|))\| ?([\w /.#%]{1,30}+)=", r"\n\1:"),
        (r"^[|!] ?|\| *+$", ""),
        (r" ?(?:\|\|?|!!) ?", "\t"),
        (r"(?<=[a-z])-\n(?=(?-i:[a-z]{2}))", ""),
        (r" ?(?:\. ?){4,}+|…+", ": "),
        # As in `AC 5, 4 HD, 18 hp`.
        (r"(?<=[,;:] )(\d\d?(?:[-+]\d)?) ?HD(?=[,;)])", r"HD \1"),
        (r"(?<=[,;] )(\d{1,3}) ?hp(?=[,;)]| and |\.?$)", r"hp \1"),
        (r"thac ?[0o]", "THAC0"),
    )
)
# A scan has l or I for 1, and O for 0.
_SCANNED_NUMBER = re.compile(r"(?<![A-Za-z])(?=[-+dlIO]{0,3}\d)[\dlIO][-+\ddlIO]*+(?![A-Za-z])")
_DIGITS = str.maketrans("lIO", "110")


def plain_text(text: str) -> str:
    text = plain_dashes(html.unescape(re.sub(r"&#\d{8,}", "", text)))
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return text


def with_digits(text: str) -> str:
    return _SCANNED_NUMBER.sub(lambda number: number[0].translate(_DIGITS), text)
