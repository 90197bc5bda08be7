"""python example.py URL KEY PHOTO ANOTHER_PHOTO DOCUMENT"""

import sys
from io import BytesIO
from pathlib import Path

from doorsight_client import AuthenticatedClient
from doorsight_client.api.check_in import (
    accept_invitation,
    approve_invitation,
    create_invitation,
    get_own_invitation,
)
from doorsight_client.api.documents import match_document
from doorsight_client.api.door import create_challenge, identify
from doorsight_client.api.persons import enrol, get_person
from doorsight_client.models import (
    AcceptInvitationForm,
    EnrolForm,
    IdentifyForm,
    MatchDocumentForm,
    NewInvitation,
    Problem,
)
from doorsight_client.types import File


def upload(path):
    return File(BytesIO(Path(path).read_bytes()), "upload")


url, key, *paths = sys.argv[1:]
photo, another, document = map(upload, paths)

with AuthenticatedClient(url, key) as client:
    eileen = EnrolForm(image=[photo], name="Eileen Collins", metadata={"floor": 3})
    enrolment = enrol.sync(client=client, body=eileen)
    print("enrolled", enrolment.person.name, enrolment.person.metadata["floor"])

    answer = identify.sync(client=client, body=IdentifyForm(image=[another], liveness="off"))
    print(answer.decision, answer.person.name)

    checked = match_document.sync(client=client, body=MatchDocumentForm(image=document))
    print(checked.decision, checked.template and checked.template.country)

    # An error is returned, not raised.
    missing = get_person.sync("nobody", client=client)
    if isinstance(missing, Problem):
        print(missing.status, missing.code)

    # The host invites a guest. Their app needs only the secret, which is also the end of `url`.
    invitation = create_invitation.sync(client=client, body=NewInvitation(name="Guest"))
    with AuthenticatedClient(url, invitation.secret) as app:
        agreed = input(f"{get_own_invitation.sync(client=app).consent_text} (yes/no)\n") == "yes"
        challenge = create_challenge.sync(client=app)
        video = input(f"Film these head turns, and name the file: {' '.join(challenge.steps)}\n")
        form = AcceptInvitationForm(agreed, [upload(video)], challenge_id=challenge.id)
        print(accept_invitation.sync(client=app, body=form).status)
    print(approve_invitation.sync(invitation.id, client=client).status)
