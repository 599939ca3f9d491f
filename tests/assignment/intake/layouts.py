"""One cohort's answers, laid out as each kind of form and each habit of hand would."""

import random
from dataclasses import dataclass
from datetime import datetime, timedelta

from decisionsite.core.wording import ordinal

GIVEN = ["Ana", "Björn", "Chidi", "Dara", "Émile", "Farah", "Goran", "Hye-jin", "Ines", "Jon", "Kemal", "Lea"]
FAMILY = ["Abend", "Brasa", "Çelik", "de Wit", "Ekström", "Faure", "Grau", "Hale", "O'Shea", "Ueda", "Voss"]
STAFF = {
    "plain": ["Nia Okafor", "Sven Lindqvist", "Zoé Moreau", "Ren Tanaka", "Ida Müller", "Raúl Peña", "Al Ng"],
    "inverted": [
        "Okafor, Nia",
        "Lindqvist, Sven",
        "Moreau, Zoé",
        "Tanaka, Ren",
        "Ng, Al",
        "Ng, Alba",
        "Roy, Jo",
    ],
    "titled": [
        "Dr. A. Okafor",
        "Prof. Dr. Lind",
        "Dr Moreau (AI)",
        "Tanaka - Lab 2",
        "Dr. Li",
        "Dr. Lin",
        "N.N.",
    ],
    "coded": ["P1", "P2", "P3", "P10", "P11", "P12", "P21"],
}


@dataclass
class Student:
    given: str
    family: str
    number: str
    time: datetime
    choices: list[str]

    @property
    def name(self):
        return f"{self.given} {self.family}"

    @property
    def email(self):
        return f"u{self.number}@example.edu"

    def padded(self, length, blank=""):
        return [*self.choices, *[blank] * length][:length]

    def ranks(self, staff, write=int, blank=""):
        return [write(self.choices.index(name) + 1) if name in self.choices else blank for name in staff]


def random_answers(seed):
    draw = random.Random(seed)
    staff = draw.sample(draw.choice(list(STAFF.values())), draw.randint(3, 7))
    names = draw.sample([(given, family) for given in GIVEN for family in FAMILY], draw.choice([4, 9, 40]))
    longest = draw.randint(2, len(staff))
    lengths = [longest, longest, *(draw.choice([0, 1, longest, longest, longest]) for _ in names[2:])]
    draw.shuffle(lengths)
    students = [
        Student(
            *name,
            f"0{4100 + 7 * i}",
            datetime(2026, 10, 5, 9) + timedelta(hours=5 * i),
            draw.sample(staff, k),
        )
        for i, (name, k) in enumerate(zip(names, lengths, strict=True))
    ]
    return students, staff, longest


def clean(students, staff, k):
    return [["student", *(f"choice {r + 1}" for r in range(k))], *([s.name, *s.padded(k)] for s in students)]


def backwards(students, staff, k):
    header = [*(f"Q{k - r}. Your {ordinal(r + 1)} of {k} choices" for r in range(k))][::-1]
    return [[*header, "NAME"], *([*s.padded(k, "No preference")[::-1], s.name] for s in students)]


def google_by_rank(students, staff, k):
    header = ["Timestamp", "Username", "Name", *(f"Pick your top {k} [{ordinal(r + 1)}]" for r in range(k))]
    remarks = [staff[0], "", f"I have met {staff[1]},\nwho agreed.", ""] * len(students)
    return [
        [*header, "Any comments on your choices?"],
        *(
            [f"{s.time:%Y/%m/%d %I:%M:%S %p} GMT+1", s.email, s.name, *s.padded(k), remark]
            for s, remark in zip(students, remarks, strict=False)
        ),
    ]


def google_by_supervisor(students, staff, k):
    return [
        ["Timestamp", "Your name", *(f"Rank {k} supervisors (1 = best) [{name}]" for name in staff)],
        *([f"{s.time:%d/%m/%Y %H:%M:%S}", s.name, *s.ranks(staff, ordinal)] for s in students),
    ]


def microsoft(students, staff, k):
    return [
        ["ID", "Start time", "Completion time", "Email", "Name", "Your name\n", "Put them in order\n"],
        *(
            [
                i,
                *[f"{s.time:%m/%d/%y %H:%M:%S}"] * 2,
                "anonymous",
                "",
                s.name,
                "".join(f"{c};" for c in s.choices),
            ]
            for i, s in enumerate(students, start=1)
        ),
    ]


def qualtrics(students, staff, k, third_row=True):
    codes = [
        "StartDate",
        "Status",
        "Finished",
        "ResponseId",
        "Q1",
        *(f"Q2_{9 - i}" for i in range(len(staff))),
    ]
    texts = ["Start Date", "Response Type", "Finished", "Response ID", "What is your name?"]
    return [
        codes,
        [*texts, *(f"Supervisors - rank {k}.\n1 is best. - {name}" for name in staff)],
        *[[f'{{"ImportId":"{code}"}}' for code in codes]] * third_row,
        *([str(s.time), 0, 1, f"R_{s.number}x", s.name, *s.ranks(staff, blank=-99)] for s in students),
    ]


def qualtrics_workbook(students, staff, k):
    return qualtrics(students, staff, k, third_row=False)


def limesurvey(students, staff, k):
    header = ["Response ID", "Date submitted", "Last page", "Start language", "Seed", "Full name"]
    return [
        [*header, *(f"Order the supervisors. [Rank {r + 1}]" for r in range(len(staff)))],
        *(
            [i, str(s.time), 1, "en", 1_000_000_007 + i, s.name, *s.padded(len(staff))]
            for i, s in enumerate(students, start=1)
        ),
    ]


def moodle(students, staff, k):
    def cells(rank):
        return [k + 1 - rank, f"{rank}. Choice", "No"] if rank else ["", "Unrated", "No"]

    header = [f"{name}{suffix}" for name in staff for suffix in ("", " - Text", " - Allocation")]
    return [
        ["ID", "Username", "First name", "Last name", *header],
        [],
        *(
            [300 + i, f"s{s.number}", s.given, s.family, *(c for r in s.ranks(staff) for c in cells(r))]
            for i, s in enumerate(students)
        ),
    ]


def grid_by_hand(students, staff, k):
    counts = [sum(name in s.choices for s in students) for name in staff]
    return [
        ["", "Thesis choices 2026/27"],
        ["", "Department:", "Physics"],
        [],
        ["", "No.", "Surname", "First name", *staff, "Year"],
        *(["", i, s.family, s.given, *s.ranks(staff, float), 3] for i, s in enumerate(students, start=1)),
        [],
        ["", "", "Total", "", *counts],
    ]


def merged_header(students, staff, k):
    return [
        ["Student", "Preferences", *[""] * (k - 1)],
        ["", *(ordinal(r + 1) for r in range(k))],
        *([s.name, *s.padded(k, "-")] for s in students),
    ]


def row_per_choice(students, staff, k):
    rows = [
        [s.number, s.name, name, rank if name else ""]
        for s in students
        for rank, name in enumerate(s.choices or [""], start=1)
    ]
    return [["Student ID", "Name", "Supervisor", "Rank"], *sorted(rows, key=lambda row: row[2])]


def german(students, staff, k):
    return [
        ["Zeitstempel", "Matrikelnummer", "Name", "Vorname", *(f"{r + 1}. Wunsch" for r in range(k))],
        *([f"{s.time:%d.%m.%Y %H:%M}", s.number, s.family, s.given, *s.padded(k)] for s in students),
    ]


def unknown_language(students, staff, k):
    wishes = [
        f"{word} dewis" for word in ("Cyntaf", "Ail", "Trydydd", "Pedwerydd", "Pumed", "Chweched", "Olaf")
    ]
    return [
        ["Amser", "Enw llawn", "Rhif", *wishes[:k], "Sylwadau"],
        *([str(s.time), s.name, s.number, *s.padded(k), "Dim byd arall i'w ddweud yma."] for s in students),
    ]


def typed_list(students, staff, k):
    return [["Name", "Wishes, best first"], *([s.name, ", ".join(s.choices)] for s in students)]


LAYOUTS = [
    clean,
    backwards,
    google_by_rank,
    google_by_supervisor,
    microsoft,
    qualtrics,
    qualtrics_workbook,
    limesurvey,
    moodle,
    grid_by_hand,
    merged_header,
    row_per_choice,
    german,
    unknown_language,
    typed_list,
]
