from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from tests.simulations.gold.companies import company
from webapp.checking import verdicts
from webapp.exercises.gold.judge import GoldJudge
from webapp.formats.archives import File


def check(output, config=None, **options):
    return judged(GoldJudge(config or company(), **options), output)


def judged(exercise, output):
    data = output.encode() if isinstance(output, str) else output
    return verdicts.check(exercise, File("output", len(data), lambda: data))


def zip_of(files, method=ZIP_DEFLATED):
    packed = BytesIO()
    with ZipFile(packed, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()
