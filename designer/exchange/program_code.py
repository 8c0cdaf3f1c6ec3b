"""Program code and other apps' data. Its words would read as facts, but not as the right ones."""

import re
from collections.abc import Sequence

from designer.exchange.block import Block
from designer.exchange.table_rows import TablePart

_FAULT = (
    "It is program code or another app's data, which can't be read safely. "
    "Copy the styles as that app shows them, or type them out."
)
_CODE_STARTS = (
    r"(?:(?:export|const|let|var|local|static|final)\s++){0,3}[\w.$]++(?:\[[^\]]*+\])?\s*+:?=\s*+"
    r"(?:[\[{]|(?:new )?[\w.]*+\([\"'\w]*+[\"'=,)]?.*[\"'(]|(?:dict|list)\()",  # const SCHOOLS = [
    r"(?!\[\[[^\W\d][^][,]*+\]\])"  # but not a wiki's [[Ox]]
    r"\[\s*+(?:[\[{\"']|$)",  # ["Ox", or [{
    r"\{\s*+(?:[\"'{]|\w++\s*+[:=]|$)",  # {name: "Ox"
    r"[\"'][^\"']{1,60}[\"']\s*+:\s*+[\[{]",  # "Ox": {
    r"[\w.]++\(\s*+(?:[\"'{\[]|\w++=)",  # addStyle("Ox"
    r"<\?xml|<\w++(?: (?:name|id)=\"|(?: \w++=\"[^\"]*+\"){2}|><)",  # <style name="Ox"
    r"<(?:styles?|name)>",
    r"(?i:insert into)\b",
)
_CODE_START = re.compile(rf"\s*+(?:{'|'.join(_CODE_STARTS)})")


def read_code(lines: Sequence[str], start: int) -> TablePart | None:
    """Return a refusal of the code that starts at that line, as far as its brackets close."""
    if not _CODE_START.match(lines[start]):
        return None
    depth = 0
    end = start
    while end < len(lines):
        line = lines[end]
        # Where a bracket is never closed, the code ends with its paragraph.
        may_end = not depth or (line[:1].isalpha() and not lines[end - 1].strip())
        if end > start and may_end and not _CODE_START.match(line):
            break
        depth += sum(map(line.count, "([{")) - sum(map(line.count, ")]}"))
        depth = max(depth, 0)
        end += 1
    return TablePart([Block(lines=list(range(start + 1, end + 1)), fault=_FAULT)], end)
