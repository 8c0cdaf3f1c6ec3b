from designer.storage.formats.duel_file import read_fighter


def test_armor_and_arrows_are_read_as_people_type_them(book):
    for arrows in ("Leaf head", "Arrow, leaf head", "arrow-leaf-head"):
        keys = {"class": "bushi", "level": 1, "worn": ["Chain Mail", "O yoroi"], "arrows": arrows}
        fighter = read_fighter(book, keys, "attacker")
        assert (fighter.worn, fighter.arrows) == (("chain-mail", "o-yoroi"), "arrow-leaf-head")
