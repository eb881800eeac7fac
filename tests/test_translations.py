import polib

from tests.server import ROOT

FOLDER = ROOT / "tafel/locale/de/LC_MESSAGES"


def test_everything_has_its_german_and_the_compiled_file_is_current():
    def translations(catalogue):
        return {(e.msgctxt, e.msgid): (e.msgstr, e.msgstr_plural) for e in catalogue}

    source = polib.pofile(FOLDER / "django.po")
    assert [entry.msgid for entry in source if not entry.translated()] == []
    assert translations(polib.mofile(FOLDER / "django.mo")) == translations(source)
