"""The file of a set of house rules."""

from designer.rules import HouseRules
from designer.storage.file_folder import make_format
from designer.storage.formats.style_file import WITH_ENTRIES

HOUSE_RULES = make_format("house-rules", HouseRules, WITH_ENTRIES, always=("name",))
