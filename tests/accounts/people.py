"""People and runs for tests of the site."""

from django.test import Client

from decisionsite import catalog
from decisionsite.accounts.members import found_workspace
from decisionsite.accounts.models import ApiToken, Membership, User
from decisionsite.core import pipeline
from decisionsite.runs import drafts, jobs
from decisionsite.runs.jobs import leases
from decisionsite.runs.messages import Finished
from decisionsite.runs.models import Lane

PASSWORD = "a long enough phrase"


def new_user(name):
    user = User(email=f"{name}@example.edu")
    user.set_password(PASSWORD)
    user.save()
    return user


def new_workspace(owner="owner"):
    """Give a workspace and its owner."""
    user = new_user(owner)
    return found_workspace(f"Department of {owner}", user), user


def new_member(workspace, role):
    user = new_user(role.label.lower())
    Membership.objects.create(workspace=workspace, user=user, role=role)
    return user


def browser_of(user):
    client = Client()
    client.force_login(user)
    return client


def script_of(user):
    return Client(headers={"Authorization": f"Bearer {ApiToken.issue(user, 'script')}"})


def example_draft(workspace, user):
    method = catalog.load("assign")
    return drafts.create(workspace, user, method, method.examples[0].sources(), {})


def finish(run):
    """Take a run through the queue, computing it in this process."""
    jobs.submit(run)
    claimed = leases.claim_next(Lane.of(run.method))
    outcome = pipeline.execute(run.method, run.sources(), run.options, run.seed)
    leases.finish(claimed, Finished(outcome.model_dump_json(), run.method.report(outcome.result).headline))
    run.refresh_from_db()
    return run
