"""What the words of a heading hint at, in the commoner languages. Cells decide where these are silent."""

import re
from functools import cached_property, lru_cache

from decisionsite.core.cells import heading_key

_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[^\W\d])(?=\d)")


@lru_cache(maxsize=4096)
def words_of(heading: str) -> str:
    """
    >>> words_of("RecipientFirstName"), words_of("Vœu1")
    ('recipient first name', 'voeu 1')
    """
    return heading_key(_CAMEL_CASE.sub(" ", heading[:500])).replace("œ", "oe")


class Words:
    """Words to look for in a heading. ``*`` stands for any letters, and ``_`` for a space or none."""

    def __init__(self, words: str) -> None:
        self.pattern = "|".join(words.split()).replace("*", r"\w*").replace("_", " ?")

    def within(self, heading: str) -> bool:
        return bool(self._compiled.search(words_of(heading)))

    def make_up(self, heading: str) -> bool:
        return bool(self._compiled.fullmatch(words_of(heading)))

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile(rf"\b(?:{self.pattern})\b")


CHOICE = Words(
    "choice* choose prefer* pref prefs rank* priorit* prio option* pick* favo* wish* backup reserve "
    "alternativ* *wahl *wunsch* praferenz* rang* choix voeu* classement opcion* eleccion* priorid* opcao "
    "escolha* scelt* *keuze* voorkeur* *valg *handsval val onske* *toive* wybor* volba tercih*"
)
SUPERVISOR = Words(
    "supervisor* advisor* adviser* professor* prof lecturer* teacher* staff faculty academic* mentor* tutor* "
    "*betreu* dozent* prufer* encadr* directeur* enseignant* tuteur* director* profesor* orientador* "
    "relator* docent* begeleider* promotor* handledare vejleder* veileder* ohjaaja*"
)
PROJECT = Words("project* topic* projekt* thema projet* sujet* proyecto* tema progett* onderwerp")
REMARK = Words(
    "comment* note notes remark* why reason* anything explain* motivat* justif* describe feedback idea* "
    "any_other *kommentar* *merkung* begrund* warum remarque* pourquoi comentario* observa* "
    "opmerking* toelichting"
)
UNWANTED = Words(
    "to_avoid avoided conflict* exclu* veto least_(?:prefer|favo|want)* not_(?:want|like|wish) "
    "(?:rather|prefer)_not auf_keinen_fall eviter evitar"
)
NOT_A_WISH = Words(
    "not avoid current* previous* former last_year personal assigned allocat* already spoken spoke talked "
    "met contacted discussed agreed co_supervisor* examiner* marker* result* final outcome decision "
    "nicht bisherig* zugeteilt* zweitgutachter* actuel*"
)
SCORE = Words("score* rate rating* points stars weight* bid bids punkte bewert*")
TALLY = Words("total sum count check year semester age group level grade mark gpa credits ects room jahr")
ORDER = Words("order position place pos reihenfolge platz ordre orden volgorde")

STUDENT = Words(
    "student* pupil* candidate* applicant* participant* learner* respondent* studierende* etudiant* eleve* "
    "estudiante* alumn* aluno* opiskelija*"
)
STUDENT_NUMBER = Words(
    "(?:student|candidate|registration|reg|roll|enrol*|exam|university|banner)s?_"
    "(?:s_)?(?:id|number|no|nr|num|code) "
    "id_number matri[ck]* mat_nr student*n(?:umme)?r studien(?:umme)?r opiskelijanumero "
    "(?:numero|num|no|n|code|codigo|id)_(?:de_|d_|do_)?(?:etudiant|estudiante|alumno|aluno)* "
    "(?:nr|numer)_(?:albumu|indeksu) 学号 学籍番号 학번"
)
USERNAME = Words(
    "user_name user_id login net_id uid benutzername anmeldename identifiant external_data_reference"
)
BARE_ID = Words("id sid dni nia urn no nr n num number numero nummer code ref lfd_nr row index s_no")
EMAIL = Words("e_mail* mail courriel correo")
IDS = (STUDENT_NUMBER, USERNAME, EMAIL)
FULL_NAME = Words("name names fullname nom nombre nome naam navn namn nimi nazwisko jmeno имя фио 姓名 氏名")
GIVEN_NAME = Words("first_name* given* forename* vorname* prenom* voornaam fornavn fornamn etunimi imie")
FAMILY_NAME = Words(
    "last_name* family* surname* nachname familienname nom_de_famille apellido* cognome sobrenome achternaam "
    "efternavn etternavn efternamn sukunimi"
)
PROGRAMME = Words(
    "(?:your_|degree_|study_){0,3}(?:programme|program|degree|course|major|track)s?"
    "(?:_of_study|_name|_code)? "
    "(?:which|what)_(?:degree_)?(?:programme|program|degree)(?:_[a-z]+){0,6} "
    "studiengang filiere titulacion opleiding corso_di_laurea"
)
FINISHED = Words("timestamp complet* submit* recorded end ende fertig* abgeschickt fin zeitstempel horodat*")
STARTED = Words("start* begin* debut inicio")
OTHER_DATE = Words("birth* dob born geburt* naissance nacimiento deadline graduat* availab*")
FORM_DATA = Words(
    "(?:response|respondent|submission|collector|antwort)_(?:id|type|number) status progress finished "
    "duration(?:_in_seconds)? ip_address location_l* distribution_channel user_language start_language "
    "last_page seed token total_points quiz_feedback"
)
RESPONSE = Words("response* submission* entry record antwort* reponse* respuesta* zufall* graine semilla")
PHONE = Words("phone* tel telephone telefon* mobile")

MOST = Words(
    "capacit* cap max* places slots seats spaces spots quota limit vacanc* kapazit* *platze plazas cupo* "
    "vagas posti plaatsen plekken platser pladser plasser paikat miejsc*"
)
HOW_MANY = Words("students supervisees theses load number count how_many anzahl nombre_d* aantal")
LEAST = Words("min minim* mindest* at_least")
IF_OPEN = Words("open* team group run runs running")
NOT_PLACES = Words(
    "id sid dni nia urn no nr room office phone* tel ext* year fte hours raum buro bureau "
    "current* previous* last taken used filled assigned allocated"
)
