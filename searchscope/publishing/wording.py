"""What a site says before its Python can. The page has these in every language."""

from solver import speaking
from solver.languages import LANGUAGE
from solver.text.messages import msg

_TEXTS = {
    "downloading": msg("Loading Searchscope: {done} of {total} MB", done="%done", total="%total"),
    "starting": msg("Starting Python in your browser…"),
    "working": msg("Working…"),
    "cancel": msg("Cancel"),
    "reload": msg("Reload"),
    "close": msg("Close"),
    "noScript": msg("Searchscope needs JavaScript."),
    "fromDisk": msg(
        "A browser cannot run Searchscope from a disk. Put this folder on a web host. "
        "To try it first, run “python -m http.server” in the folder, and open localhost:8000."
    ),
    "download": msg("Searchscope could not be downloaded. Check your connection, and reload."),
    "oldBrowser": msg(
        "This browser cannot run Searchscope. Use a recent Chrome, Edge, Firefox or Safari."
    ),
    "crashed": msg("Searchscope's Python has stopped. Reload the page to start it again."),
    "notKept": msg("This browser could not store the file, so it lasts only until you reload."),
}


def wording() -> dict[str, dict[str, str]]:
    found = {}
    for language in LANGUAGE.choices:
        with speaking(language):
            found[language] = {name: str(text) for name, text in _TEXTS.items()}
    return found
