"""Find the columns that say who a student is, and when they answered."""

import re
from collections import Counter
from enum import IntEnum

from assignment.intake import roles, vocabulary
from assignment.intake.layout.sample import Sample
from assignment.intake.people import is_like_an_id
from decisionsite.core.cells import looks_like_date, time_readings
from decisionsite.core.tables import IGNORED

_EMAIL = re.compile(r"[^@\s]+@[^@\s]+")
_CODE = re.compile(r"[^\W\d]{0,4}[-/]?\d{3,}(?:[-/]\d+)?[^\W\d]{0,2}")
_NAME = re.compile(r"[^\W\d_](?:[^\W\d_]|[\u0300-\u036f\s.,'’-]){0,60}")
_NAME_WORDS = (vocabulary.FULL_NAME, vocabulary.GIVEN_NAME, vocabulary.FAMILY_NAME)
_OTHERS_WORDS = (vocabulary.SUPERVISOR, vocabulary.PROJECT, vocabulary.REMARK)
_NOT_A_PERSON = vocabulary.Words(
    "programme program course degree group team department partner* company file"
)


class _Trust(IntEnum):
    """How surely a column identifies students."""

    NONE = 0
    CODE = 1
    BARE_ID = 2
    LOGIN = 3
    EMAIL = 4
    NUMBER = 5
    CLEAN_FORM = 6


def is_about_student(heading: str) -> bool:
    if vocabulary.STUDENT.make_up(heading) or vocabulary.BARE_ID.make_up(heading):
        return True
    is_personal = any(words.within(heading) for words in (*_NAME_WORDS, *vocabulary.IDS))
    is_wish = vocabulary.CHOICE.within(heading) and not re.search(
        r"(?i)preferred (first )?(name|e-?mail)", heading
    )
    return is_personal and not is_wish and not _is_about_others(heading)


def student_columns(samples: list[Sample]) -> dict[int, str]:
    """Give a role to each of the columns that hold no choices."""
    found = {sample.index: roles.EXTRA if sample.values and sample.heading else IGNORED for sample in samples}
    found.update({s.index: IGNORED for s in samples if vocabulary.FORM_DATA.make_up(s.heading)})
    free = [s for s in samples if (s.values or not s.cells) and not vocabulary.FORM_DATA.make_up(s.heading)]
    dates = [sample for sample in free if _holds_times(sample)]
    times = [sample for sample in dates if not vocabulary.OTHER_DATE.within(sample.heading)]
    found.update(dict.fromkeys((sample.index for sample in times), IGNORED))
    if times:
        found[max(times, key=_tells_when_answered).index] = roles.TIME
    programmes = [sample for sample in samples if vocabulary.PROGRAMME.make_up(sample.heading)]
    if programmes:
        found[min(programmes, key=lambda sample: len(sample.heading)).index] = roles.PROGRAMME
    counters = [sample for sample in free if _is_counter(sample, in_form=bool(times))]
    found.update(dict.fromkeys((sample.index for sample in counters), IGNORED))
    free = [s for s in free if s not in (*dates, *programmes, *counters) and not _is_about_others(s.heading)]
    ids = _id_columns(free)
    names = name_columns([sample for sample in free if sample not in ids])
    if not ids and not names and not times:
        ids = counters[:1] or [s for s in free[:1] if s.index == 0 and s.filled == 1]
    found.update(dict.fromkeys((sample.index for sample in names), roles.NAME))
    found.update(dict.fromkeys((sample.index for sample in ids), roles.OTHER_ID))
    if ids or len(names) == 1:
        found[(ids or names)[0].index] = roles.STUDENT
    return found


def name_columns(samples: list[Sample]) -> list[Sample]:
    """Give the column with whole names, or the two with their parts."""
    samples = sorted(samples, key=lambda sample: -round(sample.filled, 1))
    given = [s for s in samples if vocabulary.GIVEN_NAME.within(s.heading)]
    family = [s for s in samples if vocabulary.FAMILY_NAME.within(s.heading)]
    both = [sample for sample in given if sample in family]
    whole = [s for s in samples if s not in (*given, *family) and vocabulary.FULL_NAME.within(s.heading)]
    whole += [s for s in samples if vocabulary.STUDENT.make_up(s.heading)]
    if both:
        return both[:1]
    if given and family:
        return [given[0], family[0]] if not whole or given[0].filled >= whole[0].filled else whole[:1]
    parts = given or family
    if whole and parts and not _contains(whole[0], parts[0]):
        return [whole[0], parts[0]]
    return whole[:1] or _unheaded_names(samples, parts)


def _contains(whole: Sample, part: Sample) -> bool:
    """Beside “First name”, a column “Name” may hold whole names or only surnames."""
    pairs = zip(whole.cells, part.cells, strict=True)
    return 2 * sum(piece.lower() in name.lower() for name, piece in pairs) > len(whole.cells)


def _unheaded_names(samples: list[Sample], parts: list[Sample]) -> list[Sample]:
    def holds_names(sample: Sample) -> bool:
        is_varied = sample.variety > 0.7 or sample.share(lambda text: " " in text) > 0.8
        return (
            sample.filled > 0.5
            and is_varied
            and sample.share(_NAME.fullmatch) > 0.8
            and not sample.holds_prose
        )

    likely = sorted(
        (s for s in samples if s in parts or holds_names(s)), key=lambda s: (s.variety < 0.7, s.index)
    )
    are_parts = len(likely) > 1 and all(s.share(lambda text: " " in text) < 0.3 for s in likely[:2])
    return likely[:2] if are_parts and likely[1].index == likely[0].index + 1 else likely[:1]


def _id_columns(samples: list[Sample]) -> list[Sample]:
    """Give the columns of numbers, e-mails and logins, the best for identifying students first."""
    has_name = any(vocabulary.FULL_NAME.make_up(sample.heading) for sample in samples)

    def trust(sample: Sample) -> _Trust:
        heading = sample.heading
        if vocabulary.STUDENT_NUMBER.within(heading) and not vocabulary.FULL_NAME.within(heading):
            return _Trust.NUMBER
        if sample.share(_EMAIL.fullmatch) > 0.5:
            return _Trust.EMAIL
        if vocabulary.STUDENT.make_up(heading) and (has_name or sample.share(is_like_an_id) > 0.5):
            return _Trust.CLEAN_FORM
        if vocabulary.USERNAME.within(heading):
            return _Trust.LOGIN
        if vocabulary.BARE_ID.make_up(heading):
            return _Trust.BARE_ID
        return _Trust.CODE if _holds_codes(sample) and not vocabulary.PHONE.within(heading) else _Trust.NONE

    ranked = sorted(
        samples, key=lambda s: (s.filled < 0.5, trust(s) <= _Trust.BARE_ID, s.filled < 1, -trust(s))
    )
    ids = [sample for sample in ranked if trust(sample)]
    # A column that only looks like an id is a last resort.
    return [sample for sample in ids if trust(sample) > _Trust.CODE] or ids[:1]


def _holds_codes(sample: Sample) -> bool:
    lengths = Counter(map(len, sample.values))
    is_uniform = max(lengths.values(), default=0) >= 0.9 * len(sample.values)
    is_counting = sample.share(lambda text: text.isdigit() and len(text) < 5 and text[0] != "0") > 0.5
    is_varied = sample.variety > 0.6 or (sample.index == 0 and len(sample.values) > 2)
    is_drawn = (
        sample.share(lambda text: text.isdigit() and len(text) > 8) == 1
        and len({text[0] for text in sample.values}) > 2
    )
    is_code = sample.share(_CODE.fullmatch) > 0.9 and not vocabulary.RESPONSE.within(sample.heading)
    return is_code and is_varied and is_uniform and not is_counting and not is_drawn


def _is_counter(sample: Sample, in_form: bool) -> bool:
    """Tell whether a column merely numbers the rows or the responses."""
    if sample.heading not in ("", "#") and not vocabulary.BARE_ID.make_up(sample.heading):
        return False
    if sample.variety < 1 or sample.share(lambda t: t.isdecimal() and t[0] != "0" and len(t) < 7) < 1:
        return False
    return min(map(int, sample.values)) < (10_000 if in_form else 10)


def _holds_times(sample: Sample) -> bool:
    if vocabulary.FINISHED.within(sample.heading):
        return sample.share(lambda text: time_readings([text])[0][0]) > 0.5
    return sample.share(looks_like_date) > 0.5


def _tells_when_answered(sample: Sample) -> tuple[bool, bool, bool, bool, float, int]:
    return (
        sample.filled >= 0.5,
        vocabulary.FINISHED.within(sample.heading),
        sample.share(lambda text: len(text) > 10) > 0.5,
        not vocabulary.STARTED.within(sample.heading),
        sample.filled,
        sample.index,
    )


def _is_about_others(heading: str) -> bool:
    return any(words.within(heading) for words in (*_OTHERS_WORDS, _NOT_A_PERSON))
