"""What is special about a foe, put into words."""

from designer.rules.fighters.foe import Foe


def tell_foe(foe: Foe) -> str:
    """Return sentences for what its AC and hit points don't show. A plain foe has none."""
    sentences = []
    if foe.style and foe.weapon:
        sentences.append(f"It can't use {foe.style.title} while it holds a weapon.")
    elif foe.style:
        sentences.append(f"It knows {foe.style.title}.")
    if foe.shoots:
        sentences.append("Its attacks are missiles.")
    if foe.hit_bonus:
        sentences.append(f"It has {foe.hit_bonus:+} to hit.".replace("-", "−"))
    if traits := tell_foes_traits(foe):
        sentences.append(traits)
    return " ".join(sentences)


def tell_foes_traits(foe: Foe) -> str:
    """Return what is left to say of it once its attacks and its maneuvers are listed."""
    sentences = []
    if foe.regeneration:
        sentences.append(f"It regains {foe.regeneration} hp a round.")
    if foe.notes.strip():
        sentences.append(foe.notes.strip())
    return " ".join(sentences)
