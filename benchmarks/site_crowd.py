"""Many people at once, each uploading, running, reading and downloading, with no pause to think."""

import argparse
import re
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

from benchmarks.timing import print_table
from decisionsite import catalog
from tests.operations.deployment import Deployment, Person
from tests.operations.servers import Postgres, Redis

SOURCES = catalog.load("assign").examples[0].sources()
FILES = {key: (source.name, source.data) for key, source in SOURCES.items()}
FIELD = re.compile(r'<input type="hidden" name="initial-(\w+)" value="([^"]*)"')


def invited(site, owner, number):
    page = owner.post(f"{owner.home}invitations/", {"role": 2}).text
    person = Person(site.url)
    person.join(re.search(r'/join/[^"]+', page)[0], f"colleague{number}@example.edu")
    return person


def work(person, rounds):
    """Give every response that she got, and how many of her runs finished."""
    responses, finished = [], 0
    person.session.hooks["response"].append(lambda response, **_: responses.append(response))
    for _ in range(rounds):
        person.get(person.home)
        check = person.post(f"{person.home}new/assign/", files=FILES)
        page = check.url.removeprefix(person.url)
        settings = dict(FIELD.findall(check.text))
        person.post(
            f"{page}submit/", settings | {f"initial-{name}": value for name, value in settings.items()}
        )
        while (progress := person.get(f"{page}progress/")).ok and "HX-Refresh" not in progress.headers:
            time.sleep(1)
        person.get(page)
        finished += person.get(page, params={"download": "assignment.csv"}).text.count("\n") == 201
    return responses, finished


def measure(name, people, rounds, **variables):
    with tempfile.TemporaryDirectory() as folder, Deployment(folder, **variables) as site:
        site.serve()
        owner = site.first_user()
        owner.wait(owner.submit("assign", SOURCES))
        crowd = [invited(site, owner, number) for number in range(people)]
        with ThreadPoolExecutor(people) as pool:
            days = list(pool.map(lambda person: work(person, rounds), crowd))
        responses = [response for theirs, _ in days for response in theirs]
        errors = sum(not response.ok for response in responses) + site.log.read_text().count(" ERROR ")
    cuts = statistics.quantiles([response.elapsed.total_seconds() for response in responses], n=20)
    finished = sum(count for _, count in days)
    return name, people, len(responses), errors, finished, f"{cuts[9]:.2f} s", f"{cuts[18]:.2f} s"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=50)
    parser.add_argument("--rounds", type=int, default=2)
    args = parser.parse_args()
    rows = [measure("SQLite", args.people, args.rounds)]
    with Postgres() as database, Redis() as broker:
        urls = {"DATABASE_URL": database.url, "REDIS_URL": broker.url}
        rows.append(measure("PostgreSQL", args.people, args.rounds, **urls))
    print_table(
        ["Database", "People", "Requests", "Errors", "Runs finished", "Median", "95th percentile"], rows
    )
    sys.exit(any(row[3:5] != (0, args.people * args.rounds) for row in rows))
