"""The changes to a school that touch both its style and its people. Each is one step of undo."""

from collections.abc import Sequence

from designer.rules.book.style import Style
from designer.rules.characters.character import Character
from designer.rules.characters.npc import admit_pupil, bring_up_to_date, list_outdated
from designer.rules.characters.school import School, gather_schools, with_story_of
from designer.rules.names import shorten
from designer.rules.words import count_noun
from designer.ui.workspace import Workspace


def find_schools(workspace: Workspace, styles: Sequence[Style]) -> list[School]:
    workspace.characters.finish_loading()
    return gather_schools(styles, workspace.characters.things.values())


def save_story(workspace: Workspace, step: str, style: Style, *, typing: bool = False) -> None:
    """Save the style, and give its master and story to the copies that its NPCs have."""
    with workspace.history.step(step, typing=typing):
        if style == workspace.styles.things.get(style.id):
            _note_school(workspace, style)
            return
        workspace.styles.save(step, [style])
        (school,) = find_schools(workspace, [style])
        workspace.characters.save(step, [with_story_of(npc, style) for npc in school.npcs])


def enrol(workspace: Workspace, style: Style, character: Character) -> None:
    pupil, news = admit_pupil(workspace.book, character, style)
    name = shorten(character.title)
    step = f"Add {name} to {shorten(style.title)}"
    with workspace.history.step(step):
        _note_school(workspace, style)
        workspace.characters.save(step, [pupil])
    workspace.announced.emit(f"{name} {news}.")


def delete_sheet(workspace: Workspace, style: Style, npc: Character) -> None:
    name = shorten(npc.title)
    step = f"Delete {name}"
    with workspace.history.step(step):
        _note_school(workspace, style)
        workspace.characters.delete(step, [npc])
    workspace.announced.emit(f"Moved {name} to the trash. Undo brings it back.")


def update_npcs(workspace: Workspace, schools: Sequence[School]) -> None:
    book = workspace.book
    sheets = workspace.characters.things
    updated: dict[str, Character] = {}
    for school in schools:
        for npc in list_outdated(book, school):
            updated[npc.id] = bring_up_to_date(book, updated.get(npc.id, npc), school.style)
    npcs = count_noun(len(updated), "NPC")
    news = [f"Brought {npcs} up to date."]
    for key, npc in updated.items():
        if npc.level != sheets[key].level:
            news.append(f"{shorten(npc.title)} is now of level {npc.level}, to know it all.")
    step = f"Bring {npcs} up to date"
    with workspace.history.step(step):
        for school in schools:
            _note_school(workspace, school.style)
        workspace.characters.save(step, list(updated.values()))
    workspace.announced.emit(" ".join(news))


def _note_school(workspace: Workspace, style: Style) -> None:
    """Have an undo show this school, though the step may change only sheets."""
    workspace.history.note(lambda: None, workspace.styles.kind.plural, [style.id])
