"""The files of a thesis assignment."""

from assignment.intake import roles
from assignment.intake.layout import recognise_choices, recognise_class_list, recognise_supervisors
from assignment.intake.proposal import propose_supervisors
from decisionsite.core.tables import Input, Role

_STUDENT = Role(roles.STUDENT, ["student number", "student id", "e-mail", "student name", "name"])
_SUPERVISORS = ["supervisor name", "advisor", "adviser", "lecturer", "staff"]
_PROJECTS = ["project name", "project title", "topic", "title", "project code", "project id"]
_SUPERVISOR_OR_PROJECT = (
    Role(roles.SUPERVISOR, _SUPERVISORS, or_else=[roles.PROJECT]),
    Role(roles.PROJECT, _PROJECTS[:3], required=False),
)


def _about_students(corrected: bool) -> list[Role]:
    return [
        Role(roles.STUDENT, or_else=[roles.NAME], corrected=corrected),
        Role(roles.NAME, required=False, repeats=True, corrected=corrected),
        Role(roles.OTHER_ID, required=False, repeats=True, corrected=corrected),
        Role(roles.PROGRAMME, required=False),
        Role(roles.EXTRA, required=False, repeats=True, corrected=False),
    ]


INPUTS = (
    Input(
        key="choices",
        title="Students’ choices",
        help=(
            "Your form’s download as it is, or a row for each student with a column for each choice. "
            "Write A|B for two that are equally wanted."
        ),
        roles=[
            Role(roles.CHOICE, repeats=True, or_else=[roles.RANK, roles.UNDECIDED]),
            Role(roles.RANK, required=False, repeats=True, corrected=False),
            *_about_students(corrected=False),
            Role(roles.TIME, required=False, corrected=False),
            Role(roles.UNDECIDED, required=False, repeats=True),
        ],
        template=[["student", "choice 1", "choice 2", "choice 3"]],
        recognise=recognise_choices,
        after=["supervisors", "projects"],
    ),
    Input(
        key="supervisors",
        title="Supervisors and their places",
        help=(
            "A row for each supervisor, with the most students they can take. "
            "You may add a minimum, and the programmes that they supervise."
        ),
        roles=[
            Role(roles.SUPERVISOR, repeats=True),
            Role(roles.CAPACITY),
            Role(roles.MINIMUM, required=False),
            Role(roles.MINIMUM_IF_OPEN, required=False),
            Role(roles.PROGRAMMES, required=False),
        ],
        template=[["supervisor", "capacity", "minimum"]],
        recognise=recognise_supervisors,
        propose=propose_supervisors,
    ),
    Input(
        key="projects",
        title="Projects",
        help=(
            "If students choose projects: each project with its supervisor and its places. "
            "A project with two supervisors has a row for each."
        ),
        roles=[
            Role(roles.PROJECT, _PROJECTS),
            Role(roles.SUPERVISOR, _SUPERVISORS),
            Role(roles.CAPACITY, ["places", "max students", "maximum", "max", "slots", "students"]),
            Role(
                roles.MINIMUM_IF_OPEN, ["minimum", "min", "min students", "minimum students"], required=False
            ),
            Role(roles.WORKLOAD, ["load"], required=False),
        ],
        required=False,
    ),
    Input(
        key="rules",
        title="Pins and bans",
        help="Students who must have (pin) or must not have (ban) a supervisor or project, and why.",
        roles=[
            _STUDENT,
            *_SUPERVISOR_OR_PROJECT,
            Role(roles.RULE, ["pin or ban", "type", "kind"]),
            Role(roles.REASON, ["why", "note", "comment"], required=False, corrected=False),
        ],
        required=False,
        template=[["student", "supervisor", "rule", "reason"]],
    ),
    Input(
        key="class_list",
        title="Class list",
        help="Everyone who needs a place, so that students who never answered are named and placed too.",
        roles=_about_students(corrected=True),
        required=False,
        template=[["student"]],
        recognise=recognise_class_list,
    ),
    Input(
        key="previous",
        title="Earlier assignment",
        help="One that you downloaded earlier, perhaps edited. As few students as possible are moved.",
        roles=[_STUDENT, *_SUPERVISOR_OR_PROJECT],
        required=False,
        template=[["student", "supervisor"]],
    ),
)
