"""All that knows of older files. The rest of the code sees only today's.

A module is named for what it upgrades, and for the version that it upgrades from.

| Module | From | When it runs |
|---|---|---|
| `entries_1` | House entries that lack later keys, or were ready-made | As each is decoded |
| `own_weapons_1` | A DM's weapon whose id a printed one has taken | As a thing enters a library |
| `fight_1` | A fight of format version 1 | As it is read |
| `secrets_1` | Copies in a campaign file that lack later marks | As it is read |
| `masters_1` | A master who is only a name | As a style or a sheet enters a library |
| `settings_1` | What a campaign kept in `settings.json` | As the campaign opens |
| `rule_set_1` | The rule set, when it was a setting | As the campaign opens |
| `party_1` | A party that was kept in a fight | As the campaign opens |
"""
